// Spawns traffic vehicles while a level runs.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "simcore/level/model_library.h"
#include "simcore/sim/controllers/traffic/traffic.h"

namespace grouser {

/// Keeps `traffic.cars` vehicles on the roads, spawns at each entry's hourly rate, and respawns vehicles placed in the
/// editor after they drive out of the level.
class TrafficSupply {
 public:
  struct Arrival {
    Entity vehicle;
    double speed = 0;
  };

  /// Keeps references to the simulation's level, models and traffic, which change as it runs.
  TrafficSupply(const Level& level, const ModelLibrary& models, const Traffic& traffic, std::uint64_t seed);

  /// The vehicles that populate the roads at the start, with ids and names.
  std::vector<Entity> fill();
  /// The vehicles that are due and have room to enter. Call just after the traffic AI has updated.
  std::vector<Arrival> arrivals(const PhysicsWorld& physics, double seconds);
  /// Counts a vehicle as having driven out. Call before removing it from the level, since it may be copied to respawn.
  void noteLeaving(Id id);
  /// For a vehicle that is removed without having driven out.
  void forget(Id id) { filling_.erase(id), visiting_.erase(id); }
  void noteEdit() { stale_ = true; }
  /// Whether the vehicle was spawned here, rather than being part of the saved level.
  bool brought(Id id) const { return id.value >= firstId_ && id.value < firstId_ + made_; }

  int entered() const { return entered_; }
  int left() const { return left_; }

 private:
  struct Entry {
    int way = 0;
    double due = 0;
    std::optional<Entity> next;
  };

  void survey(double seconds);
  void name(Entity& vehicle);
  bool enter(Entity& vehicle, int way, const PhysicsWorld& physics, std::vector<Arrival>& arrivals);

  const Level& level_;
  const ModelLibrary& models_;
  const Traffic& traffic_;
  Random random_;
  std::uint64_t firstId_;  ///< Far above the level's plain ids, and below its scattered ones.
  std::uint64_t made_ = 0;
  bool stale_ = true;
  std::vector<TrafficModel> mix_;
  std::vector<Entry> hourly_;
  std::vector<int> entries_;
  std::set<int> used_;  ///< Lanes that a vehicle has entered by in this round.
  std::set<Id> filling_;
  std::set<Id> visiting_;  ///< Vehicles spawned by an hourly entry.
  std::deque<Entity> returning_;
  std::optional<Entity> nextFilling_;
  int capacity_ = 0;  ///< The target size of `filling_`: `traffic.cars`, or as many as fitted.
  int asked_ = 0;
  int entered_ = 0;
  int left_ = 0;
};

}  // namespace grouser
