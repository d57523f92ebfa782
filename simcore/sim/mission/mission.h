// All that makes a level a game: it orders the systems of rules, opponents and things that give way.
#pragma once

#include "simcore/sim/mission/breakable_system.h"
#include "simcore/sim/mission/collision_watch.h"
#include "simcore/sim/mission/order_system.h"
#include "simcore/sim/mission/rule_system.h"

namespace grouser {

class Mission {
 public:
  /// All of it that changes.
  struct State {
    HealthSystem::State health;
    BreakableSystem::State breakables;
    GateSystem::State gates;
    ZoneSystem::State zones;
    CollisionWatch::State collisions;
    GunnerSystem::State gunners;
    RaceSystem::State race;
    OrderSystem::State orders;
    Reserves::State reserves;
    RuleSystem::State rules;
  };

  explicit Mission(const MissionWorld& world) : world_(world) {}
  Mission(const Mission&) = delete;  // Its systems refer to each other.
  Mission& operator=(const Mission&) = delete;

  /// Stages the changes with which a run begins. Call it before any entity has a body.
  void begin(EditBuilder& edit);
  /// Call it after an entity is added, changed or removed.
  void note(Id id);
  /// Call it after entities or the roads have been given new bodies.
  void placeBodies();

  // The phases of a step, in order.
  /// Sets the actors' overrides, and moves the gates.
  void control(double seconds, bool driversDecide, std::vector<Event>& events);
  /// After Bullet's step, and before the actors publish their motion.
  void watchCollisions(double seconds, std::vector<Event>& events) { collisions_.step(seconds, events); }
  /// After the weapons have stepped.
  void fire(double seconds) { gunners_.fire(seconds); }
  /// Deals damage, breaks things and runs the rules. Returns whether it has removed a body from the physics.
  bool finishStep(std::span<const Detonation> detonations, const StepEnd& end);

  Verdict verdict() const { return rules_.state.status.verdict; }
  std::optional<double> healthOf(Id id) const { return health_.shareOf(id); }
  const std::vector<RacerSnapshot>& racers() const { return race_.state; }
  /// Whether the player may take control of an actor. It must not be a wreck, an enemy, a rival or under orders.
  bool mayControl(Id id) const;
  void addKinematics(std::vector<BodyState>& bodies, double seconds) const;
  MissionSnapshot snapshot(double seconds) const;

  State state() const;
  void setState(const State& state);

 private:
  MissionWorld world_;
  HealthSystem health_{world_};
  BreakableSystem breakables_{world_};
  GateSystem gates_{world_};
  ZoneSystem zones_{world_};
  CollisionWatch collisions_{world_};
  GunnerSystem gunners_{world_};
  RaceSystem race_{world_};
  OrderSystem orders_{world_, gunners_, race_};
  Reserves reserves_{world_};
  RuleSystem rules_{world_, zones_, health_, gates_, reserves_};
};

}  // namespace grouser
