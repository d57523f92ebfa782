#include "simcore/level/tank_settings.h"

namespace grouser {

const FieldTable& TankSettings::fields() {
  static const FieldTable table{
      field("body", &TankSettings::body, "Its mass and where that lies."),
      field("suspension", &TankSettings::suspension, "The springs of its road wheels."),
      field("power", &TankSettings::power, "The engine's rated power.").in("W").range(0, 1e7),
      field("top_speed", &TankSettings::topSpeed, "The most it is driven to, forward.").in("m/s").range(0.1, 50),
      field("reverse_speed", &TankSettings::reverseSpeed, "The most it is driven to, backward.")
          .in("m/s")
          .range(0.1, 50),
      field("turn_rate", &TankSettings::turnRate, "The turn that full steering asks for.").in("°/s").range(1, 360),
      field("grip", &TankSettings::grip, "Multiplies the ground's grip.").range(0, 3),
  };
  return table;
}

}  // namespace grouser
