#include "simcore/level/road_settings.h"

namespace grouser {

const FieldTable& Waypoint::fields() {
  static const FieldTable table{
      field("id", &Waypoint::id, "What it is referred to by."),
      field("position", &Waypoint::position,
            "X and z are relative to the road's entity; y is the height above the terrain.")
          .in("m")
          .range(-1e5, 1e5),
      field("structure", &Waypoint::structure,
            "A tunnel runs straight, and has a roof where it is deep enough. A bridge runs straight over a heightmap "
            "that is imported."),
  };
  return table;
}

const FieldTable& RoadLink::fields() {
  static const FieldTable table{
      field("road", &RoadLink::road, "The segment that a car drives on to.").refersTo(Target::Road),
      field("weight", &RoadLink::weight, "Its share of the cars.").range(0, 1000),
      field("from", &RoadLink::from, "The end of this segment that the car leaves by."),
      field("to", &RoadLink::to, "The end of the other that it enters by."),
  };
  return table;
}

const FieldTable& FreeEnd::fields() {
  static const FieldTable table{
      field("kind", &FreeEnd::kind, "Cars turn round here, or it is open and they leave and enter the level."),
      field("cars_per_hour", &FreeEnd::carsPerHour, "Cars that enter here, besides those of traffic.cars.")
          .range(0, 20000),
  };
  return table;
}

const FieldTable& RoadSettings::fields() {
  static const FieldTable table{
      field("two_way", &RoadSettings::twoWay, "Otherwise it is driven only in the order of its waypoints."),
      field("lanes", &RoadSettings::lanes, "Lanes in the order of its waypoints.").range(1, 8),
      field("lanes_back", &RoadSettings::lanesBack, "Lanes the other way on a two-way road. Auto is as many.")
          .range(1, 8),
      field("lane_width", &RoadSettings::laneWidth, "Of each lane. Tight bends are made wider.").in("m").range(1, 12),
      field("speed_limit", &RoadSettings::speedLimit, "The speed that drivers keep to.").roadSpeed().range(0.1, 100),
      field("speed_limit_back", &RoadSettings::speedLimitBack,
            "The limit the other way on a two-way road. Auto is the same.")
          .roadSpeed()
          .range(0.1, 100),
      field("priority", &RoadSettings::priority,
            "At a junction the higher goes first. Of equals, the larger road does.")
          .range(-10, 10),
      field("curved", &RoadSettings::curved,
            "A smooth curve through the waypoints, or straight lines with round corners."),
      field("closed", &RoadSettings::closed, "It runs on from its last waypoint to its first."),
      field("surface", &RoadSettings::surface, "Without one it is a path only, and leaves the terrain as it is."),
      field("material", &RoadSettings::material, "Gravel and dirt have less grip than asphalt, and no markings."),
      field("pavement", &RoadSettings::footway, "The width of a kerbed pavement on each side, or zero for none.")
          .in("m")
          .range(0, 6),
      field("from_map", &RoadSettings::fromMap,
            "It was imported, so climbs of over 20% are evened out, and it may lead nowhere or be unreachable."),
      field("start", &RoadSettings::start, "Its first waypoint, if that meets no other road.").folded(),
      field("end", &RoadSettings::end, "Its last waypoint, if that meets no other road.").folded(),
      field("next", &RoadSettings::next, "Links made by hand, to segments that it does not meet."),
      field("waypoints", &RoadSettings::waypoints, "The points that it runs through.").folded(),
  };
  return table;
}

}  // namespace grouser
