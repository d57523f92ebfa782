#include "simcore/level/vehicle_settings.h"

namespace grouser {

const FieldTable& BodySettings::fields() {
  static const FieldTable table{
      field("mass", &BodySettings::mass, "The whole vehicle's mass.").in("kg").range(0.1, 1e6),
      field("centre_of_mass", &BodySettings::centreOfMass, "From the ground amid the road wheels: left, up, forward.")
          .in("m")
          .range(-20, 20),
      field("layer", &BodySettings::layer, "Its collision layer.").refersTo(Target::Layer),
  };
  return table;
}

const FieldTable& AxleSuspension::fields() {
  static const FieldTable table{
      field("axle", &AxleSuspension::axle, "Which road wheel of each side, counting from 1 at the front.").range(1, 64),
      field("travel", &AxleSuspension::travel, "Its own travel.").in("m").range(0, 2),
      field("spring", &AxleSuspension::spring, "Its own stiffness.").in("N/m").range(1, 1e8),
      field("damper", &AxleSuspension::damper, "Its own damping.").in("N·s/m").range(0, 1e7),
  };
  return table;
}

const FieldTable& SuspensionSettings::fields() {
  static const FieldTable table{
      field("travel", &SuspensionSettings::travel, "How far a wheel rises from its modelled place to the bump stop.")
          .in("m")
          .range(0, 2),
      field("droop", &SuspensionSettings::droop, "How far it hangs below that place in the air.")
          .in("m")
          .range(0.001, 2),
      field("spring", &SuspensionSettings::spring, "Each wheel's stiffness. Auto holds the vehicle as it is modelled.")
          .in("N/m")
          .range(1, 1e8),
      field("damper", &SuspensionSettings::damper, "Each wheel's damping.").in("N·s/m").range(0, 1e7),
      field("axles", &SuspensionSettings::axles, "Wheels that differ from the rest.").folded(),
  };
  return table;
}

const FieldTable& CarSettings::fields() {
  static const FieldTable table{
      field("body", &CarSettings::body, "Its mass and where that lies."),
      field("suspension", &CarSettings::suspension, "The springs of its wheels."),
      field("power", &CarSettings::power, "The power at the wheels.").in("W").range(0, 1e7),
      field("top_speed", &CarSettings::topSpeed, "The most it is driven to, forward.").in("m/s").range(0.1, 150),
      field("reverse_speed", &CarSettings::reverseSpeed, "The most it is driven to, backward.")
          .in("m/s")
          .range(0.1, 50),
      field("steering_angle", &CarSettings::steeringAngle, "Full lock of the front wheels.").in("°").range(1, 80),
      field("steering_rate", &CarSettings::steeringRate, "How fast they turn.").in("°/s").range(1, 2000),
      field("braking", &CarSettings::braking, "What the brakes can do, given the grip.").in("m/s²").range(0, 50),
      field("grip", &CarSettings::grip, "Multiplies the ground's grip.").range(0, 3),
  };
  return table;
}

}  // namespace grouser
