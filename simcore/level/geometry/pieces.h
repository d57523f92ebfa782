#pragma once

#include <span>
#include <string>

#include "simcore/level/geometry/model.h"
#include "simcore/level/geometry/rig.h"

namespace grouser {

/// The place in the list of the smallest piece of that node whose box holds an island's, or -1. Cuts do not count.
int pieceHolding(std::span<const RigPiece> pieces, const std::string& node, const Box& island);

/// A piece of a node round a box, with a margin that is a share of its size and a name that the rig has not used.
RigPiece pieceAround(const Rig& rig, const std::string& name, const std::string& node, const Box& box, double margin);

/// The model with a node added for each of the rig's pieces, which takes its triangles from the node above it. A piece
/// that finds none is a warning.
Model splitPieces(Model model, const Rig& rig);

}  // namespace grouser
