// The broadphase for wheels, rays and sweeps: finds bodies by their bounding boxes.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <vector>

#include "simcore/sim/physics/body.h"

struct btDbvt;
struct btDbvtNode;

namespace grouser {

/// A dynamic AABB tree. A moving body is stored under a fat AABB (`loose`), padded and extended along its velocity, and
/// each vehicle caches the bodies whose fat AABBs overlap its own. So most steps neither update nor query the tree.
class BodyIndex {
 public:
  /// `approached` is called with a fixed body whenever a moving one comes near it.
  explicit BodyIndex(std::function<void(Body&)> approached);
  ~BodyIndex();

  void add(Body& body);
  void remove(const Body& body);

  /// Records a moved body's new bounds. Thread-safe as long as threads pass different bodies.
  void note(const Body& body, const Box& reach);
  /// Inserts new bodies, and reinserts those that left their fat AABBs. Call between `note` and any visit.
  void refile();
  void update(const Body& body);
  /// Call once a vehicle's TrafficRole may have changed, and before a visit that skips traffic.
  void noteRole(const Body& vehicle);

  /// Visits the bodies whose bounds overlap `box`. Skips traffic in a lane unless `thoseInLane`.
  void visit(const Box& box, const std::function<void(Body&)>& visitor, bool thoseInLane) const;
  /// Visits the bodies whose `reach` overlaps that of the vehicle in `slot`.
  template <class Visit>
  void visitNeighbours(int slot, Visit&& visitor) const {
    const Entry& own = entries_[slot];
    for (const int other : own.neighbours) {
      if (own.reach.touches(entries_[other].reach)) visitor(*entries_[other].body);
    }
  }
  void prefetch(int slot) const;

 private:
  struct Entry {
    Box reach;  ///< Its bounds, and for a vehicle all that its wheels may meet in the next step.
    std::vector<int> neighbours;
    Body* body = nullptr;
    Box loose;
    btDbvtNode* leaf = nullptr;  ///< Null until first inserted in the tree.
    bool isVehicle = false;
    bool isFixed = false;
    bool isInLane = false;
  };

  void file(int slot);
  void unfile(int slot);

  std::function<void(Body&)> approached_;
  /// The second holds the traffic that is in a lane. That is most of a city's bodies, and its drivers need not search
  /// it.
  std::array<std::unique_ptr<btDbvt>, 2> trees_;
  std::vector<Entry> entries_;
  std::vector<char> outgrown_;  ///< Per entry: whether `reach` has left `loose`.
  std::vector<int> spare_;
  std::vector<int> new_;
  bool anyMoves_ = false;  ///< Whether any moving body has been inserted yet.
  unsigned filings_ = 0;
};

}  // namespace grouser
