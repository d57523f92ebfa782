// Things that happen at one moment of a run, for a game to react to.
#pragma once

#include "simcore/core/id.h"
#include "simcore/core/math.h"

namespace grouser {

enum class EventKind {
  Spawned,
  Removed,
  Fired,  ///< `other` is the projectile.
  Hit,    ///< `other` has fired.
  Destroyed,
  Exploded  ///< The subject is a projectile, and `other` has fired it.
};

struct Event {
  EventKind kind = EventKind::Spawned;
  Id subject;
  Id other;
  Vec3 position{0};
};

}  // namespace grouser
