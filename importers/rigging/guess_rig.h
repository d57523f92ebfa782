// The entry point of automatic rigging: guesses which parts of a model are its wheels, tracks, turret and so on.
#pragma once

#include <optional>
#include <string>

#include "simcore/level/geometry/model.h"
#include "simcore/level/geometry/rig.h"

namespace grouser {

struct GuessOptions {
  std::string name;  ///< Of the model's file, without its folder and its extension.
  /// The field of the rig for which the second-best answer is taken: "up", "kind", "turret" or "forward".
  std::string overruled;
  std::optional<Vec3> wheelAt;  ///< A point on a wheel, in the imported model, that the user has clicked.
};

/// Finds what kind of thing a model is and which of its parts do what. docs/rigging.md has the method.
Rig guessRig(const Model& model, const GuessOptions& options = {});

/// The rig of the parts that `tractor` lists as its trailer.
Rig guessTrailerRig(const Model& model, const Rig& tractor);

}  // namespace grouser
