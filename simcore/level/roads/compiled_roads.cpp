#include "simcore/level/roads/compiled_roads.h"

#include "simcore/level/roads/furniture.h"
#include "simcore/level/roads/grading.h"

namespace grouser {

std::shared_ptr<const CompiledRoads> compileRoads(const Level& level, const Terrain* before) {
  auto built = std::make_shared<CompiledRoads>(CompiledRoads{compileRoadNetwork(level)});
  const RoadNetwork& network = built->network;
  std::vector<Paving>& pavings = built->pavings;
  for (const Stretch& stretch : network.stretches) pavings.push_back(pave(network, stretch, *level.terrain()));
  for (const Junction& junction : network.junctions) pavings.push_back(pave(network, junction, *level.terrain()));
  std::vector<Face> faces;
  for (const Paving& paving : pavings) {
    for (const auto* part : {&paving.grounded, &paving.aloft}) faces.insert(faces.end(), part->begin(), part->end());
  }
  built->land = {gradeTerrain(level.terrain(), pavings, before, &built->lid), std::make_shared<Pavement>(faces)};
  if (!built->lid.empty()) built->land.lid = std::make_shared<Pavement>(built->lid);
  for (int piece = 0; piece < std::ssize(pavings); ++piece) addSolids(*built, piece);
  return built;
}

void addSolids(CompiledRoads& roads, int piece) {
  addStructure(roads.pavings[piece], roads.land);
  if (const auto junction = piece - std::ssize(roads.network.stretches); junction >= 0)
    addFurniture(roads.pavings[piece], roads.network, roads.network.junctions[junction], roads.land);
}

}  // namespace grouser
