#include "simcore/sim/mission/rule_system.h"

#include "simcore/level/mission/mission_level.h"

namespace grouser {
namespace {

std::optional<EventKind> eventKindOf(TriggerKind kind) {
  static const std::map<TriggerKind, EventKind> kinds{
      {TriggerKind::Entered, EventKind::Entered}, {TriggerKind::Left, EventKind::Left},
      {TriggerKind::Hit, EventKind::Hit},         {TriggerKind::Collided, EventKind::Collided},
      {TriggerKind::Broken, EventKind::Broken},   {TriggerKind::Destroyed, EventKind::Destroyed},
      {TriggerKind::Arrived, EventKind::Arrived}};
  return kinds.contains(kind) ? std::optional(kinds.at(kind)) : std::nullopt;
}

}  // namespace

void RuleSystem::note(Id id) { trackComponent<RuleSettings>(world_, state.rules, id); }

double RuleSystem::countOf(const std::string& name) const {
  const auto found = state.counters.find(counterId(name));
  return found == state.counters.end() ? 0 : found->second;
}

std::vector<CounterSnapshot> RuleSystem::counters() const {
  std::map<Id, double> all = state.counters;
  // A message may show a counter before anything has been added to it.
  for (const auto& [id, rule] : state.rules) {
    for (const RuleAction& action : world_.settingsOf<RuleSettings>(id)->actions) {
      if (action.kind == ActionKind::Count) all.try_emplace(counterId(action.counter));
    }
  }
  std::vector<CounterSnapshot> list;
  list.reserve(all.size());
  for (const auto& [id, value] : all) list.push_back({id, value});
  return list;
}

bool RuleSystem::isMeant(const auto& about, Id id) const {
  const Level& level = world_.level;
  if (about.who == Who::Anyone) return true;
  if (about.who == Who::Player) return id && id == level.settings().player;
  if (about.who == Who::Team) return !nameKey(about.team).empty() && teamOf(level, id) == nameKey(about.team);
  const Entity* at = level.entity(id);
  while (at && reserves_.originalOf(at->id) != about.subject && at->id != about.subject) at = level.entity(at->parent);
  return at != nullptr;
}

std::optional<double> RuleSystem::dueTime(const RuleSettings& settings, const Rule& rule) const {
  const RuleTrigger& when = settings.when;
  if (rule.firedAt && !settings.repeats) return {};
  std::optional<double> due;
  if (when.kind == TriggerKind::Start) due = 0;
  if (when.kind == TriggerKind::Time)
    due = settings.repeats && rule.triedAt >= 0 ? rule.triedAt + std::max(when.seconds, stepSeconds) : when.seconds;
  if (const auto other = state.rules.find(when.rule); when.kind == TriggerKind::Delay && other != state.rules.end()) {
    if (other->second.firedAt) due = *other->second.firedAt + when.seconds;
  }
  return due && *due > rule.triedAt ? due : std::nullopt;
}

int RuleSystem::timesTriggered(const RuleSettings& settings, Rule& rule, std::span<const Event> events,
                               double seconds) const {
  const RuleTrigger& when = settings.when;
  if (when.kind == TriggerKind::TeamGone) {
    const bool lives = world_.roster.living().contains(nameKey(when.team));
    return std::exchange(rule.hasSeenTeam, lives) && !lives;
  }
  if (when.kind == TriggerKind::Counter) {
    const double now = countOf(when.counter), before = std::exchange(rule.lastCount, now);
    return (before < when.value && now >= when.value) || (before > when.value && now <= when.value);
  }
  if (const std::optional<double> due = dueTime(settings, rule); due && seconds > *due - stepSeconds / 2) {
    rule.triedAt = *due;
    return 1;
  }
  const std::optional<EventKind> kind = events.empty() ? std::nullopt : eventKindOf(when.kind);
  return static_cast<int>(std::ranges::count_if(events, [&](const Event& event) {
    if (event.kind != kind) return false;
    if (kind == EventKind::Entered || kind == EventKind::Left)
      return (event.subject == when.zone || reserves_.originalOf(event.subject) == when.zone) &&
             isMeant(when, event.other);
    return isMeant(when, event.subject) || (kind == EventKind::Collided && isMeant(when, event.other));
  }));
}

bool RuleSystem::holds(const RuleCondition& condition, const StepEnd& end) const {
  const auto isMeantHere = [&](Id id) { return isMeant(condition, id); };
  // What breaks or is destroyed in this step is still in the level, but no longer in the edit.
  const auto isIntact = [&](Id id) {
    const Value value = end.edit.value(id);
    const Entity* entity = valueAs<Entity>(value);
    return entity && !health_.isDestroyed(id) && isMeantHere(id) &&
           (Roster::isMember(*entity) || entity->get<ColliderSettings>());
  };
  switch (condition.kind) {
    case ConditionKind::Counter:
      return countOf(condition.counter) >= condition.value;
    case ConditionKind::Inside:
      return std::ranges::any_of(zones_.occupantsOf(condition.zone),
                                 [&](Id id) { return isMeantHere(id) && !health_.isDestroyed(id); });
    case ConditionKind::Intact:
      return std::ranges::any_of(world_.level.entities(), [&](const auto& entry) { return isIntact(entry.first); });
    case ConditionKind::FasterThan:
      return std::ranges::any_of(world_.actors.all(), [&](const auto& actor) {
        return glm::length(actor->state.velocity) > condition.speed && isMeantHere(actor->state.id);
      });
    case ConditionKind::TeamGone:
      return !world_.roster.living().contains(nameKey(condition.team));
    case ConditionKind::TimePassed:
      return end.seconds > condition.seconds - stepSeconds / 2;
    case ConditionKind::RuleFired:
      return state.rules.contains(condition.rule) && state.rules.at(condition.rule).firedAt;
  }
  return false;
}

void RuleSystem::step(const StepEnd& end) {
  std::erase_if(state.notices, [&](const Notice& notice) { return end.seconds >= notice.until; });
  // All triggers are read before any rule acts, so that the order of the rules cannot hide one from another.
  std::vector<std::pair<Id, int>> triggered;
  for (auto& [id, rule] : state.rules) {
    if (const int times = timesTriggered(*world_.settingsOf<RuleSettings>(id), rule, end.events, end.seconds))
      triggered.emplace_back(id, times);
  }
  for (const auto& [id, times] : triggered) {
    const RuleSettings& settings = *world_.settingsOf<RuleSettings>(id);
    Rule& rule = state.rules.at(id);
    const auto isMet = [&](const RuleCondition& condition) { return holds(condition, end) != condition.negated; };
    for (int i = 0; i < times && state.status.verdict == Verdict::None; ++i) {
      if ((rule.firedAt && !settings.repeats) || !std::ranges::all_of(settings.conditions, isMet)) break;
      rule.firedAt = end.seconds;
      end.events.push_back({EventKind::Rule, id});
      for (int number = 0; number < std::ssize(settings.actions); ++number) act(id, number, end);
    }
  }
}

void RuleSystem::publish(MissionSnapshot& snapshot) const {
  MissionStatus status = state.status;
  for (const auto& [id, rule] : state.rules) {
    const RuleSettings& settings = *world_.settingsOf<RuleSettings>(id);
    const std::optional<double> due = dueTime(settings, rule);
    const auto ends = [](const RuleAction& action) {
      return action.kind == ActionKind::Win || action.kind == ActionKind::Lose;
    };
    if (due && (status.deadline == 0 || *due < status.deadline) && std::ranges::any_of(settings.actions, ends))
      status.deadline = *due;
  }
  if (!state.rules.empty() || !snapshot.racers.empty() || status.verdict != Verdict::None) snapshot.status = {status};
  snapshot.notices = state.notices;
  snapshot.counters = counters();
}

}  // namespace grouser
