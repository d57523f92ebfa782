// Chooses a junction's traffic rules: its kind, major road, signal plan and turn weights.
#pragma once

#include <optional>

#include "simcore/level/roads/network.h"

namespace grouser {

/// A turn of less than this angle counts as going straight on.
inline constexpr double straightOn = glm::radians(35.0);

/// A road's importance, for choosing the major road. Priority counts most, then lanes, then the speed limit.
double standingOf(const RoadSettings& road);
/// Settles a junction's kind, its major arms and its signal plan, from its settings or else from its roads.
void chooseRules(const RoadNetwork& network, Junction& junction);

/// Radians that a car turns between two arms, positive to the left.
double turnAngle(const Junction& junction, int from, int to);
/// A turn's default weight among the turns from its arm. Nothing if the roads do not allow that turn.
std::optional<double> usualWeight(const RoadNetwork& network, const Junction& junction, int from, int to);
/// The user's rule for a turn, or null.
const TurnRule* findTurnRule(const Junction& junction, int from, int to);
/// A turn's weight: that of the user's TurnRule if there is one, or else the default.
std::optional<double> turnWeight(const RoadNetwork& network, const Junction& junction, int from, int to);

}  // namespace grouser
