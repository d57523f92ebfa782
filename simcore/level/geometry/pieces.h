// Splits a rig's pieces out of a model's meshes, so that a part such as a wheel becomes a node of its own.
#pragma once

#include <span>
#include <string>

#include "simcore/level/geometry/model.h"
#include "simcore/level/geometry/rig.h"

namespace grouser {

/// The index of the smallest piece of `node` whose box contains the island's box, or -1. Cut pieces are ignored.
int pieceHolding(std::span<const RigPiece> pieces, const std::string& node, const Box& island);

/// Makes a piece of `node` that encloses `box`, with a name unused in the rig. `margin` is a fraction of the box's
/// size.
RigPiece pieceAround(const Rig& rig, const std::string& name, const std::string& node, const Box& box, double margin);

/// Returns the model with a node for each of the rig's pieces, holding the triangles that the piece takes from its
/// parent. A piece that matches no triangles adds a warning.
Model splitPieces(Model model, const Rig& rig);

}  // namespace grouser
