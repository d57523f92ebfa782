// Places the solid things that stand at junctions: the posts of signs and signals, and the islands of roundabouts.
#pragma once

#include <vector>

#include "simcore/level/roads/paving.h"

namespace grouser {

/// Gives a junction's paving its posts and its island. `land` must hold all the asphalt nearby.
void addFurniture(Paving& paving, const RoadNetwork& network, const Junction& junction, const Land& land);

/// Whether the cars of an arm meet a line at which they may have to wait, with a sign or a signal beside it.
bool hasStopLine(const Junction& junction, const Arm& arm);

/// The solid of every post, in its own frame. It is as thick as a signal's pole, and ends below any sign's top.
inline constexpr Box postSolid{{-0.06, -0.5, -0.06}, {0.06, 2.6, 0.06}};

/// The faces of a paving's bridge and island, which are solid but are not the road's surface.
std::vector<Face> solidFacesOf(const Paving& paving);
std::vector<Face> facesOf(const SignPost& post);

}  // namespace grouser
