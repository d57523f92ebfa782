// Things that happen at one moment of a run, for rules, sound and a game to react to.
#pragma once

#include <string>
#include <vector>

#include "simcore/core/id.h"
#include "simcore/core/math.h"

namespace grouser {

/// The C header repeats these numbers, so a new kind goes at the end.
enum class EventKind {
  Spawned,
  Removed,
  Fired,      ///< `other` is the projectile.
  Hit,        ///< `other` has fired.
  Destroyed,  ///< `other` has fired.
  Exploded,   ///< The subject is a projectile, and `other` has fired it.
  Entered,    ///< The subject is a zone, and `other` has entered it.
  Left,
  Broken,  ///< `other` has broken it. A junction's sign is no entity, so its subject is null.
  Collided,
  TrackStopped,
  TurretJammed,
  Arrived,     ///< The subject is at the end of the route `other`.
  Checkpoint,  ///< The subject has passed the zone `other` in a race.
  Lap,
  Finished,
  Rule,  ///< The subject is a rule, as it is for all the kinds below.
  Message,
  Objective,
  Completed,
  Won,  ///< The subject may also be a race, or the player.
  Lost
};
inline std::vector<std::string> choiceNames(EventKind) {
  return {"spawned", "removed",  "fired",         "hit",           "destroyed", "exploded",   "entered", "left",
          "broken",  "collided", "track_stopped", "turret_jammed", "arrived",   "checkpoint", "lap",     "finished",
          "rule",    "message",  "objective",     "completed",     "won",       "lost"};
}

struct Event {
  EventKind kind = EventKind::Spawned;
  Id subject;
  Id other;
  Vec3 position{0};
  /// A collision's change of speed in m/s, a hit's damage, or the seconds of a lap or a race.
  double amount = 0;
  std::string text;  ///< Of a message, an objective or an ending. A snapshot leaves it out.
};

}  // namespace grouser
