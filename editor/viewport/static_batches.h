// Static batching: merges a scene's single-use models (buildings and road squares) to save draw calls.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "simcore/view/scene.h"

namespace grouser {

/// Each static batch is limited to about `mostTriangles`, so that it is still worth culling, and quick to rebuild after
/// an edit.
class StaticBatches {
 public:
  static constexpr std::size_t mostTriangles = 60000;

  /// Returns the batches to draw in place of `batches`. A static batch with unchanged members keeps its merged model.
  Scene::Batches merge(const Scene::Batches& batches);
  /// Whether the last `merge` put `model` into a static batch.
  bool holds(const RiggedModel* model) const;

 private:
  struct Member {
    Appearance look;
    Vec3 middle;
    std::size_t triangles;
    bool hasMoved = false;  ///< A member that has moved is not merged, since it may move again.
    bool isMerged = false;
  };
  /// The static batches, keyed by their members' models. The keys keep the models alive, so no address is reused.
  using Merged = std::map<std::vector<std::shared_ptr<const RiggedModel>>, Scene>;

  bool noteMembers(const Scene::Batches& batches);
  void divide(std::span<Member*> members, const Vec3& centre, double side, Merged& before);

  std::map<const RiggedModel*, Member> members_;
  Merged merged_;
};

}  // namespace grouser
