// Builds the drawable scene of a level, and updates it incrementally as the level is edited.
#pragma once

#include <functional>
#include <memory>

#include "simcore/level/roads/waypoint_index.h"
#include "simcore/view/frame.h"
#include "simcore/view/landscape_scene.h"
#include "simcore/view/road_scene.h"

namespace grouser {

// A vehicle has up to three generated parts: links or wheels for each side, and its hitch. They are the instances with
// copies, and their ids are made from the vehicle's.
inline Id partId(Id vehicle, Side side) { return {3 * vehicle.value + indexOf(side)}; }
inline Id hitchId(Id vehicle) { return {3 * vehicle.value + 2}; }
/// The entity that an instance shows, or shows a part of.
inline Id ownerOf(const Instance& instance) {
  if (instance.row) return instance.row;
  return instance.copies.empty() ? instance.id : Id{instance.id.value / 3};
}

/// A level as it looks before anything moves, kept up to date edit by edit.
class LevelScene {
 public:
  /// A simulation gives its own `roads`. Without them the scene is the editor's, which leaves hidden entities out.
  explicit LevelScene(const Level& level = Level(), const ModelLibrary& models = ModelLibrary(),
                      const std::shared_ptr<const CompiledRoads>& roads = nullptr);
  /// The editor's scene, with roads that are compiled already.
  static LevelScene forEditing(const Level& level, const ModelLibrary& models,
                               const std::shared_ptr<const CompiledRoads>& roads) {
    return {level, models, roads, true};
  }

  /// Call after `edit` has been applied to `level`. Rebuilds only the entities that the edit touched, and the roads if
  /// they changed. In the editor a large network is only patched, and the caller must recompile it with
  /// `startCompiling`.
  void update(const Level& level, const ModelLibrary& models, const Edit& edit,
              const std::shared_ptr<const CompiledRoads>& roads = nullptr);
  /// Shows an entity as `instance` places and poses it, with its track links or separate wheels if it has them.
  void show(const Level& level, const ModelLibrary& models, Instance instance);
  void setTime(double seconds) { roads_.setTime(seconds); }
  void showFallenPosts(const std::vector<FallenPost>& posts) {
    roads_.showFallenPosts(posts);
    landscape_.showFallen(posts);
  }

  /// Moves the light of an entity, if it has one.
  void showLight(const Level& level, Id id, const Transform& place);

  const Scene& scene() const { return scene_; }
  /// The roads as last compiled whole, without any patch. The next four functions take the patch into account.
  const CompiledRoads& roads() const { return *roads_.roads(); }
  const RoadNetwork& networkAt(const Vec3& point) const;
  const Road* findRoad(Id id) const { return grouser::findRoad(id, roads(), roads_.patch().get()); }
  /// The junction whose settings `entity` holds, or null.
  const Junction* findJunction(Id entity) const;
  Land land() const { return {roads_.terrain(), roads().land.pavement, roads().land.lid}; }
  const WaypointIndex& waypoints() const { return waypoints_; }

  /// The roads if they are up to date, or else null.
  std::shared_ptr<const CompiledRoads> currentRoads() const { return isPatched() ? nullptr : roads_.roads(); }
  bool isPatched() const { return roads_.patch() != nullptr; }
  /// Returns a task that compiles all the roads, and that may run on any thread.
  std::function<RoadScene()> startCompiling(const Level& level);
  /// Adopts the result of that task, and patches it for the edits made since `startCompiling`.
  void finishCompiling(const Level& level, const ModelLibrary& models, RoadScene compiled);

  Frame frame(const Level& level) const;
  /// An entity's bounding box in world space. Empty if the entity shows nothing.
  Box boundsOf(Id id) const;
  Box bounds() const;

 private:
  LevelScene(const Level& level, const ModelLibrary& models, const std::shared_ptr<const CompiledRoads>& roads,
             bool editing);

  void rebuild(const Level& level, const ModelLibrary& models, Id id);
  /// Lays all that lies on the land anew, where the roads or the terrain have changed under it.
  void followLand(const Level& level, const ModelLibrary& models);
  void showMark(const Level& level, Id id);
  void readSettings(const Level& level, const ModelLibrary& models);
  LandscapeScene::Sources sourcesOf(const Level& level, const ModelLibrary& models) const;
  void updateRoads(const Level& level, const Edit& edit);
  void showLinks(const Level& level, const ModelLibrary& models, Instance& tank);
  void showWheels(const Level& level, const ModelLibrary& models, Instance& car);

  bool editing_;
  Scene scene_;
  Scene parts_;  ///< Track links and separate wheel models, with ids derived from their vehicle's id.
  Scene marks_;  ///< Of zones and routes, under their entities' ids.
  std::set<Id> marked_;
  RoadScene roads_;
  LandscapeScene landscape_;
  std::map<Id, LightSource> lights_;
  std::vector<std::shared_ptr<const Image>> groundTextures_;  ///< For the terrain's materials.
  /// Road changes since `startCompiling`. Empty if no task is pending, or if a full compile has made its result stale.
  std::optional<RoadChanges> sinceStart_;
  WaypointIndex waypoints_;
};

}  // namespace grouser
