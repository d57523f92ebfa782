#pragma once

#include <map>
#include <memory>
#include <vector>

#include "simcore/level/roads/road_patch.h"
#include "simcore/view/scene.h"

namespace grouser {

/// The roads as they are drawn: one model for each square of the level, and the signs and signals.
class RoadScene {
 public:
  /// Squares that look as they did keep their models, so a renderer uploads only the others.
  void show(std::shared_ptr<const CompiledRoads> roads);
  /// In place of what it replaces, which must be at least what the patch before it did.
  void showPatch(std::shared_ptr<const RoadPatch> patch);
  /// Switches the signals to how they are at a time.
  void setTime(double seconds);

  const std::shared_ptr<const CompiledRoads>& roads() const { return roads_; }
  const std::shared_ptr<const RoadPatch>& patch() const { return patch_; }
  const std::shared_ptr<const Terrain>& terrain() const { return (patch_ ? patch_->local : *roads_).land.terrain; }
  const Scene& scene() const { return scene_; }

 private:
  using Place = std::pair<int, int>;
  struct Square {
    Id id;
    std::vector<int> pieces;
    std::shared_ptr<const RiggedModel> model;  ///< Of all its pieces.
  };
  struct Sign {
    Id id;
    int arm;
  };

  std::vector<Sign> addSigns(const RoadNetwork& network, const Junction& junction, Id& id);

  std::shared_ptr<const CompiledRoads> roads_;
  std::shared_ptr<const RoadPatch> patch_;
  std::map<Place, Square> squares_;
  std::map<int, std::vector<Sign>> signs_;  ///< By junction.
  Id firstPatchId_;
  Id nextId_;
  Scene scene_;
};

}  // namespace grouser
