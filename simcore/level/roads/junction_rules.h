#pragma once

#include <optional>

#include "simcore/level/roads/network.h"

namespace grouser {

/// Settles a junction's kind, its major arms and its signal plan, from its settings or else from its roads.
void chooseRules(const RoadNetwork& network, Junction& junction);

/// Radians that a car turns between two arms, positive to the left.
double turnAngle(const Junction& junction, int from, int to);
/// A turn's share of the cars on its arm, if no rule names it. Nothing where the roads have no such turn.
std::optional<double> usualWeight(const RoadNetwork& network, const Junction& junction, int from, int to);
/// With the junction's rules applied.
std::optional<double> turnWeight(const RoadNetwork& network, const Junction& junction, int from, int to);

}  // namespace grouser
