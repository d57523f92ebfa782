// Reads and writes sound files, through libsndfile.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "simcore/level/geometry/assets.h"

namespace grouser {

/// Reads WAV, FLAC, Ogg or MP3, and mixes it to one channel, since only that can be placed in space.
Result<std::shared_ptr<const SoundClip>> readSound(const std::string& path);

/// The bytes of a WAV file of 16-bit PCM. `samples` holds left and right in turn.
std::string encodeWav(std::span<const std::int16_t> samples, int samplesPerSecond);

}  // namespace grouser
