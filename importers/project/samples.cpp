#include "importers/project/samples.h"

#include "importers/project/character_samples.h"
#include "importers/project/missile_sample.h"
#include "importers/project/mission_samples.h"
#include "importers/project/proving_ground.h"
#include "importers/project/showcase.h"
#include "importers/project/templates.h"
#include "importers/project/traffic_samples.h"
#include "importers/project/trailer_sample.h"
#include "simcore/core/text.h"

namespace grouser {

const std::vector<SampleEntry>& samples() {
  static const std::vector<SampleEntry> all{{"showcase", "Showcase", makeShowcase},
                                            {"proving-ground", "Proving Ground", makeProvingGround},
                                            {"ring", "Ring", makeRing},
                                            {"crossing", "Crossing", makeCrossing},
                                            {"diver", "Diver", makeDiver},
                                            {"push", "Push", makePush},
                                            {"missiles", "Missiles", makeMissiles},
                                            {"trailer", "Trailer", makeTrailerSample},
                                            {"checkpoint", "Checkpoint", makeCheckpoint},
                                            {"duel", "Duel", makeDuel},
                                            {"race", "Race", makeRaceSample},
                                            {"hills", "Hills", makeHills, true},
                                            {"circuit", "Circuit", makeCircuit, true}};
  return all;
}

Result<Project> makeSample(const std::string& name) {
  std::vector<std::string> names;
  for (const SampleEntry& sample : samples()) {
    if (sample.name == name) return sample.make();
    names.push_back(std::string(samplePrefix) + sample.name);
  }
  return failure("There is no sample " + inQuotes(name) + ". The samples are " + joined(names, ", ") + ".");
}

}  // namespace grouser
