// The user's own sound files, which replace the synthesized sounds of a level or of one model.
#pragma once

#include <array>
#include <string>

#include "simcore/level/fields/fields.h"

namespace grouser {

enum class SoundKind { Engine, Tracks, Tyres, Fire, Impact, Breaking, Gun, Launch, Blast };

struct SoundFiles : Record {
  std::string engine, tracks, tyres, fire, impact, breaking, gun, launch, blast;
  double engineRpm = 1800;

  /// The path for a kind of sound. It is empty if the user has given none.
  const std::string& of(SoundKind kind) const {
    return *std::array{
        &engine, &tracks, &tyres, &fire, &impact, &breaking, &gun, &launch, &blast}[static_cast<std::size_t>(kind)];
  }

  static const FieldTable& fields();
};

}  // namespace grouser
