// `grouser import`: makes a project from a model, an OpenStreetMap or OpenDRIVE file, or a heightmap.
#include <QFile>
#include <algorithm>
#include <cmath>
#include <iostream>

#include "app/verbs/verb.h"
#include "importers/files/files.h"
#include "importers/project/place_import.h"
#include "importers/project/project_file.h"
#include "simcore/core/text.h"
#include "simcore/sim/problems.h"

namespace grouser {
namespace {

class ImportVerb : public Verb {
 public:
  ImportVerb() {
    name = "import";
    help = "Make a playable project from a model, a map or a heightmap";
    project_.addTo(
        *this, "FILE",
        "A model, an OpenStreetMap or OpenDRIVE file, a heightmap, or sample:NAME or a project to make a copy of");
    options.insert(options.end(),
                   {{"-o,--output", &output_, "The project to write", true},
                    {"--crop", &crop_, "WEST,SOUTH,EAST,NORTH in degrees: the part of a map to take"},
                    {"--service-roads", &place_.options.serviceRoads, "Take a map's driveways and car park aisles too"},
                    {"--no-buildings", &noBuildings_, "Leave out a map's buildings"},
                    {"--no-scenery", &noScenery_, "Leave out a map's water, land use, trees, walls and lamps"},
                    {"--heightmap", &place_.heightmap, "A heightmap to lay the map on"},
                    {"--size", &size_, "WIDTH[,LENGTH] of a heightmap in metres (default: its own, or 1000)"},
                    {"--heights", &heights_,
                     "The heights of a heightmap's black and white in metres (default: its own, or 0,100)"},
                    {"--columns", &place_.rawColumns, "The pixels in a row of a RAW heightmap that is not square"},
                    {"--encoding", &encoding_,
                     "What a heightmap's pixels are, if not found rightly: grey, terrain-rgb or terrarium for a PNG; "
                     "uint8, uint16, int16 or float32 for a RAW"}});
  }

  Result<> checkUsage() const override {
    const std::vector<double> crop = numbersIn(crop_, ',');
    if (!crop_.empty() && !(crop.size() == 4 && crop[0] < crop[2] && crop[1] < crop[3]))
      return failure("--crop must be WEST,SOUTH,EAST,NORTH.");
    const std::vector<double> size = numbersIn(size_, ',');
    if (!size_.empty() &&
        (size.empty() || size.size() > 2 || std::ranges::min(size) < 10 || std::ranges::max(size) > 1e6))
      return failure("--size must be WIDTH or WIDTH,LENGTH, each from 10 to 1000000 m.");
    const std::vector<double> heights = numbersIn(heights_, ',');
    if (!heights_.empty() && (heights.size() != 2 || std::max(std::abs(heights[0]), std::abs(heights[1])) > 2e4))
      return failure("--heights must be BLACK,WHITE, each within 20000 m of zero.");
    if (!isMapFile(project_.source) &&
        (!crop_.empty() || !place_.heightmap.empty() || noBuildings_ || noScenery_ || place_.options.serviceRoads))
      return failure(
          "--crop, --heightmap, --service-roads, --no-buildings and --no-scenery go with a map from OpenStreetMap.");
    if (!hasHeightmap() && (!size_.empty() || !heights_.empty() || place_.rawColumns > 0))
      return failure("--size, --heights and --columns go with a heightmap.");
    if (!encoding_.empty() && encoding() == HeightEncoding::Auto)
      return failure(
          "--encoding must be grey, terrain-rgb or terrarium for a PNG, or uint8, uint16, int16 or float32 for a RAW "
          "heightmap.");
    return {};
  }

  ExitStatus run() override {
    std::vector<std::string> report;
    const Result<Project> project = isRoadsFile(project_.source) || hasHeightmap()
                                        ? project_.finish(projectFromPlace(place(), nullptr, &report))
                                        : project_.open();
    if (!project) return refuse(project.error());
    for (const std::string& line : report) std::cerr << line << '\n';
    // Use a guard that leaves the source unprotected: importing a project onto itself is allowed, and saves it again.
    OutputGuard guard;
    guard.protect(project->level, project->assets);
    guard.protectSource(place_.heightmap);
    if (const Result<> allowed = guard.check(output_); !allowed)
      return refuse("Cannot save " + output_ + ": " + allowed.error() + ".");
    const Result<std::string> replaced = readFile(output_);
    // Back up the old file before saving, so that its contents survive a crash at any point.
    const std::string draft = realPath(output_) + ".bak.new";
    const std::string backup = realPath(output_) + ".bak";
    if (replaced && writeOutput(guard, draft, *replaced) != Done) return Refused;
    const Result<SavedProject> saved = saveProject(project->level, output_);
    const bool changed = saved && replaced && replaced != readFile(output_);
    if (changed) QFile::remove(toQt(backup));
    if (changed && !QFile::rename(toQt(draft), toQt(backup))) return refuse("What was there is in " + draft + '.');
    if (replaced) QFile::remove(toQt(draft));
    if (!saved) return refuse(saved.error());
    if (changed) std::cerr << "What was in " << output_ << " is now in " << fileName(backup) << ".\n";
    if (!saved->note.empty()) std::cerr << saved->note << '\n';
    // Skip the check for a map: the importer has printed its report, and checking a city takes as long as importing it.
    if (isRoadsFile(project_.source)) return Done;
    for (const ProblemGroup& group : groupProblems(findProblems(project->level, project->models())))
      warn(describeGroup(group));
    return Done;
  }

 private:
  bool hasHeightmap() const { return isHeightmapFile(project_.source) || !place_.heightmap.empty(); }

  /// The encoding that --encoding names, or Auto if it names none that suits the heightmap's format.
  HeightEncoding encoding() const {
    for (const HeightEncoding choice : encodingsFor(isMapFile(project_.source) ? place_.heightmap : project_.source)) {
      if (choiceName(choice) == lowered(encoding_)) return choice;
    }
    return HeightEncoding::Auto;
  }

  PlaceSource place() const {
    PlaceSource place = place_;
    (isRoadsFile(project_.source) ? place.map : place.heightmap) = project_.source;
    place.options.buildings = !noBuildings_;
    place.options.scenery = !noScenery_;
    if (const auto crop = numbersIn(crop_, ','); !crop.empty()) place.crop = {crop[0], crop[1], crop[2], crop[3]};
    const std::vector<double> size = numbersIn(size_, ',');
    if (!size.empty()) place.scale.width = size[0];
    if (size.size() == 2) place.scale.length = size[1];
    if (const auto heights = numbersIn(heights_, ','); !heights.empty())
      std::tie(place.scale.lowest, place.scale.highest) = std::pair(heights[0], heights[1]);
    place.encoding = encoding();
    return place;
  }

  ProjectArguments project_;
  std::string output_;
  PlaceSource place_;
  std::string crop_;
  std::string size_;
  std::string heights_;
  std::string encoding_;
  bool noBuildings_ = false;
  bool noScenery_ = false;
};

}  // namespace

std::unique_ptr<Verb> importVerb() { return std::make_unique<ImportVerb>(); }

}  // namespace grouser
