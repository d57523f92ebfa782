// The built-in sounds, which are made from sine waves and filtered noise.
#pragma once

#include <memory>

#include "simcore/level/geometry/assets.h"
#include "simcore/level/sound_settings.h"

namespace grouser {

/// The revs of the built-in engine's loop. It has four cylinders, so it fires twice in each turn: at 60 Hz.
inline constexpr double builtInEngineRpm = 1800;

/// Only an engine differs `underLoad`. Each sound is made when it is first asked for.
std::shared_ptr<const SoundClip> builtInSound(SoundKind kind, bool underLoad);

}  // namespace grouser
