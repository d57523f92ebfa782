#include "simcore/level/road_settings.h"

namespace grouser {

const FieldTable& Waypoint::fields() {
  static const FieldTable table{
      field("id", &Waypoint::id, "What it is referred to by."),
      field("position", &Waypoint::position, "Relative to the road's entity.").in("m").range(-1e5, 1e5),
  };
  return table;
}

const FieldTable& RoadLink::fields() {
  static const FieldTable table{
      field("road", &RoadLink::road, "The segment whose start a car drives on to.").refersTo(Target::Road),
      field("weight", &RoadLink::weight, "Its share of the cars.").range(0, 1000),
  };
  return table;
}

const FieldTable& RoadSettings::fields() {
  static const FieldTable table{
      field("width", &RoadSettings::width, "From edge to edge.").in("m").range(0.5, 40),
      field("speed_limit", &RoadSettings::speedLimit, "13.89 m/s is 50 km/h.").in("m/s").range(0.1, 100),
      field("curved", &RoadSettings::curved, "A smooth curve through the waypoints, or straight lines between them."),
      field("next", &RoadSettings::next, "Where a car may go from its end."),
      field("waypoints", &RoadSettings::waypoints, "In the order they are driven."),
  };
  return table;
}

const FieldTable& DriverSettings::fields() {
  static const FieldTable table{
      field("headway", &DriverSettings::headway, "The time it keeps to the vehicle ahead.").in("s").range(0.1, 10),
      field("gap", &DriverSettings::gap, "The room it leaves when stopped.").in("m").range(0.1, 50),
      field("acceleration", &DriverSettings::acceleration, "How briskly it pulls away.").in("m/s²").range(0.1, 10),
      field("braking", &DriverSettings::braking, "How hard it likes to brake.").in("m/s²").range(0.1, 10),
      field("cornering", &DriverSettings::cornering, "The sideways acceleration it allows.").in("m/s²").range(0.1, 15),
  };
  return table;
}

}  // namespace grouser
