#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "simcore/level/threads/workers.h"
#include "simcore/sim/actor.h"
#include "simcore/sim/controllers/camera/play_camera.h"
#include "simcore/sim/seats.h"
#include "simcore/sim/traffic_supply.h"
#include "simcore/sim/weapon_system.h"

namespace grouser {

struct SimulationOptions {
  std::uint64_t seed = 0;
  int threads = 1;         ///< Zero takes one for each core. The result is the same for any number.
  bool logsEdits = false;  ///< For `takeEdits`.
};

/// A level in motion. It works on its own copy, and changes only through what is submitted to it.
class Simulation {
 public:
  Simulation(Level level, ModelLibrary models, SimulationOptions options = {});

  /// Events must come in the order of their steps. One that is late takes effect at the next step.
  void submit(Stamped event) { pending_.push_back(std::move(event)); }
  /// Brings in the files that a submitted edit needs.
  void setAssets(Assets assets) { models_.setAssets(std::move(assets)); }
  void step();
  /// Carries out the events that are due, without stepping: a paused run shows its edits.
  void applyDueEvents();

  std::int64_t steps() const { return steps_; }
  double seconds() const { return static_cast<double>(steps_) / stepsPerSecond; }
  /// With the cars that fill the roads, the edits so far, and as its player whoever is controlled now.
  const Level& level() const { return level_; }
  const ModelLibrary& models() const { return models_; }
  /// In id order.
  const Actors& actors() const { return actors_; }
  const Actor* actor(Id id) const;
  const Actor* player() const { return actor(level_.settings().player); }

  const Traffic& traffic() const { return traffic_; }
  const TrafficSupply& supply() const { return supply_; }

  const WeaponSystem& weapons() const { return weapons_; }
  const PhysicsWorld& physics() const { return physics_; }
  /// All that moves: the actors, then moving targets, then what is in flight.
  std::vector<BodyState> bodies() const;

  /// Of the pose and the velocity of every moving body.
  std::string stateHash() const;
  Snapshot snapshot() const;
  /// What the drivers see and do. It is no part of a snapshot, being far larger and only for finding faults.
  std::shared_ptr<const TrafficReport> trafficReport();
  /// The edits that its level has taken since the last call, its own included: cars that came and went, and targets
  /// that were destroyed.
  std::vector<Edit> takeEdits() { return std::exchange(editLog_, {}); }
  /// Takes on the entities of `level`, and puts every actor where the snapshot has it. This lets a run go on from a
  /// recording that the simulation no longer repeats.
  void adopt(const Level& level, const Snapshot& snapshot);

 private:
  /// Keys that went down since the last step. They count even if they are up again.
  struct Taps {
    bool jump = false;
    bool fire = false;
    bool launch = false;
  };

  void apply(const Edit& edit);
  void respawn(Id id);
  void driveBatch(std::size_t first, const Input& input);
  void settle(bool afterEdit);

  void think();
  void exchangeTraffic();
  void useWeapons(const Input& input);
  void applyOwn(const Edit& edit);

  void takeInput(Input input);
  Input inputForPlayer();
  void recoverPlayer();
  void control(Id id);
  const Actor* nextActor() const;
  void getInOrOut();
  void moveCharacters();
  void findCamera();
  void moveCamera();
  void publishPlayer(Snapshot& snapshot) const;
  void noteEdit(const Edit& edit);

  Level level_;
  ModelLibrary models_;
  Workers workers_;
  Traffic traffic_;
  TrafficSupply supply_;
  PhysicsWorld physics_;
  Spawner spawner_;
  WeaponSystem weapons_{level_, models_, physics_, [this](Id id) { return actor(id); }};
  std::vector<Driver*> drivers_;                 ///< Of the last thought.
  std::shared_ptr<const TrafficReport> report_;  ///< Null once it is out of date.
  Actors actors_;
  std::vector<Actor*> walkers_;
  /// For each actor: its state is still to be published in this step. Empty if the actors have changed.
  std::vector<char> unpublished_;
  ForEach forEach_ = [this](std::size_t count, const auto& work) { workers_.forEach(count, work); };
  std::deque<Stamped> pending_;
  Input playerInput_;
  Taps taps_;
  FollowCameraSettings cameraSettings_;
  PlayCamera camera_;
  bool logsEdits_;
  std::vector<Edit> editLog_;
  std::int64_t steps_ = 0;
};

}  // namespace grouser
