// The events of a run by name, for the timeline and for `grouser run --json`.
#pragma once

#include <string>
#include <vector>

#include "simcore/level/fields/json_text.h"
#include "simcore/sim/state/event.h"

namespace grouser {

class Level;
class Simulation;

struct LoggedEvent {
  std::int64_t step = 0;
  EventKind kind = EventKind::Spawned;
  std::string subject;
  std::string other;
  std::string text;

  /// A few words for a person, such as "Tank entered Goal".
  std::string sentence() const;
};
using EventLog = std::vector<LoggedEvent>;

/// Appends the events of the last step, but not the comings and goings of traffic, or the knocks of loose bodies.
/// `before` is the level before that step, which still names what the step removed.
void logEvents(EventLog& log, const Simulation& simulation, const Level& before);

/// Those up to a step.
Json eventsToJson(const EventLog& log, std::int64_t lastStep);
/// Throws a Json::exception for the wrong types. An event of an unknown kind is left out.
EventLog eventsFromJson(const Json& json);

}  // namespace grouser
