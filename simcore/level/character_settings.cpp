#include "simcore/level/character_settings.h"

namespace grouser {

const FieldTable& HandSettings::fields() {
  static const FieldTable table{
      field("layer", &HandSettings::layer, "The hands reach for bodies on this layer.").refersTo(Target::Layer),
      field("ray_length", &HandSettings::rayLength, "Of the ray from each shoulder.").in("m").range(0, 100),
      field("outward", &HandSettings::outward, "How far each ray turns away from the other.").in("°").range(-45, 80),
      field("rise", &HandSettings::rise, "How far each ray points up.").in("°").range(-80, 80),
      field("offset", &HandSettings::offset,
            "From the surface to the wrist. Auto measures the hand, so that the palm touches.")
          .in("m")
          .range(0, 10),
      field("blend_rate", &HandSettings::blendRate, "How fast a hand goes to the surface, and lets go.")
          .in("1/s")
          .range(0.01, 100),
      field("push_force", &HandSettings::pushForce, "The most that it pushes with, squarely and with both hands.")
          .in("N")
          .range(0, 1e7),
  };
  return table;
}

const FieldTable& CharacterSettings::fields() {
  using Settings = CharacterSettings;
  static const FieldTable table{
      field("walk_speed", &Settings::walkSpeed, "With the throttle full.").in("m/s").range(0, 50),
      field("run_speed", &Settings::runSpeed, "The same while Run is held.").in("m/s").range(0, 50),
      field("acceleration", &Settings::acceleration, "On the ground. In the air it has a quarter.")
          .in("m/s²")
          .range(0.1, 1000),
      field("turn_rate", &Settings::turnRate, "How fast it turns to face the way it goes.").in("°/s").range(1, 10000),
      field("jump_height", &Settings::jumpHeight, "Of a jump from level ground.").in("m").range(0, 100),
      field("gravity", &Settings::gravity, "What its vertical speed gains each second.").in("m/s²").range(-100, 0),
      field("max_fall_speed", &Settings::maxFallSpeed, "It never falls faster.").in("m/s").range(0.1, 300),
      field("stick_speed", &Settings::stickSpeed, "The vertical speed with which it begins to fall from a ledge.")
          .in("m/s")
          .range(-50, 0),
      field("step_height", &Settings::stepHeight, "The highest step that it walks up.").in("m").range(0, 10),
      field("slope_limit", &Settings::slopeLimit, "It slides down anything steeper.").in("°").range(1, 80),
      field("height", &Settings::height, "Of its capsule. Auto is the model's.").in("m").range(0.1, 100),
      field("radius", &Settings::radius, "Of its capsule. Auto is 0.16 of the height.").in("m").range(0.02, 20),
      field("mass", &Settings::mass, "It presses on what it stands on with this weight.").in("kg").range(0.1, 1e5),
      field("layer", &Settings::layer, "Its collision layer.").refersTo(Target::Layer),
      field("hands", &Settings::hands, "Touching and pushing."),
  };
  return table;
}

}  // namespace grouser
