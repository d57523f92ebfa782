#include "simcore/level/mission/rule_settings.h"

#include "simcore/core/text.h"

namespace grouser {

std::string nameKey(std::string_view name) { return lowered(trimmed(name)); }

const FieldTable& RuleTrigger::fields() {
  using S = RuleTrigger;
  static const FieldTable table{
      field("kind", &S::kind, "What sets the rule off."),
      field("zone", &S::zone, "The zone that is entered or left.")
          .refersToEntityWith("zone")
          .required()
          .onlyFor("kind", {"entered", "left"}),
      field("who", &S::who, "Who does it, or whom it happens to.")
          .onlyFor("kind", {"entered", "left", "hit", "collided", "broken", "destroyed", "arrived"}),
      field("subject", &S::subject, "An entity. A group stands for any of its members.")
          .refersTo(Target::Entity)
          .required()
          .onlyFor("who", {"subject"}),
      field("team", &S::team, "The name of a team.").required().onlyFor("who", {"team"}).onlyFor("kind", {"team_gone"}),
      field("seconds", &S::seconds, "Since the start, or for a delay, since the other rule fired.")
          .in("s")
          .range(0, 1e6)
          .onlyFor("kind", {"time", "delay"}),
      field("rule", &S::rule, "The rule that starts the delay.")
          .refersToEntityWith("rule")
          .required()
          .onlyFor("kind", {"delay"}),
      field("counter", &S::counter, "The name of a counter. Each starts at zero.")
          .required()
          .onlyFor("kind", {"counter"}),
      field("value", &S::value, "What the counter reaches or passes, from either side.").onlyFor("kind", {"counter"}),
  };
  return table;
}

const FieldTable& RuleCondition::fields() {
  using S = RuleCondition;
  static const FieldTable table{
      field("kind", &S::kind, "What must be true."),
      field("zone", &S::zone, "The zone to be inside.")
          .refersToEntityWith("zone")
          .required()
          .onlyFor("kind", {"inside"}),
      field("who", &S::who, "Whom it is about. One of them is enough.")
          .onlyFor("kind", {"inside", "intact", "faster_than"}),
      field("subject", &S::subject, "An entity. A group stands for any of its members.")
          .refersTo(Target::Entity)
          .required()
          .onlyFor("who", {"subject"}),
      field("team", &S::team, "The name of a team.").required().onlyFor("who", {"team"}).onlyFor("kind", {"team_gone"}),
      field("counter", &S::counter, "The name of a counter.").required().onlyFor("kind", {"counter"}),
      field("value", &S::value, "The least that the counter must hold.").onlyFor("kind", {"counter"}),
      field("speed", &S::speed, "The speed to be above.").roadSpeed().range(0, 1000).onlyFor("kind", {"faster_than"}),
      field("seconds", &S::seconds, "Since the start.").in("s").range(0, 1e6).onlyFor("kind", {"time_passed"}),
      field("rule", &S::rule, "A rule that must have fired.")
          .refersToEntityWith("rule")
          .required()
          .onlyFor("kind", {"rule_fired"}),
      field("not", &S::negated, "The opposite must be true."),
  };
  return table;
}

const FieldTable& RuleAction::fields() {
  using S = RuleAction;
  static const FieldTable table{
      field("kind", &S::kind, "What is done."),
      field("text", &S::text,
            "What the player reads. {score} shows the counter of that name. Completing an objective with no text "
            "completes them all.")
          .onlyFor("kind", {"message", "objective", "complete_objective", "win", "lose"}),
      field("seconds", &S::seconds, "How long the message stays.")
          .in("s")
          .range(0.1, 3600)
          .onlyFor("kind", {"message"}),
      field("marker", &S::marker, "An entity that is pointed out while the objective is open.")
          .refersTo(Target::Entity)
          .onlyFor("kind", {"objective"}),
      field("counter", &S::counter, "The name of a counter.").required().onlyFor("kind", {"count"}),
      field("amount", &S::amount, "What is added to it.").onlyFor("kind", {"count"}),
      field("subject", &S::subject, "An entity or a group. What a rule spawns is left out of the level until then.")
          .refersTo(Target::Entity)
          .required()
          .onlyFor("kind", {"spawn", "remove", "drive"}),
      field("place", &S::place, "An entity at which it appears. With none, it appears where you put it.")
          .refersTo(Target::Entity)
          .onlyFor("kind", {"spawn"}),
      field("gate", &S::gate, "The gate to move.")
          .refersToEntityWith("gate")
          .required()
          .onlyFor("kind", {"open_gate", "close_gate"}),
      field("orders", &S::orders, "The subject's new orders.").onlyFor("kind", {"drive"}),
      field("junction", &S::junction, "A junction with lights.")
          .refersToEntityWith("junction")
          .required()
          .onlyFor("kind", {"signal"}),
      field("light", &S::light, "Holds every light red, holds one phase green, or lets the cycle run again.")
          .onlyFor("kind", {"signal"}),
      field("phase", &S::phase, "The phase to hold, counted from 1.").range(1, 100).onlyFor("light", {"green"}),
  };
  return table;
}

const FieldTable& RuleSettings::fields() {
  static const FieldTable table{
      field("when", &RuleSettings::when, "What sets it off."),
      field("if", &RuleSettings::conditions, "All of these must hold at that moment."),
      field("do", &RuleSettings::actions, "What it does, in order."),
      field("repeats", &RuleSettings::repeats, "It fires each time, and not only once. A time then is an interval."),
  };
  return table;
}

}  // namespace grouser
