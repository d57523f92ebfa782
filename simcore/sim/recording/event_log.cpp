#include "simcore/sim/recording/event_log.h"

#include "simcore/core/limits.h"
#include "simcore/sim/simulation.h"

namespace grouser {

std::string LoggedEvent::sentence() const {
  std::string verb = choiceName(kind);
  std::ranges::replace(verb, '_', ' ');
  if (kind == EventKind::Entered || kind == EventKind::Left) return other + ' ' + verb + ' ' + subject;
  if (kind == EventKind::Rule) return subject + " fired";
  if (kind >= EventKind::Message) return verb + ": " + (text.empty() ? subject : text);
  return subject + ": " + verb + (other.empty() ? "" : " (" + other + ')');
}

void logEvents(EventLog& log, const Simulation& simulation, const Level& before) {
  const auto nameOf = [&](Id id) {
    return (before.entity(id) ? before : simulation.level()).nameOf(Target::Entity, id);
  };
  for (const Event& event : simulation.events()) {
    const Actor* actor = event.kind == EventKind::Collided ? simulation.actor(event.subject) : nullptr;
    const bool comesOrGoes = event.kind == EventKind::Spawned || event.kind == EventKind::Removed;
    if (event.kind == EventKind::Exploded || (actor && !actor->controller) ||
        (comesOrGoes && simulation.supply().brought(event.subject)))
      continue;
    if (log.size() >= limits::loggedEvents && event.kind < EventKind::Won) continue;
    const bool isSign = event.kind == EventKind::Broken && !event.subject;
    log.push_back(
        {simulation.steps(), event.kind, isSign ? "Sign" : nameOf(event.subject), nameOf(event.other), event.text});
  }
}

Json eventsToJson(const EventLog& log, std::int64_t lastStep) {
  Json list = Json::array();
  for (const LoggedEvent& event : log) {
    if (event.step > lastStep) break;
    constexpr double places = 1e4;
    Json& item =
        list.emplace_back(Json{{"t", std::round(static_cast<double>(event.step) * stepSeconds * places) / places},
                               {"kind", choiceName(event.kind)},
                               {"subject", event.subject}});
    if (!event.other.empty()) item["other"] = event.other;
    if (!event.text.empty()) item["text"] = event.text;
  }
  return list;
}

EventLog eventsFromJson(const Json& json) {
  constexpr double latest = 1e9;
  const std::vector<std::string>& kinds = fieldType<EventKind>().choices;
  EventLog log;
  for (const Json& item : json) {
    const auto kind = std::ranges::find(kinds, item.at("kind").get<std::string>());
    if (kind == kinds.end()) continue;
    log.push_back({std::llround(std::clamp(item.at("t").get<double>(), 0.0, latest) * stepsPerSecond),
                   static_cast<EventKind>(kind - kinds.begin()), item.at("subject"), item.value("other", ""),
                   item.value("text", "")});
  }
  std::ranges::stable_sort(log, {}, &LoggedEvent::step);
  return log;
}

}  // namespace grouser
