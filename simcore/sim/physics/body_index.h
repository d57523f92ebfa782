#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "simcore/sim/physics/body.h"

struct btDbvt;
struct btDbvtNode;

namespace grouser {

/// Finds bodies by place. A moving body is filed under a loose box, which lasts it some steps, and each vehicle knows
/// whose loose boxes meet its own. So most steps neither change the tree nor search it.
class BodyIndex {
 public:
  /// `approached` is called with a fixed body whenever a moving one comes near it.
  explicit BodyIndex(std::function<void(Body&)> approached);
  ~BodyIndex();

  void add(Body& body);
  void remove(const Body& body);

  /// Takes note that a body has moved. Several threads may do this, each for bodies of its own.
  void note(const Body& body, const Box& reach);
  /// Files those that are new or have left their loose boxes. Call it between `note` and any visit.
  void refile();
  void update(const Body& body);

  /// Those whose bounds meet the box.
  void visit(const Box& box, const std::function<void(Body&)>& visitor, bool thoseInLane) const;
  /// Those that the vehicle in a slot can reach.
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
    btDbvtNode* leaf = nullptr;  ///< Null while it is new.
    bool isVehicle = false;
    bool isFixed = false;
  };

  void file(int slot);
  void unfile(int slot);

  std::function<void(Body&)> approached_;
  std::unique_ptr<btDbvt> tree_;
  std::vector<Entry> entries_;
  std::vector<char> outgrown_;  ///< For each entry.
  std::vector<int> spare_;
  std::vector<int> new_;
  bool anyMoves_ = false;  ///< Of those that have been filed.
  unsigned filings_ = 0;
};

}  // namespace grouser
