#include "simcore/level/driver_settings.h"

namespace grouser {

const FieldTable& SensorSettings::fields() {
  static const FieldTable table{
      field("anchor", &SensorSettings::anchor,
            "Where the rays start, from the ground amid the wheels: left, up, forward.")
          .in("m")
          .range(-20, 20),
      field("count", &SensorSettings::count, "The number of rays. With none, the driver sees no obstacles.")
          .range(0, 64),
      field("spacing", &SensorSettings::spacing, "Between rays, until the fan is as wide as the vehicle.")
          .in("°")
          .range(0, 45),
      field("length", &SensorSettings::length, "Their reach beyond the nose. The stopping distance is added.")
          .in("m")
          .range(0, 200),
      field("layers", &SensorSettings::layers, "What they see. If empty, all that the vehicle collides with.")
          .refersTo(Target::Layer),
      field("slow_distance", &SensorSettings::slowDistance, "This near to an obstacle it is down to its minimum speed.")
          .in("m")
          .range(0, 200),
      field("stop_distance", &SensorSettings::stopDistance,
            "It stops this far from an obstacle, and brakes fully for a nearer one.")
          .in("m")
          .range(0.1, 200),
  };
  return table;
}

const FieldTable& DriverSettings::fields() {
  static const FieldTable table{
      field("pace", &DriverSettings::pace, "The share of the speed limit that it cruises at.").range(0.1, 2),
      field("headway", &DriverSettings::headway, "The time it keeps to the vehicle ahead.").in("s").range(0.1, 10),
      field("gap", &DriverSettings::gap, "The room it leaves in a queue.").in("m").range(0.1, 50),
      field("acceleration", &DriverSettings::acceleration, "How briskly it pulls away.").in("m/s²").range(0.1, 10),
      field("braking", &DriverSettings::braking, "How hard it likes to brake.").in("m/s²").range(0.1, 10),
      field("exponent", &DriverSettings::exponent, "The higher, the later it eases off toward its speed.").range(1, 20),
      field("cornering", &DriverSettings::cornering, "The sideways acceleration it allows.").in("m/s²").range(0.1, 15),
      field("cornering_speed", &DriverSettings::corneringSpeed, "Its greatest speed in bends of under 30 m radius.")
          .roadSpeed()
          .range(0.1, 100),
      field("minimum_speed", &DriverSettings::minimumSpeed,
            "The least that it slows to for a bend, or short of an obstacle.")
          .roadSpeed()
          .range(0.1, 100),
      field("look_ahead", &DriverSettings::lookAhead, "How far ahead it aims when slow.").in("m").range(0.2, 100),
      field("look_ahead_time", &DriverSettings::lookAheadTime, "It aims this much travel further.").in("s").range(0, 5),
      field("patience", &DriverSettings::patience, "How long it waits for an obstacle before it goes round.")
          .in("s")
          .range(0, 1e6),
      field("overtakes", &DriverSettings::overtakes,
            "On a road with several lanes it passes slower vehicles, and otherwise keeps to the near side."),
      field("politeness", &DriverSettings::politeness,
            "How much it weighs the delay that its lane changes cause to others, beside its own gain.")
          .range(0, 1),
      field("sensor", &DriverSettings::sensor, "The fan of rays that finds what is not traffic.").folded(),
      field("route", &DriverSettings::route, "Roads to drive, or things to pass, in order and by the quickest way.")
          .refersTo(Target::Entity),
      field("repeat", &DriverSettings::repeat, "It starts the route again, unless it has a destination."),
      field("destination", &DriverSettings::destination,
            "After the route it stops beside this, or half way along it if it is a road.")
          .refersTo(Target::Entity),
  };
  return table;
}

}  // namespace grouser
