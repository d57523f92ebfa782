#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "simcore/level/model_library.h"
#include "simcore/sim/controllers/traffic/traffic.h"

namespace grouser {

/// Brings vehicles into a running level: those of `traffic.cars`, those that entries ask for by the hour, and one for
/// each that was placed by hand and has driven out.
class TrafficSupply {
 public:
  struct Arrival {
    Entity vehicle;
    double speed = 0;
  };

  /// The level, the models and the traffic are those of the simulation, and change as it runs.
  TrafficSupply(const Level& level, const ModelLibrary& models, const Traffic& traffic, std::uint64_t seed);

  std::vector<Entity> fill();
  /// Those that are due and have room, just after the traffic's thought.
  std::vector<Arrival> arrivals(const PhysicsWorld& physics, double seconds);
  /// Before the vehicle is removed from the level.
  void noteLeaving(Id id);
  /// For a vehicle that is removed without having driven out.
  void forget(Id id) { filling_.erase(id), visiting_.erase(id); }
  void noteEdit() { stale_ = true; }
  /// Whether a vehicle is one of these, and not the level's own.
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
  std::set<Id> visiting_;  ///< Those that came by the hour.
  std::deque<Entity> returning_;
  std::optional<Entity> nextFilling_;
  int capacity_ = 0;  ///< Where the roads could not hold `traffic.cars`: how many they could.
  int asked_ = 0;
  int entered_ = 0;
  int left_ = 0;
};

}  // namespace grouser
