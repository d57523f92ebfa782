// Moves gates between closed and open.
#pragma once

#include "simcore/level/mission/course_settings.h"
#include "simcore/sim/mission/mission_world.h"

namespace grouser {

/// How a gate has moved from where it was placed, in the world. `openness` runs from 0 to 1.
Transform gateMotion(const GateSettings& gate, const Appearance& look, double openness);

class GateSystem {
 public:
  struct Gate {
    double openness = 0;
    bool opens = false;
  };
  using State = std::map<Id, Gate>;

  explicit GateSystem(const MissionWorld& world) : world_(world) {}

  void note(Id id);
  void setOpen(Id id, bool opens);
  /// Moves the gates by one step.
  void advance();
  /// Puts the bodies of all gates where the state has them.
  void placeAll();
  void addKinematics(std::vector<BodyState>& bodies) const;

  State state;

 private:
  /// The poses of a gate and of those of its children that show something and do not move by themselves.
  std::vector<BodyState> partsOf(Id id, double openness) const;
  void place(Id id, double before);

  const MissionWorld& world_;
};

}  // namespace grouser
