#pragma once

#include <map>
#include <span>
#include <vector>

#include "simcore/view/scene.h"

namespace grouser {

/// Merges the one-off models of a scene, its buildings and squares of road, into a few large ones. A static batch is as
/// large as a budget of triangles allows, so that it is still worth culling and quick to make again after an edit.
class StaticBatches {
 public:
  static constexpr std::size_t mostTriangles = 60000;

  /// What to draw in place of `batches`. A static batch whose members are as they were keeps its model.
  Scene::Batches merge(const Scene::Batches& batches);
  /// Whether the last `merge` took that model into a static batch.
  bool holds(const RiggedModel* model) const;

 private:
  struct Member {
    Appearance look;
    Vec3 middle;
    std::size_t triangles;
    bool hasMoved = false;  ///< Then it stays apart, as it may well move again.
    bool isMerged = false;
  };
  /// By their members' models, which they keep alive so that no other takes the address.
  using Merged = std::map<std::vector<std::shared_ptr<const RiggedModel>>, Scene>;

  bool noteMembers(const Scene::Batches& batches);
  void divide(std::span<Member*> members, const Vec3& centre, double side, Merged& before);

  std::map<const RiggedModel*, Member> members_;
  Merged merged_;
};

}  // namespace grouser
