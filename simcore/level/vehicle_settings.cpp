#include "simcore/level/vehicle_settings.h"

namespace grouser {

const FieldTable& BodySettings::fields() {
  static const FieldTable table{
      field("mass", &BodySettings::mass, "The whole vehicle's mass.").in("kg").range(0.1, 1e6),
      field("centre_of_mass", &BodySettings::centreOfMass, "From the ground amid the road wheels: left, up, forward.")
          .in("m")
          .range(-20, 20),
      field("inertia", &BodySettings::inertia, "About the centre of mass: in pitch, yaw and roll.")
          .in("kg·m²")
          .range(1e-6, 1e9),
      field("layer", &BodySettings::layer, "Its collision layer.").refersTo(Target::Layer),
      field("wading", &BodySettings::wading, "Whether it wades, floats or drowns.").folded(),
      field("lights", &BodySettings::lights, "It has brake lights, and headlights at night."),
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
      field("collides", &S::collides, "Whether the turret and the gun are solid."),
  };
  return table;
}

const FieldTable& WheeledSuspensionSettings::fields() {
  using S = WheeledSuspensionSettings;
  static const FieldTable table = [] {
    FieldTable all = SuspensionSettings::fields();
    all.insert(all.end(),
               {
                   field("front_anti_roll", &S::frontAntiRoll,
                         "The front anti-roll bar's stiffness, as a multiple of a wheel's spring.")
                       .range(0, 10),
                   field("rear_anti_roll", &S::rearAntiRoll, "The same at the rear.").range(0, 10),
                   field("front_toe", &S::frontToe, "How far each front wheel points inward.").in("°").range(-10, 10),
                   field("rear_toe", &S::rearToe, "The same at the rear.").in("°").range(-10, 10),
                   field("self_levelling", &S::selfLevelling,
                         "Whether the springs stiffen under a trailer's weight, as air springs do."),
               });
    return all;
  }();
  return table;
}

const FieldTable& TyreSettings::fields() {
  using S = TyreSettings;
  static const FieldTable table{
      field("peak_grip", &S::peakGrip, "The most that a tyre grips, as a multiple of the ground's grip.")
          .range(0.05, 3),
      field("slip_angle", &S::slipAngle, "The slip angle at that peak. Less makes the steering sharper.")
          .in("°")
          .range(0.5, 45),
      field("slip_ratio", &S::slipRatio, "The slip at the peak when it drives or brakes. A locked wheel has 1.")
          .range(0.01, 0.6),
      field("sliding_grip", &S::slidingGrip, "The grip of a sliding tyre, as a share of the peak.").range(0.1, 1),
      field("rear_grip", &S::rearGrip, "Multiplies the rear tyres' grip. Below 1, the tail lets go first.")
          .range(0.1, 3),
      field("rear_slip_angle", &S::rearSlipAngle,
            "The rear tyres' slip angle at the peak. Less than the front's gives understeer.")
          .in("°")
          .range(0.3, 45),
      field("load_sensitivity", &S::loadSensitivity,
            "The share of its grip that a tyre loses when its load is doubled.")
          .range(0, 0.4),
      field("relaxation_length", &S::relaxationLength, "How far a tyre rolls while its force builds up.")
          .in("m")
          .range(0, 5),
      field("wheel_inertia", &S::wheelInertia, "Of each wheel, with its share of the shafts.")
          .in("kg·m²")
          .range(1e-6, 1e6),
  };
  return table;
}

const FieldTable& HitchSettings::fields() {
  using S = HitchSettings;
  static const FieldTable table{
      field("towed_by", &S::towedBy, "The vehicle that it is coupled to when play starts.").refersTo(Target::Entity),
      field("kind", &S::kind, "How it is towed. Auto follows its shape."),
      field("eye", &S::eye, "The point that it is towed by: left, up, forward. A drawbar swivels about it.")
          .in("m")
          .range(-100, 100),
      field("drawbar_length", &S::drawbarLength, "From the eye to the other vehicle's tow point.")
          .in("m")
          .range(0.01, 50),
      field("tow_point", &S::towPoint, "Where a trailer joins it. Auto suits each trailer's kind and height.")
          .in("m")
          .range(-100, 100),
  };
  return table;
}

}  // namespace grouser
