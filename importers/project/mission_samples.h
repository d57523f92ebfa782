// The parts that missions are made from, and the samples that show them.
#pragma once

#include "importers/project/sample_builder.h"

namespace grouser {

inline constexpr Colour enemyTint = rgb(0xff9c8c);
/// In seconds. At the gun's usual rate, a sample enemy would leave the player no time to answer.
inline constexpr double enemyReload = 4;

Entity makeFence(const std::string& name);
Entity makePole(const std::string& name);
Entity makeGate(const std::string& name);

/// Gives an entity a team, health, armour if it is a tank, and a gunner if it is armed. It keeps those that it has,
/// except its team.
void arm(Entity& entity, const std::string& team);
/// Arms an entity as the player's enemy or ally, and gives the player a team and health if it has none.
void enlist(EditBuilder& edit, Id id, bool asEnemy);

Result<Project> makeCheckpoint();
Result<Project> makeDuel();
Result<Project> makeRaceSample();
/// Adds the showcase's mission, which waits until the player drives to the pond.
void addShowcaseMission(SampleBuilder& sample);

}  // namespace grouser
