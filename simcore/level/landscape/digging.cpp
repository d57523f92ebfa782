#include "simcore/level/landscape/digging.h"

#include "simcore/level/geometry/terrain_brush.h"
#include "simcore/level/roads/curves.h"
#include "simcore/level/roads/segment.h"

namespace grouser {
namespace {

/// From the surface up to the banks, in metres.
constexpr double freeboard = 0.5;

}  // namespace

Digger::Digger(const Level& level, const RoadNetwork& roads) : level_(level), roads_(roads), terrain_(level.terrain()) {
  constexpr double stride = 2, leastBridge = 0.4;
  for (const Road& road : roads.roads) {
    const double radius = road.settings->halfWidth() + road.settings->footway + 1.5 * terrain_->layout().cellSize;
    widest_ = std::max(widest_, radius);
    const bool isRaised =
        std::ranges::any_of(road.settings->waypoints, [](const Waypoint& at) { return at.position.y > 0; });
    for (int i = 0; i * stride < road.centre.length() + stride; ++i) {
      const Vec3 place = road.centre.at(std::min(i * stride, road.centre.length()));
      if (!isRaised || place.y < terrain_->groundAt(place).y + leastBridge) spared_.insert(place, {place, radius});
    }
  }
}

void Digger::dig(const Box& area, const std::function<double(const Vec3&)>& bed) {
  const std::vector<Id>& materials = terrain_->layout().materials;
  const auto shore = static_cast<int>(std::ranges::find(materials, sand) - materials.begin());
  terrain_ = changeTerrain(*terrain_, area, [&](const Vec3& point, int material) -> TerrainSample {
    const double height = bed(point);
    bool isSpared = height == point.y;
    if (!isSpared)
      spared_.visitNear(point, widest_,
                        [&](const Footprint& road) { isSpared |= levelDistance(road.place, point) < road.radius; });
    if (isSpared) return {point.y, material};
    return {height, height < point.y - freeboard / 2 && shore < std::ssize(materials) ? shore : material};
  });
}

void Digger::dig(const WaterBody& water, double depth, const std::function<bool(const Vec3&)>& isLand) {
  constexpr double shelf = 0.45;  // The slope of the bed, which a vehicle can still climb.
  const double cell = terrain_->layout().cellSize;
  dig(water.bounds().grown(cell), [&](const Vec3& point) {
    const std::optional<WaterSurface> surface = water.surfaceAt(point);
    if (!surface || (isLand && isLand(point))) return point.y;
    // The shore must lie within the outline, where the surface ends. A high bank eases down to it over a few metres.
    const double within = water.distanceWithin(point);
    const double bed = surface->height + std::max(freeboard - shelf * within, -depth);
    return std::min(point.y,
                    glm::mix(point.y, bed,
                             glm::smoothstep(0.0, 1.5 * std::max(point.y - surface->height - freeboard, 0.1), within)));
  });
}

void Digger::finish(EditBuilder& edit) const {
  edit.put(terrain_);
  for (const Road& road : roads_.roads) {
    const std::vector<Vec3> places = waypointsOf(level_, road.id());
    for (std::size_t i = 0; i < places.size(); ++i) {
      const double sunk = level_.terrain()->groundAt(places[i]).y - terrain_->groundAt(places[i]).y;
      if (std::abs(sunk) < 0.01) continue;
      edit.editEntity(road.id(), [&](Entity& entity) {
        Vec3& position = entity.edit<RoadSettings>().waypoints[i].position;
        position = rounded(position + upward * sunk);
      });
    }
  }
}

void settleWater(Entity& entity, const Terrain& terrain) {
  WaterSettings& water = entity.edit<WaterSettings>();
  const auto groundAt = [&](const Vec3& point) { return terrain.groundAt(entity.position + point).y; };
  if (water.points.empty()) return;
  double level = infinity;
  if (water.kind == WaterKind::Lake) {
    for (const Vec3& point : curveThrough(water.points, true)) level = std::min(level, groundAt(point) - freeboard);
    for (Vec3& point : water.points) point.y = 0;
    entity.position = rounded(flat(entity.position) + upward * level);
    return;
  }
  if (groundAt(water.points.front()) < groundAt(water.points.back()) - freeboard) std::ranges::reverse(water.points);
  for (std::size_t i = 0; i < water.points.size(); ++i) {
    // The lowest of both banks up to the next point counts, since the surface is a straight line between the two.
    Vec3& point = water.points[i];
    const Vec3 span = flat(water.points[std::min(i + 1, water.points.size() - 1)] - point);
    const Vec3 bank = leftOf(unitOr(span, forward)) * (water.width / 2);
    for (const double share : {0.0, 0.25, 0.5}) {
      for (const Vec3& aside : {bank, Vec3(0), -bank})
        level = std::min(level, groundAt(point + span * share + aside) - freeboard);
    }
    point = rounded(flat(point) + upward * (level - entity.position.y));
  }
}

}  // namespace grouser
