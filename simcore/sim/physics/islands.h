// Sorts Bullet's moving bodies into islands: groups that touch each other, and so sleep and are solved together.
#pragma once

#include <span>
#include <vector>

#include <BulletCollision/CollisionDispatch/btUnionFind.h>

#include "simcore/sim/physics/vehicle_solving.h"

class btDispatcher;

namespace grouser {

/// Unlike Bullet's own islands, these go by actual contacts and not by overlapping bounds, so bodies that do not touch
/// do not keep each other awake. They also know of wheels and hitches.
class Islands {
 public:
  /// Puts islands to sleep or wakes them, and then shares out those that are awake among `batches`.
  void build(std::span<btRigidBody* const> bodies, btDispatcher& contacts, std::span<const HitchJoint> joints);
  /// No moving body is in two of them, so they can be solved in parallel.
  std::span<SolverInput> batches() { return std::span(batches_).first(batchCount_); }
  /// The manifolds of all the batches.
  std::span<btPersistentManifold* const> touching() const { return touching_; }
  void clear() { touching_.clear(), batchCount_ = 0; }

 private:
  struct Island {
    bool isAwake = false;
    int iterations = 0;
    int vehicles = 0;
    int manifolds = 0;
    int batch = -1;
  };

  int indexOf(const btCollisionObject& body) const;
  Island& islandOf(const btCollisionObject& a, const btCollisionObject& b);
  void unite(const btCollisionObject& a, const btCollisionObject& b);
  void updateSleep(std::span<btRigidBody* const> bodies);
  SolverInput& batchFor(Island& island);

  btUnionFind sets_;
  std::vector<Island> islands_;  ///< By the index of an island's root in `sets_`.
  std::vector<btPersistentManifold*> touching_;
  std::vector<SolverInput> batches_;  ///< Only grows. The first `batchCount_` are in use.
  std::size_t batchCount_ = 0;
  std::vector<Island> open_;  ///< For each number of iterations, the totals of the batch that is being filled.
};

}  // namespace grouser
