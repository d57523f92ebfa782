#pragma once

#include <functional>
#include <memory>

#include "simcore/level/roads/waypoint_index.h"
#include "simcore/view/frame.h"
#include "simcore/view/road_scene.h"

namespace grouser {

/// A level as it looks before anything moves, kept up to date edit by edit.
class LevelScene {
 public:
  /// A simulation gives its own `roads`. Without them the scene is the editor's, which leaves hidden entities out.
  explicit LevelScene(const Level& level = Level(), const ModelLibrary& models = ModelLibrary(),
                      const std::shared_ptr<const CompiledRoads>& roads = nullptr);

  /// After `edit` has been applied to `level`. Rebuilds only the entities that it touched, and the roads if it changed
  /// them. The editor's scene only patches a large network, which the caller must have compiled again.
  void update(const Level& level, const ModelLibrary& models, const Edit& edit,
              const std::shared_ptr<const CompiledRoads>& roads = nullptr);
  /// Shows an entity as `instance` places and poses it, with its track links or separate wheels if it has them.
  void show(const Level& level, const ModelLibrary& models, Instance instance);
  void setTime(double seconds) { roads_.setTime(seconds); }

  const Scene& scene() const { return scene_; }
  /// As they were last compiled whole. The next four take a patch into account.
  const CompiledRoads& roads() const { return *roads_.roads(); }
  const RoadNetwork& networkAt(const Vec3& point) const;
  const Road* findRoad(Id id) const { return grouser::findRoad(id, roads(), roads_.patch().get()); }
  /// The one whose settings that entity holds.
  const Junction* findJunction(Id entity) const;
  Land land() const { return {roads_.terrain(), roads().land.pavement}; }
  const WaypointIndex& waypoints() const { return waypoints_; }

  bool isPatched() const { return roads_.patch() != nullptr; }
  /// Returns the work of compiling the roads whole, which may be done on any thread.
  std::function<RoadScene()> startCompiling(const Level& level);
  /// Takes what that gave, and patches it for the edits since.
  void finishCompiling(const Level& level, RoadScene compiled);

  Frame frame(const Level& level) const;
  /// Around one entity in the world. Empty where it shows nothing.
  Box boundsOf(Id id) const;
  Box bounds() const;

 private:
  void rebuild(const Level& level, const ModelLibrary& models, Id id);
  void updateRoads(const Level& level, const Edit& edit);
  void showLinks(const Level& level, const ModelLibrary& models, Instance& tank);
  void showWheels(const Level& level, const ModelLibrary& models, Instance& car);

  bool editing_;
  Scene scene_;
  Scene parts_;  ///< Links and wheels, by ids made from their vehicle's.
  RoadScene roads_;
  std::optional<RoadChanges> sinceStart_;  ///< While they are being compiled, unless that has been overtaken.
  WaypointIndex waypoints_;
};

}  // namespace grouser
