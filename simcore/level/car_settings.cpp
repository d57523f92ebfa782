#include "simcore/level/car_settings.h"

namespace grouser {

const FieldTable& AerodynamicsSettings::fields() {
  using S = AerodynamicsSettings;
  static const FieldTable table{
      field("drag", &S::drag, "The drag coefficient, on 85% of its width times its height.").range(0, 5),
      field("downforce", &S::downforce, "The coefficient of downforce, on the same area. Below zero it lifts.")
          .range(-2, 10),
  };
  return table;
}

const FieldTable& AssistSettings::fields() {
  using S = AssistSettings;
  static const FieldTable table{
      field("abs", &S::antiLock, "Keeps the brakes from locking a wheel."),
      field("traction_control", &S::tractionControl, "Cuts the engine, and brakes a wheel, so that none spins."),
      field("stability_control", &S::stabilityControl,
            "Brakes a front wheel and cuts the engine when the tail begins to slide."),
      field("auto_hold", &S::autoHold, "Applies the brakes when it has nearly stopped with no throttle."),
      field("key_cornering", &S::keyCornering, "At speed, a steering key asks for no more than this sideways.")
          .in("m/s²")
          .range(0.1, 1000),
  };
  return table;
}

const FieldTable& CarSettings::fields() {
  using S = CarSettings;
  static const FieldTable table{
      field("class", &S::vehicleClass, "What its automatic fields follow. Auto goes by the model's shape."),
      field("preset", &S::preset, "The slow town car changes some automatic fields of the car and of its driver."),
      field("drive", &S::drive, "The axles that the engine turns. Auto is the class's or the preset's."),
      field("top_speed", &S::topSpeed, "The most it is driven to, forward.").roadSpeed().range(0.1, 150),
      field("reverse_speed", &S::reverseSpeed, "The most it is driven to, backward.").roadSpeed().range(0.1, 50),
      field("steering_angle", &S::steeringAngle, "Full lock of the front wheels.").in("°").range(1, 80),
      field("steering_smoothing", &S::steeringSmoothing, "How fast they close on the angle asked for.")
          .in("1/s")
          .range(0.1, 1000),
      field("power", &S::power, "The peak power at the wheels.").in("W").range(0, 1e7),
      field("motor_torque", &S::motorTorque, "The most at all driven wheels together. It sets first gear.")
          .in("N·m")
          .range(0, 1e7),
      field("brake_torque", &S::brakeTorque, "Of all wheels together.").in("N·m").range(0, 1e7),
      field("brake_balance", &S::brakeBalance,
            "The front wheels' share of that. Auto brakes each wheel in proportion to its load.")
          .range(0, 1),
      field("handbrake_torque", &S::handbrakeTorque, "Of the rear wheels together.").in("N·m").range(0, 1e7),
      field("downforce", &S::downforce, "Presses it down in step with its speed.").in("N per m/s").range(0, 1e5),
      field("grip", &S::grip, "Multiplies the ground's grip.").range(0, 3),
      field("left_wheel", &S::leftWheel, "A model, with its axle along X, shown in place of the left wheels.")
          .refersTo(Target::Asset),
      field("right_wheel", &S::rightWheel, "The same for the right. One alone serves both sides.")
          .refersTo(Target::Asset),
      field("engine", &S::engine, "Its torque curve and its engine braking.").folded(),
      field("transmission", &S::transmission, "Its gears and differentials.").folded(),
      field("tyres", &S::tyres, "How its grip depends on slip.").folded(),
      field("assists", &S::assists, "What helps the driver.").folded(),
      field("aerodynamics", &S::aerodynamics, "Forces that grow with the square of its speed.").folded(),
      field("body", &S::body, "Its mass and where that lies.").folded(),
      field("suspension", &S::suspension, "The springs of its wheels.").folded(),
      field("turret", &S::turret, "How a turret and a gun, if it has them, follow the aim.").folded(),
      field("hitch", &S::hitch, "How it tows, and is towed.").folded(),
  };
  return table;
}

const FieldTable& TrailerSettings::fields() {
  using S = TrailerSettings;
  static const FieldTable table{
      field("hitch", &S::hitch, "How it is towed, and tows another trailer."),
      field("brake_torque", &S::brakeTorque, "Of all wheels together. They brake with the vehicle that tows it.")
          .in("N·m")
          .range(0, 1e7),
      field("abs", &S::antiLock, "Keeps the brakes from locking a wheel."),
      field("landing_leg", &S::landingLeg, "The top of its left leg: left, up, forward. The right leg mirrors it.")
          .in("m")
          .range(-100, 100),
      field("tyres", &S::tyres, "How its grip depends on slip.").folded(),
      field("body", &S::body, "Its mass and where that lies.").folded(),
      field("suspension", &S::suspension, "The springs of its wheels.").folded(),
  };
  return table;
}

}  // namespace grouser
