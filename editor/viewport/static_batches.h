// Static batching: merges a scene's single-use models (buildings and road squares) to save draw calls.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "editor/viewport/view_volumes.h"
#include "simcore/view/scene.h"

namespace grouser {

/// Each static batch is limited to about `mostTriangles`, so that it is still worth culling, and quick to rebuild after
/// an edit.
class StaticBatches {
 public:
  static constexpr std::size_t mostTriangles = 60000;

  /// Returns the batches to draw in place of `batches`. A static batch is merged when it first comes into view, and
  /// keeps its merged model while its members are unchanged. If it `mayDefer`, it merges only the nearest of those that
  /// show nothing seen before, so that a town's first picture does not wait for all of it.
  Scene::Batches merge(const Scene::Batches& batches, const ViewVolumes& view, bool mayDefer);
  /// Whether the last `merge` put `model` into a static batch.
  bool holds(const RiggedModel* model) const;
  /// Whether the last `merge` left out any that are in view.
  bool hasDeferred() const { return deferrals_ > 0; }

 private:
  struct Member {
    Appearance look;
    Box bounds;
    std::size_t triangles;
    bool hasMoved = false;  ///< A member that has moved is not merged, since it may move again.
    bool isMerged = false;
    bool wasDrawn = false;
  };
  struct StaticBatch {
    std::vector<Member*> members;
    Vec3 origin{0};
    Box bounds;
    std::size_t triangles = 0;
    Scene merged;  ///< Empty until it is needed.
  };
  /// The static batches, keyed by their members' models. The keys keep the models alive, so no address is reused.
  using Merged = std::map<std::vector<std::shared_ptr<const RiggedModel>>, StaticBatch>;

  bool noteMembers(const Scene::Batches& batches);
  void regroup();
  void divide(std::span<Member*> members, const Vec3& centre, double side, Merged& before);
  void mergeThoseInView(const ViewVolumes& view, bool mayDefer);

  std::map<const RiggedModel*, Member> members_;
  Merged merged_;
  std::size_t deferrals_ = 0;  ///< How many frames in a row have left some out.
};

}  // namespace grouser
