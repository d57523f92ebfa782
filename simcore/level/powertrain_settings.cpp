#include "simcore/level/powertrain_settings.h"

namespace grouser {

const FieldTable& TorquePoint::fields() {
  static const FieldTable table{
      field("rpm", &TorquePoint::rpm, "The engine's speed.").in("1/min").range(1, 50000),
      field("torque", &TorquePoint::torque, "Its torque there, in any unit.").range(0.01, 100000),
  };
  return table;
}

const FieldTable& TransmissionSettings::fields() {
  using S = TransmissionSettings;
  static const FieldTable table{
      field("kind", &S::kind, "A torque converter or a clutch with a gearbox, or an electric motor with one gear."),
      field("shifting", &S::shifting,
            "Whether the player changes gear. Drivers and trials always shift automatically."),
      field("shift_time", &S::shiftTime, "How long a change of gear interrupts the drive.").in("s").range(0, 5),
      field("shift_point", &S::shiftPoint, "The share of the highest revs at which it changes up under full throttle.")
          .range(0.3, 0.99),
      field("stall_ratio", &S::stallRatio, "What a converter multiplies the torque by at rest.").range(1, 4),
      field("ratios", &S::ratios,
            "Turns of the engine for one of the wheels, in each gear, so with the final drive. If empty, the gears are "
            "spread evenly.")
          .range(0.05, 1000)
          .folded(),
  };
  return table;
}

const FieldTable& CarTransmissionSettings::fields() {
  using S = CarTransmissionSettings;
  static const FieldTable table = [] {
    FieldTable all = TransmissionSettings::fields();
    all.insert(all.end(),
               {
                   field("gears", &S::gears,
                         "Spread from the one that gives the motor torque to the one that the power allows.")
                       .range(1, 16),
                   field("differential", &S::differential, "Across each driven axle, and between the driven axles."),
                   field("locking", &S::locking,
                         "Limited slip: the most torque that it moves across, as a share of a wheel's own.")
                       .range(0, 5),
               });
    return all;
  }();
  return table;
}

const FieldTable& EngineSettings::fields() {
  using S = EngineSettings;
  static const FieldTable table{
      field("torque_curve", &S::torqueCurve,
            "From idle to the highest revs. It is scaled to the power. If empty, it is the class's.")
          .folded(),
      field("response", &S::response, "How long the engine takes to reach full torque.").in("s").range(0, 10),
      field("braking", &S::braking, "Engine braking at the highest revs, as a share of the peak torque.").range(0, 1),
      field("inertia", &S::inertia, "Of the engine and its flywheel.").in("kg·m²").range(0, 100),
  };
  return table;
}

}  // namespace grouser
