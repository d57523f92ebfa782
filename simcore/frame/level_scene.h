#pragma once

#include <memory>

#include "simcore/frame/frame.h"
#include "simcore/frame/road_scene.h"

namespace grouser {

/// A level as it looks before anything moves, kept up to date edit by edit.
class LevelScene {
 public:
  /// A simulation gives its own `roads`. Without them the scene is the editor's, which leaves hidden entities out.
  explicit LevelScene(const Level& level = Level(), const ModelLibrary& models = ModelLibrary(),
                      const std::shared_ptr<const Roadscape>& roads = nullptr);

  /// After `edit` has been applied to `level`. Rebuilds only the entities that it touched, and the roads if it changed
  /// them.
  void update(const Level& level, const ModelLibrary& models, const Edit& edit,
              const std::shared_ptr<const Roadscape>& roads = nullptr);
  /// Shows an entity as `instance` places and poses it, with its track links or separate wheels if it has them.
  void show(const Level& level, const ModelLibrary& models, Instance instance);
  void setTime(double seconds) { roads_.setTime(seconds); }

  const Scene& scene() const { return scene_; }
  const Roadscape& roads() const { return *roads_.roads(); }
  Frame frame(const Level& level) const;
  /// Around one entity in the world. Empty where it shows nothing.
  Box boundsOf(Id id) const;
  Box bounds() const;

 private:
  void rebuild(const Level& level, const ModelLibrary& models, Id id);
  void showLinks(const Level& level, const ModelLibrary& models, Instance& tank);
  void showWheels(const Level& level, const ModelLibrary& models, Instance& car);

  bool editing_;
  Scene scene_;
  Scene parts_;  ///< Links and wheels, by ids made from their vehicle's.
  RoadScene roads_;
};

}  // namespace grouser
