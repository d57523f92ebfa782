#include "editor/document/rule_text.h"

#include "simcore/core/text.h"

namespace grouser {
namespace {

class RuleWriter {
 public:
  explicit RuleWriter(const Level& level) : level_(level) {}

  std::string describe(const RuleTrigger& when) const {
    switch (when.kind) {
      case TriggerKind::Start:
        return "the level starts";
      case TriggerKind::Time:
        return formatNumber(when.seconds) + " s have passed";
      case TriggerKind::Delay:
        return formatNumber(when.seconds) + " s have passed since " + name(when.rule);
      case TriggerKind::Entered:
        return who(when) + " enters " + name(when.zone);
      case TriggerKind::Left:
        return who(when) + " leaves " + name(when.zone);
      case TriggerKind::Collided:
        return who(when) + " collides";
      case TriggerKind::Arrived:
        return who(when) + " arrives";
      case TriggerKind::TeamGone:
        return "the team " + when.team + " is gone";
      case TriggerKind::Counter:
        return when.counter + " reaches " + formatNumber(when.value);
      default:
        return who(when) + " is " + choiceName(when.kind);
    }
  }

  std::string describe(const RuleCondition& test) const {
    const std::string negation = test.negated ? " not " : " ";
    switch (test.kind) {
      case ConditionKind::Counter:
        return test.counter + (test.negated ? " is below " : " is at least ") + formatNumber(test.value);
      case ConditionKind::Inside:
        return who(test) + " is" + negation + "in " + name(test.zone);
      case ConditionKind::Intact:
        return who(test) + " is" + negation + "intact";
      case ConditionKind::FasterThan:
        return who(test) + " is" + negation + "faster than " + formatSpeed(test.speed, level_.settings().speedUnit);
      case ConditionKind::TeamGone:
        return "the team " + test.team + " is" + negation + "gone";
      case ConditionKind::TimePassed:
        return formatNumber(test.seconds) + " s have" + negation + "passed";
      default:
        return name(test.rule) + " has" + negation + "fired";
    }
  }

  std::string describe(const RuleAction& action) const {
    switch (action.kind) {
      case ActionKind::Message:
        return "show " + inQuotes(action.text);
      case ActionKind::Objective:
        return "set the objective " + inQuotes(action.text);
      case ActionKind::CompleteObjective:
        return "complete " + (action.text.empty() ? "all objectives" : inQuotes(action.text));
      case ActionKind::Count:
        return "add " + formatNumber(action.amount) + " to " + action.counter;
      case ActionKind::Spawn:
      case ActionKind::Remove:
        return choiceName(action.kind) + ' ' + name(action.subject);
      case ActionKind::OpenGate:
        return "open " + name(action.gate);
      case ActionKind::CloseGate:
        return "close " + name(action.gate);
      case ActionKind::Drive:
        return "give " + name(action.subject) + " the task " + choiceName(action.orders.task);
      case ActionKind::Signal:
        return "set " + name(action.junction) + " to " + choiceName(action.light);
      default:
        return choiceName(action.kind);
    }
  }

  template <class Part>
  std::string list(const std::vector<Part>& parts, const char* separator) const {
    std::vector<std::string> texts;
    texts.reserve(parts.size());
    for (const Part& part : parts) texts.push_back(describe(part));
    return texts.empty() ? "nothing" : joined(texts, separator);
  }

 private:
  std::string name(Id id) const { return level_.entity(id) ? level_.entity(id)->name : "?"; }
  template <class About>
  std::string who(const About& about) const {
    if (about.who == Who::Player) return "the player";
    return about.who == Who::Anyone ? "anyone" : about.who == Who::Team ? "one of " + about.team : name(about.subject);
  }

  const Level& level_;
};

}  // namespace

std::string describeRule(const Level& level, const RuleSettings& rule) {
  const RuleWriter writer(level);
  return (rule.repeats ? "Whenever " : "When ") + writer.describe(rule.when) +
         (rule.conditions.empty() ? "" : "\nIf " + writer.list(rule.conditions, " and ")) +
         "\nDo: " + writer.list(rule.actions, ", ");
}

}  // namespace grouser
