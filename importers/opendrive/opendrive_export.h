// Describes a level's road network as OpenDRIVE.
#pragma once

#include "importers/opendrive/xodr.h"
#include "simcore/level/roads/network.h"

namespace grouser {

/// How the two directions of a road are written.
enum class OpenDriveLayout {
  /// In one road, whose rule says which side traffic keeps to.
  TwoWay,
  /// Each as a one-way road whose lanes are to the right of its reference line. The lanes lie and lead as before, so a
  /// program that ignores the left-hand rule still drives them correctly.
  OneWay,
};

/// Each stretch becomes a road, and each connector a connecting road with one lane.
xodr::Document describeAsOpenDrive(const Level& level, const RoadNetwork& network,
                                   OpenDriveLayout layout = OpenDriveLayout::TwoWay);

}  // namespace grouser
