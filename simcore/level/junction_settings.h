// The junction component: right of way, signs, signal phases and turn weights.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simcore/level/geometry/rig.h"
#include "simcore/level/road_settings.h"

namespace grouser {

enum class JunctionKind { Auto, Priority, Stop, Roundabout, Lights };
inline std::vector<std::string> choiceNames(JunctionKind) {
  return {"auto", "priority", "stop", "roundabout", "lights"};
}

/// One of the roads out of a junction. A road that passes through has two.
struct ArmName : Record {
  Id road;
  RoadEnd toward = RoadEnd::End;

  bool operator==(const ArmName& other) const { return road == other.road && toward == other.toward; }
  static const FieldTable& fields();
};

struct TurnRule : Record {
  ArmName from;
  ArmName to;
  double weight = 1;
  std::vector<int> lanes;  ///< Counted from 1 at the kerb, with any turn lane among them. Empty is automatic.

  static const FieldTable& fields();
};

/// An extra lane before a junction, for the cars that turn to one side.
struct TurnLane : Record {
  ArmName arm;
  Side side = Side::Left;
  double length = 45;

  static const FieldTable& fields();
};

struct SignalPhase : Record {
  double green = 20;
  std::vector<ArmName> arms;

  static const FieldTable& fields();
};

/// The user's settings for a junction. The junction itself is derived from the roads.
struct JunctionSettings : Record {
  JunctionKind kind = JunctionKind::Auto;
  double radius = 12;
  int ringLanes = 1;
  double cornerRadius = usualCornerRadius;
  std::optional<double> rampLane;
  std::optional<double> amber;
  double allRed = 1.5;
  double offset = 0;
  std::vector<SignalPhase> phases;
  std::vector<TurnRule> turns;
  std::vector<TurnLane> turnLanes;
  std::vector<Id> roads;
  std::vector<ArmName> stopSigns;
  std::vector<ArmName> giveWaySigns;
  std::optional<int> heldPhase;

  static constexpr double usualCornerRadius = 9.5;
  static const FieldTable& fields();
};

}  // namespace grouser
