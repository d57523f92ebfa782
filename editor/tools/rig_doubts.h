// Finds the question about a guessed rig that the user should settle, and the two rigs that would answer it.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "simcore/level/geometry/model.h"
#include "simcore/level/geometry/rig.h"

namespace grouser {

struct RigDoubt {
  std::string what;  ///< The field of the rig: "up", "kind", "turret" or "forward".
  /// The present rig and its rival. In both, that field no longer counts as a guess.
  std::array<Rig, 2> answers;
};

/// Whether one of the guesses that `findDoubt` asks about was close. This is quick.
bool hasDoubt(const Rig& rig);

/// `name` is that of the model's file, as in `GuessOptions`. This guesses again, so it is slow on a large model.
std::optional<RigDoubt> findDoubt(const Model& model, const Rig& rig, const std::string& name);

}  // namespace grouser
