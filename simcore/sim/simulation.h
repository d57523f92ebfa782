// A level in motion. This class orders the phases of a step and hands edits on; each system owns its own state.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "simcore/level/threads/workers.h"
#include "simcore/sim/checkpoint.h"
#include "simcore/sim/player_system.h"
#include "simcore/sim/traffic_supply.h"
#include "simcore/sim/water_system.h"
#include "simcore/sim/weapon_system.h"

namespace grouser {

struct SimulationOptions {
  std::uint64_t seed = 0;
  int threads = 1;         ///< Zero takes one for each core. The result is the same for any number.
  bool logsEdits = false;  ///< For `takeEdits`.
};

/// It works on its own copy of the level, and changes only through what is submitted to it.
class Simulation {
 public:
  Simulation(Level level, ModelLibrary models, SimulationOptions options = {});
  /// Goes on from a checkpoint. `level` must be what the checkpoint's simulation had then.
  Simulation(Level level, ModelLibrary models, SimulationOptions options, const Checkpoint& checkpoint);

  /// Events must come in the order of their steps. One that is late takes effect at the next step.
  void submit(TimedEvent event) { pending_.push_back(std::move(event)); }
  /// Brings in the files that a submitted edit needs.
  void setAssets(Assets assets) { models_.setAssets(std::move(assets)); }
  void step();
  /// Carries out the events that are due, without stepping: a paused run shows its edits.
  void applyDueEvents();

  // For a game that runs the level. Recordings and checkpoints hold none of what these four do.
  /// Drives an actor other than the player by an input, or with none, gives it back to its driver.
  void command(Id id, const std::optional<Input>& input) { actors_.command(id, input); }
  /// Moves an actor or an obstacle, and sets its velocity. Returns whether there is one with that id.
  bool place(const BodyState& state);
  /// Adds a box that drivers and projectiles see, and that pushes nothing. `box` is in its own frame.
  Id addObstacle(const Box& box, BodyState state);
  bool removeObstacle(Id id);

  std::int64_t steps() const { return steps_; }
  double seconds() const { return static_cast<double>(steps_) / stepsPerSecond; }
  /// With the cars that fill the roads, the edits so far, and as its player whoever is controlled now.
  const Level& level() const { return level_; }
  const ModelLibrary& models() const { return models_; }
  /// In id order.
  const Actors& actors() const { return actors_.all(); }
  const Actor* actor(Id id) const { return actors_.find(id); }
  const Actor* player() const { return actors_.player(); }

  const Traffic& traffic() const { return traffic_; }
  const TrafficSupply& supply() const { return supply_; }

  const WeaponSystem& weapons() const { return weapons_; }
  const Mission& mission() const { return mission_; }
  const PhysicsWorld& physics() const { return physics_; }
  /// All that moves: the actors, then the kinematic bodies, then what is in flight.
  std::vector<BodyState> bodies() const;

  /// Of any entity, whether it moves or not, or of what is in flight.
  std::optional<BodyState> stateOf(Id id) const;
  std::optional<Camera> camera() const { return player_.state().camera.view(); }
  /// What happened in the last step, and what edits did just before it.
  const std::vector<Event>& events() const { return events_; }

  /// Of the pose and the velocity of every moving body.
  std::string stateHash() const;
  Snapshot snapshot() const;
  ActorSnapshot snapshotOf(const Actor& actor) const;
  /// Only just before the drivers decide, which is every `stepsPerDecision` steps.
  Checkpoint checkpoint() const;
  /// What the drivers see and do. It is no part of a snapshot, being far larger and only for finding faults.
  std::shared_ptr<const TrafficReport> trafficReport();
  /// The edits that its level has taken since the last call, its own included: cars that came and went, what was
  /// broken or destroyed, and what the rules did.
  std::vector<Edit> takeEdits() { return std::exchange(editLog_, {}); }
  /// Takes on the entities of `level`, and puts each actor that has strayed where the snapshot has it. This lets a run
  /// go on from a recording that the simulation does not repeat exactly.
  void adopt(const Level& level, const Snapshot& snapshot);

 private:
  /// Makes the systems, with no actors yet.
  Simulation(Level&& level, ModelLibrary&& models, const SimulationOptions& options, const TrafficState* traffic);

  /// Applies an edit of the user's.
  void apply(const Edit& edit);
  /// Applies one that the simulation has made itself, which changes only entities.
  void applyEntityEdit(const Edit& edit);
  void noteEdit(const Edit& edit);
  void respawn(Id id);
  /// Publishes the actors' motion, and rests the wheels on the ground. Without `all`, it skips what a step has done.
  void updateContacts(bool all);

  void decideForDrivers();
  /// Removes the cars that have left the roads, and adds those that enter.
  void exchangeTraffic();
  /// Fires, deals damage, runs the rules, and applies what they change.
  void finishStep(const Input& input);
  /// What moves but is no actor, in id order.
  std::vector<BodyState> kinematics() const;

  Level level_;
  ModelLibrary models_;
  Workers workers_;
  Traffic traffic_;
  TrafficSupply supply_;
  PhysicsWorld physics_;
  ActorSet actors_;
  HitchSystem hitches_{level_, actors_, physics_};
  Roster roster_{level_};
  WeaponSystem weapons_{level_, models_, physics_, roster_, [this](Id id) { return actor(id); }};
  WaterSystem water_{level_, actors_};
  Mission mission_;
  PlayerSystem player_{level_, actors_, physics_, supply_, hitches_, [this](Id id) { return mission_.mayControl(id); }};
  std::vector<Driver*> drivers_;                 ///< Those that decided last.
  std::shared_ptr<const TrafficReport> report_;  ///< Null once it is out of date.
  ForEach forEach_ = [this](std::size_t count, const auto& work, std::size_t grain) {
    workers_.forEach(count, work, grain);
  };
  std::deque<TimedEvent> pending_;
  bool logsEdits_;
  std::vector<Edit> editLog_;
  std::vector<Event> events_;
  std::vector<Event> comingEvents_;  ///< Since the last step ended.
  std::uint64_t obstaclesMade_ = 0;
  bool contactsAreStale_ = false;  ///< An actor has been placed since the last step.
  std::int64_t steps_ = 0;
};

}  // namespace grouser
