// The rule component: when something happens, and if some conditions hold, do some actions.
#pragma once

#include <string>
#include <vector>

#include "simcore/level/mission/combat_settings.h"

namespace grouser {

/// Which entities a trigger or a condition is about.
enum class Who { Player, Anyone, Team, Subject };
inline std::vector<std::string> choiceNames(Who) { return {"player", "anyone", "team", "subject"}; }

enum class TriggerKind {
  Start,
  Time,
  Delay,
  Entered,
  Left,
  Hit,
  Collided,
  Broken,
  Destroyed,
  Arrived,
  TeamGone,
  Counter
};
inline std::vector<std::string> choiceNames(TriggerKind) {
  return {"start",    "time",   "delay",     "entered", "left",      "hit",
          "collided", "broken", "destroyed", "arrived", "team_gone", "counter"};
}

struct RuleTrigger : Record {
  TriggerKind kind = TriggerKind::Start;
  Id zone;
  Who who = Who::Player;
  Id subject;
  std::string team = "Enemy";
  double seconds = 60;
  Id rule;
  std::string counter = "score";
  double value = 1;

  static const FieldTable& fields();
};

enum class ConditionKind { Counter, Inside, Intact, FasterThan, TeamGone, TimePassed, RuleFired };
inline std::vector<std::string> choiceNames(ConditionKind) {
  return {"counter", "inside", "intact", "faster_than", "team_gone", "time_passed", "rule_fired"};
}

struct RuleCondition : Record {
  ConditionKind kind = ConditionKind::Counter;
  Id zone;
  Who who = Who::Player;
  Id subject;
  std::string team = "Enemy";
  std::string counter = "score";
  double value = 1;
  double speed = 50 / 3.6;
  double seconds = 60;
  Id rule;
  bool negated = false;

  static const FieldTable& fields();
};

enum class ActionKind {
  Message,
  Objective,
  CompleteObjective,
  Count,
  Spawn,
  Remove,
  OpenGate,
  CloseGate,
  Drive,
  Signal,
  Win,
  Lose
};
inline std::vector<std::string> choiceNames(ActionKind) {
  return {"message", "objective", "complete_objective", "count", "spawn",
          "remove",  "open_gate", "close_gate",         "drive", "signal",
          "win",     "lose"};
}

enum class SignalCommand { Red, Green, Cycle };
inline std::vector<std::string> choiceNames(SignalCommand) { return {"red", "green", "cycle"}; }

struct RuleAction : Record {
  ActionKind kind = ActionKind::Message;
  std::string text;
  double seconds = 5;
  Id marker;
  std::string counter = "score";
  double amount = 1;
  Id subject;
  Id place;
  Id gate;
  OrdersSettings orders;
  Id junction;
  SignalCommand light = SignalCommand::Red;
  int phase = 1;

  static const FieldTable& fields();
};

struct RuleSettings : Record {
  RuleTrigger when;
  std::vector<RuleCondition> conditions;
  std::vector<RuleAction> actions;
  bool repeats = false;

  static const FieldTable& fields();
};

/// The form in which the names of teams, counters and objectives are compared.
std::string nameKey(std::string_view name);

}  // namespace grouser
