// Writes strands into a level as roads, linked where the file has a junction.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "importers/opendrive/strands.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/junction_settings.h"

namespace grouser::xodr {

/// Where the strands went. The ends of roads are named by their road and `toward`.
struct PlacedStrands {
  std::map<Id, std::array<StrandEnd, 2>> ports;  ///< Of each road, by End.
  std::map<int, ArmName> leaving;                ///< By port.
  std::map<int, ArmName> entering;
};

/// The centre of a roundabout or a turning place that Grouser exported, in the level's axes.
std::optional<Vec3> ringCentreOf(const Junction& junction);

/// Adds a road under `group` for each strand, with the strand's points moved by `shift`. Each road ends where the
/// file's does, and has a RoadLink for each turn, so a junction keeps its size.
PlacedStrands addStrandRoads(EditBuilder& edit, const Document& document, const StrandNetwork& network,
                             const Vec3& shift, Id group);

/// Lets cars drive from one road's end to another's. A weight of zero only makes the two ends part of one junction.
void linkEnds(EditBuilder& edit, const ArmName& from, const ArmName& to, double weight);

}  // namespace grouser::xodr
