// What there is to hear in one step: the listener, the loops that are running, and the sounds that begin.
#pragma once

#include <vector>

#include "simcore/level/sound_settings.h"
#include "simcore/sim/state/snapshot.h"

namespace grouser {

struct Voice {
  SoundKind kind = SoundKind::Engine;
  Id source;  ///< The entity that makes it. With the kind, it names a loop from step to step.
  Vec3 position{0};
  Vec3 velocity{0};
  double gain = 1;
  /// Multiplies the rate at which the sound was recorded. For an engine, it is the revs in rpm.
  double pitch = 1;
  double load = 0;  ///< Of an engine, from 0 to 1.
  /// It has its full gain within this many metres, and beyond them falls as the inverse of the distance.
  double reach = 10;

  double loudnessAt(const Vec3& place) const { return gain * reach / std::max(glm::distance(place, position), reach); }
};

struct SoundScene {
  Camera listener;
  Vec3 listenerVelocity{0};
  std::vector<Voice> loops;  ///< Only the loudest, with the loudest first.
  std::vector<Voice> shots;  ///< Sounds that play once.

  static constexpr std::size_t mostLoops = 20;
};

/// The listener is the snapshot's camera. In a level with no player, it is `otherwise`.
SoundScene soundsOf(const Snapshot& snapshot, const Camera& otherwise);

}  // namespace grouser
