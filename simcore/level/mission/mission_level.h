// Questions about a level's mission that the simulation, the view and the editor all ask.
#pragma once

#include <string>
#include <vector>

#include "simcore/level/level.h"

namespace grouser {

/// The `nameKey` of an entity's team, or of its nearest ancestor's. It is empty for a neutral entity.
std::string teamOf(const Level& level, Id id);
inline bool areEnemies(const std::string& team, const std::string& other) {
  return !team.empty() && !other.empty() && team != other;
}

/// Whether an entity is `top` or lies below it.
bool isWithin(const Level& level, Id id, Id top);

/// Whether a rule can hold an entity back and bring it in later. The player and the roads must be there from the start.
bool canBeSpawned(const Level& level, Id id);

/// The points of a route in the world. Any other entity is a route of one point.
std::vector<Vec3> routePoints(const Level& level, Id id);
/// The middle of a zone's outline, or any other entity's place.
Vec3 middleOf(const Level& level, Id id);

/// A copy without rules, races, gunners and orders, in which every entity is present and stays where it is.
Level withoutMission(Level level);

}  // namespace grouser
