#include "simcore/level/weapon_settings.h"

namespace grouser {

const FieldTable& BlastSettings::fields() {
  static const FieldTable table{
      field("radius", &BlastSettings::radius, "How far it pushes.").in("m").range(0, 200),
      field("impulse", &BlastSettings::impulse, "On a body at its centre. None gains more than 10 m/s.")
          .in("N·s")
          .range(0, 1e8),
      field("damage", &BlastSettings::damage, "To the health of what is hit. What is only near takes up to half.")
          .range(0, 1e9),
  };
  return table;
}

const FieldTable& MissileSettings::fields() {
  static const FieldTable table{
      field("speed", &MissileSettings::speed, "It keeps this all the way.").in("m/s").range(0.1, 2000),
      field("turn_rate", &MissileSettings::turnRate, "The fastest that it turns.").in("°/s").range(0, 3600),
      field("fuse", &MissileSettings::fuse, "It detonates this near to its target's box.").in("m").range(0, 100),
      field("lead", &MissileSettings::lead, "It steers for where a moving target will be."),
      field("lifetime", &MissileSettings::lifetime, "After this it detonates wherever it is.").in("s").range(0.1, 600),
      field("model", &MissileSettings::model, "Shown in place of the built-in one, with its nose toward +Z.")
          .refersTo(Target::Asset),
      field("blast", &MissileSettings::blast, "What its detonation does.").folded(),
  };
  return table;
}

const FieldTable& LauncherSettings::fields() {
  static const FieldTable table{
      field("trigger", &LauncherSettings::trigger, "It fires whenever it has a target, or on the player's key."),
      field("interval", &LauncherSettings::interval, "The least time between two missiles.").in("s").range(0.05, 3600),
      field("targeting", &LauncherSettings::targeting,
            "The Target nearest to it, the entity below, or the Target nearest to the player's aim."),
      field("target", &LauncherSettings::target, "For the chosen targeting: any entity.").refersTo(Target::Entity),
      field("muzzle", &LauncherSettings::muzzle, "Where missiles start: left, up, forward. They leave forward.")
          .in("m")
          .range(-100, 100),
      field("missile", &LauncherSettings::missile, "What it fires."),
  };
  return table;
}

const FieldTable& TargetSettings::fields() {
  static const FieldTable table{
      field("hit_points", &TargetSettings::hitPoints, "The hits that destroy it. With zero, none do.").range(0, 1e6),
      field("speed", &TargetSettings::speed, "Along its waypoints.").in("m/s").range(0, 1000),
      field("waypoints", &TargetSettings::waypoints,
            "Offsets from its place. It goes through them and back to that, again and again.")
          .in("m")
          .range(-1e5, 1e5),
  };
  return table;
}

const FieldTable& GunSettings::fields() {
  static const FieldTable table{
      field("muzzle_speed", &GunSettings::muzzleSpeed, "Of the shell, which then falls freely.")
          .in("m/s")
          .range(1, 2000),
      field("reload", &GunSettings::reload, "The least time between two shells.").in("s").range(0.05, 600),
      field("shell_mass", &GunSettings::shellMass, "With the muzzle speed, it sets the recoil.")
          .in("kg")
          .range(0, 1000),
      field("allows_for_drop", &GunSettings::allowsForDrop, "Raises the gun so that the shell falls onto the aim."),
      field("blast", &GunSettings::blast, "What a shell does where it lands.").folded(),
  };
  return table;
}

}  // namespace grouser
