// Runs a level's rules, and keeps what they make: counters, messages, objectives and the verdict.
#pragma once

#include "simcore/level/mission/rule_settings.h"
#include "simcore/sim/mission/gate_system.h"
#include "simcore/sim/mission/health_system.h"
#include "simcore/sim/mission/reserves.h"
#include "simcore/sim/mission/zone_system.h"

namespace grouser {

/// Rules are tried once at the end of each step, in the order of their ids. What one rule does sets off others in the
/// next step at the earliest, so no circle of rules can hang a run.
class RuleSystem {
 public:
  struct Rule {
    std::optional<double> firedAt;
    double triedAt = -1;  ///< The moment for which a time or a delay last came due.
    bool hasSeenTeam = false;
    double lastCount = 0;  ///< Of the counter that it watches.
  };
  struct State {
    std::map<Id, Rule> rules;
    std::map<Id, double> counters;  ///< By `counterId`.
    std::vector<Notice> notices;
    std::uint64_t noticesGiven = 0;
    MissionStatus status;
  };

  RuleSystem(const MissionWorld& world, const ZoneSystem& zones, const HealthSystem& health, GateSystem& gates,
             Reserves& reserves)
      : world_(world), zones_(zones), health_(health), gates_(gates), reserves_(reserves) {}

  void note(Id id);
  void step(const StepEnd& end);
  /// Ends the level, unless it has ended already. `action` counts within the rule `by`.
  void conclude(Verdict verdict, Id by, int action, const StepEnd& end);
  void publish(MissionSnapshot& snapshot) const;

  State state;

 private:
  /// Whether an entity is among those that a trigger or a condition is about.
  bool isMeant(const auto& about, Id id) const;
  /// When a rule that waits for a time next comes due.
  std::optional<double> dueTime(const RuleSettings& settings, const Rule& rule) const;
  /// How often a rule has been set off in this step.
  int timesTriggered(const RuleSettings& settings, Rule& rule, std::span<const Event> events, double seconds) const;
  bool holds(const RuleCondition& condition, const StepEnd& end) const;
  double countOf(const std::string& name) const;
  std::vector<CounterSnapshot> counters() const;

  // These are in rule_actions.cpp.
  void act(Id rule, int number, const StepEnd& end);
  void giveNotice(Id rule, int number, const StepEnd& end);
  void completeObjectives(const std::string& text, const StepEnd& end);
  void giveOrders(const RuleAction& action, const StepEnd& end) const;
  /// Null if an edit has removed it.
  const RuleAction* actionOf(Id rule, int number) const;

  const MissionWorld& world_;
  const ZoneSystem& zones_;
  const HealthSystem& health_;
  GateSystem& gates_;
  Reserves& reserves_;
};

}  // namespace grouser
