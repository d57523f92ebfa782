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

const FieldTable& TurretSettings::fields() {
  using S = TurretSettings;
  static const FieldTable table{
      field("traverse_rate", &S::traverseRate, "How fast the turret turns.").in("°/s").range(0, 1000),
      field("traverse_limit", &S::traverseLimit, "How far it turns each way. At 180 it goes all round.")
          .in("°")
          .range(0, 180),
      field("elevation_rate", &S::elevationRate, "How fast the gun moves.").in("°/s").range(0, 1000),
      field("elevation_limit", &S::elevationLimit, "How far the gun rises.").in("°").range(0, 90),
      field("depression_limit", &S::depressionLimit, "How far it dips.").in("°").range(0, 90),
  };
  return table;
}

const FieldTable& CarSettings::fields() {
  static const FieldTable table{
      field("preset", &CarSettings::preset, "What the automatic fields of the car and of its driver follow."),
      field("drive", &CarSettings::drive, "The axles that the motor turns. Auto is all, or the preset's."),
      field("top_speed", &CarSettings::topSpeed, "The most it is driven to, forward.").roadSpeed().range(0.1, 150),
      field("reverse_speed", &CarSettings::reverseSpeed, "The most it is driven to, backward.")
          .roadSpeed()
          .range(0.1, 50),
      field("steering_angle", &CarSettings::steeringAngle, "Full lock of the front wheels.").in("°").range(1, 80),
      field("steering_smoothing", &CarSettings::steeringSmoothing, "How fast they close on the angle asked for.")
          .in("1/s")
          .range(0.1, 1000),
      field("power", &CarSettings::power, "The power at the wheels.").in("W").range(0, 1e7),
      field("motor_torque", &CarSettings::motorTorque, "The most at all driven wheels together.")
          .in("N·m")
          .range(0, 1e7),
      field("brake_torque", &CarSettings::brakeTorque, "Of all wheels together.").in("N·m").range(0, 1e7),
      field("handbrake_torque", &CarSettings::handbrakeTorque, "Of the rear wheels together.").in("N·m").range(0, 1e7),
      field("downforce", &CarSettings::downforce, "Presses it down in step with its speed.")
          .in("N per m/s")
          .range(0, 1e5),
      field("grip", &CarSettings::grip, "Multiplies the ground's grip.").range(0, 3),
      field("left_wheel", &CarSettings::leftWheel, "A model, with its axle along X, shown in place of the left wheels.")
          .refersTo(Target::Asset),
      field("right_wheel", &CarSettings::rightWheel, "The same for the right. One alone serves both sides.")
          .refersTo(Target::Asset),
      field("body", &CarSettings::body, "Its mass and where that lies.").folded(),
      field("suspension", &CarSettings::suspension, "The springs of its wheels.").folded(),
      field("turret", &CarSettings::turret, "How a turret and a gun, if it has them, follow the aim.").folded(),
  };
  return table;
}

}  // namespace grouser
