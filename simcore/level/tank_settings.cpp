#include "simcore/level/tank_settings.h"

namespace grouser {

const FieldTable& RealisticSettings::fields() {
  using S = RealisticSettings;
  static const FieldTable table{
      field("power", &S::power, "The engine's rated power. One horsepower is 745.7 W.").in("W").range(0, 1e7),
      field("efficiency", &S::efficiency, "The share of that power which reaches the sprockets.").range(0.05, 1),
      field("torque_curve", &S::torqueCurve, "Only its shape counts: it is scaled to the rated power."),
      field("response", &S::response, "How long the engine takes to reach full torque.").in("s").range(0, 10),
      field("gears", &S::gears, "Spread from one that can pull the tank's weight to the fastest that the power allows.")
          .range(1, 16),
      field("braking", &S::braking, "What the brakes can do, given the grip.").in("m/s²").range(0, 50),
      field("cornering", &S::cornering, "At speed, steering asks for no more than this sideways.")
          .in("m/s²")
          .range(0.1, 50),
      field("rolling_resistance", &S::rollingResistance, "The tracks' own drag over the weight. The ground adds more.")
          .range(0, 1),
      field("speed_resistance", &S::speedResistance, "How that drag grows with speed.").in("s/m").range(0, 0.1),
      field("transmission", &S::transmission, "What lies between the engine and the steering.").folded(),
  };
  return table;
}

const FieldTable& ArcadeSettings::fields() {
  using S = ArcadeSettings;
  static const FieldTable table{
      field("drive_torque", &S::driveTorque, "On each road wheel, at full throttle.").in("N·m").range(0, 1e7),
      field("pivot", &S::pivot, "The torque when steering alone, in drive torques.").range(0, 20),
      field("pivot_brake", &S::pivotBrake, "The brake when steering alone, in drive torques.").range(0, 20),
      field("full_brake", &S::fullBrake, "The brake with no input, in drive torques.").range(0, 20),
      field("turning_brake", &S::turningBrake, "The inner side's brake in a full moving turn, in drive torques.")
          .range(0, 20),
      field("turn_multiplier", &S::turnMultiplier, "The torque in a moving turn, in drive torques.").range(0, 20),
      field("throttle_in_turns", &S::throttleInTurns, "How much of the throttle still drives in a full turn.")
          .range(0, 1),
      field("forward_grip", &S::forwardGrip, "Multiplies the grip along the tracks.").range(0, 50),
      field("side_grip", &S::sideGrip, "Multiplies the grip across the tracks, before steering lowers it.")
          .range(0, 50),
      field("standing_floor", &S::standingFloor, "The share of side grip that is left in a pivot.").range(0, 1),
      field("moving_floor", &S::movingFloor, "The share of side grip that is left in a moving turn.").range(0, 1),
      field("key_ramp", &S::keyRamp, "How fast keys move the throttle and the steering.").in("1/s").range(0.1, 100),
  };
  return table;
}

const FieldTable& TrackSettings::fields() {
  using S = TrackSettings;
  static const FieldTable table{
      field("style", &S::style, "The model's own belt, or links laid round the wheels. Auto follows the rig."),
      field("scroll_u", &S::scrollU, "Belt: its texture's repeats along U, for each metre of the model.")
          .in("1/m")
          .range(-1000, 1000),
      field("scroll_v", &S::scrollV, "Belt: the same along V.").in("1/m").range(-1000, 1000),
      field("link_model", &S::linkModel, "Links: a model of one link, lying flat and facing forward.")
          .refersTo(Target::Asset),
      field("link_node", &S::linkNode, "Links: the name of the node that is the link, in that model or in the tank's."),
      field("link_pitch", &S::linkPitch, "Links: from one to the next, on the unscaled tank.").in("m").range(0.005, 5),
      field("sag", &S::sag, "Links: how far the top run hangs, as a share of each span.").range(0, 0.3),
  };
  return table;
}

const FieldTable& TankSettings::fields() {
  using S = TankSettings;
  static const FieldTable table{
      field("preset", &S::preset, "Where the mass, power, speeds and turn rate come from while they are auto."),
      field("handling", &S::handling, "Which of the two sections below drives it."),
      field("top_speed", &S::topSpeed, "The most it is driven to. It gets there only with enough power.")
          .roadSpeed()
          .range(0.1, 50),
      field("reverse_speed", &S::reverseSpeed, "The same, backward.").roadSpeed().range(0.1, 50),
      field("turn_rate", &S::turnRate, "The turn that full steering asks for.").in("°/s").range(1, 360),
      field("grip", &S::grip, "Multiplies the ground's grip.").range(0, 3),
      field("wall_grip", &S::wallGrip, "The share of that which is left on a sheer face. More climbs higher steps.")
          .range(0, 1),
      field("body", &S::body, "Its mass and where that lies."),
      field("suspension", &S::suspension, "The springs of its road wheels."),
      field("realistic", &S::realistic, "Engine, gearbox and differential steering, on true friction."),
      field("arcade", &S::arcade, "Torques straight from the two input axes.").folded(),
      field("turret", &S::turret, "How the turret and the gun follow the aim.").folded(),
      field("gun", &TankSettings::gun, "What the fire key does.").folded(),
      field("track", &S::track, "How the tracks are drawn."),
      field("hitch", &S::hitch, "How it tows, and is towed.").folded(),
  };
  return table;
}

}  // namespace grouser
