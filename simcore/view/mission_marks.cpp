#include "simcore/view/mission_marks.h"

#include "simcore/level/geometry/primitives.h"
#include "simcore/level/mission/course_settings.h"
#include "simcore/level/row_settings.h"

namespace grouser {
namespace {

bool ridesOnVehicle(const Level& level, const Entity& entity) {
  const Entity* at = &entity;
  while (at && vehicleKind(*at) == RigKind::None) at = level.entity(at->parent);
  return at != nullptr;
}

}  // namespace

std::vector<Vec3> markCorners(const Level& level, const Entity& entity) {
  const auto* zone = entity.get<ZoneSettings>();
  const auto* route = entity.get<RouteSettings>();
  std::vector<Vec3> corners = zone ? zone->outline() : route ? route->points : std::vector<Vec3>();
  if (const auto* water = entity.get<WaterSettings>(); water && !zone && !route) corners = water->points;
  if (const auto* row = entity.get<RowSettings>(); row && !zone && !route && !entity.get<WaterSettings>())
    corners = row->points;
  for (Vec3& corner : corners) corner = level.world(entity.id).apply(corner);
  return corners;
}

std::vector<Vec3>& editMarkPoints(Entity& entity) {
  if (entity.get<ZoneSettings>()) return entity.edit<ZoneSettings>().points;
  if (entity.get<RouteSettings>()) return entity.edit<RouteSettings>().points;
  return entity.get<WaterSettings>() ? entity.edit<WaterSettings>().points : entity.edit<RowSettings>().points;
}

bool isClosedMark(const Entity& entity) {
  if (const auto* water = entity.get<WaterSettings>(); water && water->kind == WaterKind::Lake) return true;
  if (const auto* row = entity.get<RowSettings>(); row && row->closed) return true;
  return entity.get<ZoneSettings>() || (entity.get<RouteSettings>() && entity.get<RouteSettings>()->closed);
}

std::vector<Vec3> drapedLine(std::vector<Vec3> corners, bool closed, const Land& land) {
  constexpr double usualStride = 2;
  constexpr double mostPoints = 4000;
  if (corners.empty()) return {};
  if (closed) corners.push_back(corners[0]);
  double length = 0;
  for (std::size_t i = 1; i < corners.size(); ++i) length += glm::length(flat(corners[i] - corners[i - 1]));
  const double stride = std::max(usualStride, length / mostPoints);
  std::vector<Vec3> line{land.groundAt(corners[0])};
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const double pieces = std::ceil(glm::length(flat(corners[i] - corners[i - 1])) / stride);
    for (int k = 1; k <= pieces; ++k) line.push_back(land.groundAt(glm::mix(corners[i - 1], corners[i], k / pieces)));
  }
  return line;
}

Instance markOf(const Level& level, const Entity& entity, const Land& land, bool editing) {
  constexpr float halfWidth = 0.2F, lift = 0.12F, wallHeight = 1.6F;
  constexpr std::size_t pointsPerArrow = 6;
  const auto* zone = entity.get<ZoneSettings>();
  // A mark lies on the ground, so it cannot go along with a vehicle.
  if (!editing && (!zone || !zone->marked || ridesOnVehicle(level, entity))) return {entity.id};
  const std::vector<Vec3> line = drapedLine(markCorners(level, entity), isClosedMark(entity), land);
  if (line.size() < 2) return {entity.id};
  Mesh ribbon{0, 0}, wall{0, 1};
  const Vec3f up = Vec3f(upward);
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec3f from = Vec3f(line[i - 1] - line[0]) + up * lift, to = Vec3f(line[i] - line[0]) + up * lift;
    const Vec3f left = Vec3f(glm::cross(upward, unitOr(flat(line[i] - line[i - 1]), forward))) * halfWidth;
    addFace(ribbon, {from + left, from - left, to - left, to + left});
    if (zone) addFace(wall, {from, to, to + up * wallHeight, from + up * wallHeight});
    if (!zone && i % pointsPerArrow == 1) addFace(ribbon, {from + 4.0F * left, from - 4.0F * left, to});
  }
  // The wall fades toward its top.
  for (std::size_t i = 0; i < wall.vertices.size(); ++i) wall.vertices[i].colour.a = i % 4 < 2 ? 255 : 0;
  const Colour colour = zone ? zone->colour : routeColour;
  std::vector<Mesh> meshes{std::move(ribbon)};
  if (zone && zone->marked) meshes.push_back(std::move(wall));
  const auto model =
      modelOf(std::move(meshes), {{.name = "Edge", .colour = colour, .decal = 3, .glows = true, .opacity = 0.8F},
                                  {.name = "Wall", .colour = colour, .glows = true, .alpha = 0.45F, .blends = true}});
  Instance mark{entity.id, {model, {line[0]}}};
  if (!editing) mark.copies.emplace_back();  // Picking passes through copies, so the player aims through the wall.
  return mark;
}

}  // namespace grouser
