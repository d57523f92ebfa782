// The part of RuleSystem that carries out what a rule does.
#include "simcore/level/junction_settings.h"
#include "simcore/sim/mission/rule_system.h"

namespace grouser {

const RuleAction* RuleSystem::actionOf(Id rule, int number) const {
  const auto* settings = world_.settingsOf<RuleSettings>(rule);
  return settings && number < std::ssize(settings->actions) ? &settings->actions[number] : nullptr;
}

void RuleSystem::conclude(Verdict verdict, Id by, int action, const StepEnd& end) {
  if (state.status.verdict != Verdict::None || verdict == Verdict::None) return;
  state.status = {{}, verdict, end.seconds, by, action};
  const RuleAction* given = actionOf(by, action);
  end.events.push_back({.kind = verdict == Verdict::Won ? EventKind::Won : EventKind::Lost,
                        .subject = by,
                        .text = given ? withCounters(given->text, counters()) : ""});
}

void RuleSystem::giveNotice(Id rule, int number, const StepEnd& end) {
  const RuleAction& action = *actionOf(rule, number);
  const bool isMessage = action.kind == ActionKind::Message;
  // A rule that repeats renews its notice, and does not add another.
  std::erase_if(state.notices, [&](const Notice& notice) { return notice.rule == rule && notice.action == number; });
  state.notices.push_back(
      {{++state.noticesGiven}, rule, number, false, isMessage ? end.seconds + action.seconds : infinity});
  end.events.push_back({.kind = isMessage ? EventKind::Message : EventKind::Objective,
                        .subject = rule,
                        .text = withCounters(action.text, counters())});
}

void RuleSystem::completeObjectives(const std::string& text, const StepEnd& end) {
  for (Notice& notice : state.notices) {
    const RuleAction* given = actionOf(notice.rule, notice.action);
    if (notice.isDone || !given || given->kind != ActionKind::Objective) continue;
    notice.isDone = nameKey(text).empty() || nameKey(text) == nameKey(given->text);
    if (notice.isDone)
      end.events.push_back(
          {.kind = EventKind::Completed, .subject = notice.rule, .text = withCounters(given->text, counters())});
  }
}

void RuleSystem::giveOrders(const RuleAction& action, const StepEnd& end) const {
  // The subject may have been spawned by an earlier action of this step, and so be only in the edit.
  for (const Id id : reserves_.instancesOf(action.subject, end.edit)) {
    end.edit.editEntity(id, [&](Entity& entity) {
      if (!isVehicle(vehicleKind(entity))) return;
      entity.edit<OrdersSettings>() = action.orders;
      if (action.orders.task == Task::Roads) entity.edit<DriverSettings>();
    });
  }
}

void RuleSystem::act(Id rule, int number, const StepEnd& end) {
  const RuleAction& action = *actionOf(rule, number);
  switch (action.kind) {
    case ActionKind::Message:
    case ActionKind::Objective:
      return giveNotice(rule, number, end);
    case ActionKind::CompleteObjective:
      return completeObjectives(action.text, end);
    case ActionKind::Count:
      // The sum is rounded to a millionth, so that ten times 0.1 reaches 1.
      return void(state.counters[counterId(action.counter)] =
                      std::round((countOf(action.counter) + action.amount) * 1e6) / 1e6);
    case ActionKind::Spawn:
      reserves_.call(action.subject, action.place);
      return reserves_.step(end);
    case ActionKind::Remove:
      for (const Id id : reserves_.instancesOf(action.subject, end.edit)) end.edit.discard(id);
      return;
    case ActionKind::OpenGate:
    case ActionKind::CloseGate:
      return gates_.setOpen(action.gate, action.kind == ActionKind::OpenGate);
    case ActionKind::Drive:
      return giveOrders(action, end);
    case ActionKind::Signal:
      if (!world_.settingsOf<JunctionSettings>(action.junction)) return;
      return end.edit.editEntity(action.junction, [&](Entity& entity) {
        const int phase = action.light == SignalCommand::Green ? action.phase : 0;
        entity.edit<JunctionSettings>().heldPhase =
            action.light == SignalCommand::Cycle ? std::nullopt : std::optional(phase);
      });
    case ActionKind::Win:
    case ActionKind::Lose:
      return conclude(action.kind == ActionKind::Win ? Verdict::Won : Verdict::Lost, rule, number, end);
  }
}

}  // namespace grouser
