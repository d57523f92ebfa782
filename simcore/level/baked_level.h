// A baked level: one file that holds all that a run needs. Reading it needs no model file, no Qt, no Assimp and no
// child process. docs/project-format.md describes the format.
#pragma once

#include <string>
#include <string_view>

#include "simcore/level/model_library.h"

namespace grouser {

/// What the file begins with.
inline constexpr std::string_view bakedMagic = "GRBAKED\n";

/// What a Simulation is made from. The models have nothing to draw.
struct BakedLevel {
  Level level;
  ModelLibrary models;
};

/// A run of the result is the same as a run of `level`, bit for bit.
std::string bakeLevel(const Level& level, const ModelLibrary& models);
Result<BakedLevel> readBakedLevel(std::string_view bytes);

}  // namespace grouser
