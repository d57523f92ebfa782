#pragma once

#include <map>
#include <set>

#include "simcore/frame/frame.h"

namespace grouser {

/// A level as it looks before anything moves, kept up to date edit by edit.
class LevelScene {
 public:
  LevelScene() = default;
  LevelScene(const Level& level, const ModelLibrary& models);

  /// After `edit` has been applied to `level`. Rebuilds only what the edit touched.
  void update(const Level& level, const ModelLibrary& models, const Edit& edit);

  /// Shows an entity as `instance` places and poses it, with its track links if it has them.
  void show(const Level& level, const ModelLibrary& models, Instance instance);

  const Scene& scene() const { return scene_; }
  Frame frame(const Level& level) const;
  /// Around one entity in the world. Empty where it shows nothing.
  Box boundsOf(Id id) const;
  Box bounds() const;

 private:
  void rebuild(const Level& level, const ModelLibrary& models, Id id);

  Scene scene_;
  Scene links_;  ///< By the id of their tank.
  /// For each road, those that lead to it, since their surfaces reach its start. May list some that no longer do.
  std::map<Id, std::set<Id>> feeders_;
};

}  // namespace grouser
