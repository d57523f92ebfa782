// Spawns traffic vehicles while a level runs.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "simcore/level/model_library.h"
#include "simcore/sim/controllers/traffic/traffic.h"
#include "simcore/sim/road_train.h"

namespace grouser {

/// Keeps `traffic.cars` vehicles on the roads, spawns at each entry's hourly rate, and respawns vehicles placed in the
/// editor after they drive out of the level.
class TrafficSupply {
 public:
  struct Arrival {
    Entity vehicle;
    double speed = 0;
  };

  struct Entry {
    int way = 0;
    double due = 0;
    std::optional<RoadTrain> next;
  };

  /// All of it that changes.
  struct State {
    Random random;
    std::uint64_t firstId = 0;  ///< Far above the level's plain ids, and below its scattered ones.
    std::uint64_t made = 0;
    bool stale = true;
    std::vector<TrafficModel> mix;
    std::vector<Entry> hourly;
    std::vector<int> entries;
    std::set<int> used;     ///< Lanes that a vehicle has entered by in this round.
    std::set<Id> filling;   ///< Without their trailers.
    std::set<Id> visiting;  ///< Vehicles spawned by an hourly entry.
    std::deque<RoadTrain> returning;
    std::optional<RoadTrain> nextFilling;
    int capacity = 0;  ///< The target size of `filling`: `traffic.cars`, or as many as fitted.
    int asked = 0;
    int entered = 0;
    int left = 0;
  };

  /// Keeps references to the simulation's level, models and traffic, which change as it runs.
  TrafficSupply(const Level& level, const ModelLibrary& models, const Traffic& traffic, std::uint64_t seed);

  /// The vehicles that populate the roads at the start, with ids and names.
  std::vector<Entity> fill();
  /// The vehicles that are due and have room to enter. Call just after the traffic AI has updated.
  std::vector<Arrival> arrivals(const PhysicsWorld& physics, double seconds);
  /// Counts a vehicle, listed before its trailers, as having driven out. Call before removing them from the level,
  /// since they may be copied to respawn.
  void noteLeaving(const std::vector<Id>& train);
  /// For a vehicle that is removed without having driven out.
  void forget(Id id) { state_.filling.erase(id), state_.visiting.erase(id); }
  void noteEdit() { state_.stale = true; }
  /// Whether the vehicle was spawned here, rather than being part of the saved level.
  bool brought(Id id) const { return id.value >= state_.firstId && id.value < state_.firstId + state_.made; }

  int entered() const { return state_.entered; }
  int left() const { return state_.left; }

  const State& state() const { return state_; }
  void setState(State state) { state_ = std::move(state); }

 private:
  void survey(double seconds);
  void name(RoadTrain& train);

  /// The vehicles that enter in one round.
  struct Round {
    const PhysicsWorld& physics;
    std::vector<Arrival> arrivals;
    Footprints taken;
  };

  /// Adds a train to the round, if there is room for it at the start of a way.
  bool enter(RoadTrain& train, int way, Round& round);
  /// One of a way's lanes, at random, and if possible not one that ends.
  int entryLane(const Way& way);
  /// Whether a train would stick out behind the start of a way, while another entry has room for it.
  bool hasBetterEntry(const RoadTrain& train, int way) const;

  const Level& level_;
  const ModelLibrary& models_;
  const Traffic& traffic_;
  State state_;
};

}  // namespace grouser
