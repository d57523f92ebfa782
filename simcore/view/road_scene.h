// The drawable scene of a level's roads, signs and traffic lights.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "simcore/level/roads/road_patch.h"
#include "simcore/sim/state/mission_snapshot.h"
#include "simcore/view/scene.h"

namespace grouser {

/// The roads as they are drawn: one model for each square of the level, and the signs and signals.
class RoadScene {
 public:
  /// Shows newly compiled roads. Unchanged squares keep their models, so the renderer uploads only the others.
  void show(std::shared_ptr<const CompiledRoads> roads);
  /// Shows a patch in place of the pieces that it replaces, which must include all that the previous patch replaced.
  void showPatch(std::shared_ptr<const RoadPatch> patch);
  /// Sets the traffic lights to their state at a simulation time.
  void setTime(double seconds);
  /// Tilts these posts, and stands up any that it has tilted before.
  void showFallenPosts(const std::vector<FallenPost>& posts);

  const std::shared_ptr<const CompiledRoads>& roads() const { return roads_; }
  const std::shared_ptr<const RoadPatch>& patch() const { return patch_; }
  const std::shared_ptr<const Terrain>& terrain() const { return (patch_ ? patch_->local : *roads_).land.terrain; }
  const Scene& scene() const { return scene_; }

 private:
  using Place = std::pair<int, int>;
  struct Square {
    Id id;
    std::vector<int> pieces;
    std::shared_ptr<const RiggedModel> model;  ///< One model for all the square's pieces.
  };
  struct Sign {
    Id id;
    int arm;
  };

  std::vector<Sign> addSigns(const CompiledRoads& roads, int junction, Id& id);

  std::shared_ptr<const CompiledRoads> roads_;
  std::shared_ptr<const RoadPatch> patch_;
  std::map<Place, Square> squares_;
  std::map<int, std::vector<Sign>> signs_;  ///< By junction.
  Id firstPatchId_;
  Id nextId_;
  Scene scene_;
  std::vector<std::pair<Id, Transform>>
      posts_;  ///< Each post's instance, and how it stands, in the order of the pavings.
  std::vector<FallenPost> fallen_;
};

}  // namespace grouser
