#include "simcore/level/mission/course_settings.h"

#include "simcore/level/geometry/outline.h"

namespace grouser {

bool ZoneSettings::holds(const Vec3& point) const {
  if (std::abs(point.y) > height) return false;
  if (shape == ZoneShape::Box) return std::abs(point.x) <= width / 2 && std::abs(point.z) <= length / 2;
  if (shape == ZoneShape::Circle) return glm::length(flat(point)) <= radius;
  return isInsideRing(points, point);
}

std::vector<Vec3> ZoneSettings::outline() const {
  if (shape == ZoneShape::Outline) return points;
  const Vec3 half(width / 2, 0, length / 2);
  if (shape == ZoneShape::Box) return {half, {half.x, 0, -half.z}, -half, {-half.x, 0, half.z}};
  constexpr int sides = 48;
  std::vector<Vec3> corners(sides);
  for (int i = 0; i < sides; ++i) corners[i] = headingRotation(2 * pi * i / sides) * forward * radius;
  return corners;
}

const FieldTable& ZoneSettings::fields() {
  using S = ZoneSettings;
  static const FieldTable table{
      field("shape", &S::shape, "As it is seen from above."),
      field("width", &S::width, "Along its X axis.").in("m").range(0.1, 1e5).onlyFor("shape", {"box"}),
      field("length", &S::length, "Along its Z axis.").in("m").range(0.1, 1e5).onlyFor("shape", {"box"}),
      field("radius", &S::radius, "From its place.").in("m").range(0.1, 1e5).onlyFor("shape", {"circle"}),
      field("points", &S::points, "Its corners, from its place. Their heights do not count.")
          .in("m")
          .range(-1e5, 1e5)
          .onlyFor("shape", {"outline"}),
      field("height", &S::height, "How far it reaches above and below its place.").in("m").range(0.1, 1e4),
      field("marked", &S::marked, "The player sees its edge. The editor always shows it."),
      field("colour", &S::colour, "Of its edge."),
  };
  return table;
}

const FieldTable& RouteSettings::fields() {
  static const FieldTable table{
      field("points", &RouteSettings::points, "From its place. They lie on the ground, whatever their heights.")
          .in("m")
          .range(-1e5, 1e5),
      field("closed", &RouteSettings::closed, "The last point leads back to the first."),
  };
  return table;
}

const FieldTable& GateSettings::fields() {
  static const FieldTable table{
      field("swing", &GateSettings::swing, "How far it turns about its left edge as it opens.")
          .in("°")
          .range(-180, 180),
      field("slide", &GateSettings::slide, "How far it moves as it opens: left, up, forward.").in("m").range(-1e4, 1e4),
      field("seconds", &GateSettings::seconds, "The time that it takes to open or close.").in("s").range(0.1, 3600),
      field("open", &GateSettings::open, "It is open at the start. Place it as it stands when it is closed."),
  };
  return table;
}

const FieldTable& RaceSettings::fields() {
  using S = RaceSettings;
  static const FieldTable table{
      field("checkpoints", &S::checkpoints, "Zones, to be passed in this order. The last is the finish.")
          .refersToEntityWith("zone"),
      field("laps", &S::laps, "How often they must all be passed.").range(1, 1000),
      field("rivals", &S::rivals, "The vehicles that race against the player.").refersTo(Target::Entity),
      field("rival_speed", &S::rivalSpeed, "Of a rival that has no orders and no driver.").roadSpeed().range(0.5, 150),
      field("countdown", &S::countdown, "The racers are held for this long at the start.").in("s").range(0, 60),
      field("winning_places", &S::winningPlaces,
            "The player wins by finishing among this many. With zero, the race does not end the level.")
          .range(0, 1000),
  };
  return table;
}

}  // namespace grouser
