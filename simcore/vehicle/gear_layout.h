// The running gear's geometry, worked out once from a description into the form that a step reads.
#pragma once

#include <vector>

#include "simcore/vehicle/vehicle_spec.h"
#include "simcore/vehicle/wheel_geometry.h"

namespace grouser {

/// What never changes of a vehicle, and what all vehicles of one description share. Places are from the centre of mass.
struct GearLayout {
  explicit GearLayout(VehicleSpec vehicle);

  /// Wheels that meet the ground in one plane, such as one side of a car, or a track.
  struct Row {
    float x, width;
  };
  /// A sprung wheel. `stroke` is its droop and its travel together, and `lowest` is its hub at full droop, as (z, y).
  struct Station {
    int shaft;
    float x, radius, droop, stroke, spring, damper;
    Vec2f lowest;
    float overtravel, restLoad, creepSpeed, antiRoll;
    int partner;
    bool isLandingLeg;
    bool hasTyre;
    float peakGrip, slipRatio, slipAngle, slidingGrip, loadSensitivity, relaxationLength;
  };
  /// What has no spring left: a wheel or a run of track at the end of its overtravel, or an end wheel.
  struct RigidPart {
    int row;
    int wheel;  ///< The sprung wheel whose shaft and steering it shares.
    Circle circle;
    std::optional<Span> span;  ///< If set, the part is this run of track, and the circle only gives its thickness.
    float lowest;              ///< Its lowest Y, less the margin within which it counts as touching.
  };
  struct Group {
    int row;
    int firstWheel;
    WheelOutlines outlines;
  };

  /// Whether the two give the solver the same constraints, each on the same shaft.
  bool isAlike(const GearLayout& other) const;

  VehicleSpec spec;
  Box reach;  ///< All that the wheels can occupy, from full droop to the end of their overtravel.
  Box hull;   ///< The description's bounds.
  std::vector<Row> rows;
  std::vector<Station> stations;  ///< One for each wheel.
  std::vector<RigidPart> rigidParts;
  std::vector<Group> groups;
  Vec2f rowSpread{std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest()};  ///< Least and most X.
  bool hasAntiRoll = false;
  float lowestRigid = std::numeric_limits<float>::max();

 private:
  Station stationOf(const WheelSpec& wheel, double x, const Circle& lowest) const;
  void addRow(std::span<const WheelSpec> wheels, const TrackSpec* track);
};

}  // namespace grouser
