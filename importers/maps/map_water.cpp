#include "importers/maps/map_water.h"

#include <deque>

#include "importers/maps/map_raster.h"
#include "importers/maps/map_tags.h"
#include "simcore/level/geometry/outline.h"
#include "simcore/level/landscape/digging.h"
#include "simcore/level/landscape/rows.h"
#include "simcore/level/roads/curves.h"

namespace grouser {
namespace {

enum Shore : std::uint8_t { Unknown, Dry, Wet };

/// In metres: from the sea up to a quay, and down to the bed.
constexpr double quayHeight = 1.6, seaDepth = 6;

class WaterMaker {
 public:
  WaterMaker(EditBuilder& edit, const MapData& map, const Box& area, const RoadNetwork& roads)
      : edit_(edit),
        level_(edit.level()),
        terrain_(*level_.terrain()),
        map_(map),
        area_(area.grown(60)),
        digger_(level_, roads) {}

  void make() {
    addSea();
    // A river's banks, where they are mapped, come before its middle line.
    for (const MapWay& way : map_.scenery) {
      const bool isWater = way.tags.of("natural") == "water" || way.tags.of("waterway") == "riverbank" ||
                           way.tags.of("waterway") == "dock" || way.tags.of("landuse") == "reservoir" ||
                           way.tags.of("landuse") == "basin";
      if (isWater && isArea(way) && isInTheOpen(way.tags)) addLake(way);
    }
    for (const MapWay& way : map_.scenery) {
      const std::string& kind = way.tags.of("waterway");
      if ((kind == "river" || kind == "canal" || kind == "stream") && isInTheOpen(way.tags)) addRiver(way);
    }
    digger_.finish(edit_);
  }

 private:
  static bool isInTheOpen(const Tags& tags) {
    return !tags.contains("tunnel") && tags.of("covered") != "yes" && tags.of("location") != "underground" &&
           tags.of("intermittent") != "yes";
  }

  Id put(Entity entity) {
    Entity group;
    group.name = "Water";
    entity.parent = group_ = group_ ? group_ : edit_.put(group);
    return edit_.put(std::move(entity));
  }

  /// A coastline has the land on its left. So each grid point near one learns its side from the nearest piece, and the
  /// rest take the side of the nearest such point. That needs no closed outline, which the edge of a map seldom leaves.
  Raster findSea(const Rings& coasts) const {
    Raster sides(terrain_, terrain_.bounds(), Unknown);
    std::unordered_map<std::size_t, double> nearest;
    for (const std::vector<Vec3>& coast : coasts) {
      for (std::size_t i = 1; i < coast.size(); ++i) {
        const Vec3 &a = coast[i - 1], &b = coast[i];
        const Vec3 inland = leftOf(unitOr(b - a, forward));
        sides.stroke(a, b, 1.5 * terrain_.layout().cellSize, [&](std::uint8_t& side, const Vec3& point) {
          // Two pieces are equally near to a point off their corner. The one that it lies more squarely beside is
          // right.
          const double across = glm::dot(point - a, inland);
          const double distance =
              levelDistance(glm::mix(a, b, nearestFraction(a, b, point)), point) - 1e-4 * std::abs(across);
          double& least = nearest.try_emplace(sides.indexOf(side), infinity).first->second;
          if (distance < least) least = distance, side = across > 0 ? Dry : Wet;
        });
      }
    }
    sides.spread();
    return sides;
  }

  void addSea() {
    Rings coasts;
    for (const MapWay& way : map_.scenery) {
      if (way.tags.of("natural") == "coastline") std::ranges::move(runsOf(way, map_), std::back_inserter(coasts));
    }
    if (coasts.empty()) return;
    Raster sides = findSea(coasts);
    // On a heightmap the sea is at zero, or at the lowest ground if the heights are only relative. Flat ground is a
    // quay's top.
    const Box& bounds = terrain_.bounds();
    const double level = level_.settings().sea.level.value_or(bounds.size().y > quayHeight ? std::max(bounds.low.y, 0.0)
                                                                                           : bounds.low.y - quayHeight);
    const auto dry = [](std::uint8_t& side) { side = Dry; };
    for (const MapWay& building : map_.buildings) sides.fill(ringsOf(building, map_), dry);
    const auto [quays, beaches] = divideCoast(coasts, sides);
    Raster shelves(terrain_, bounds, 0);
    markShelves(shelves, beaches, quays);
    digger_.dig(bounds, [&](const Vec3& point) {
      if (sides.at(point) != Wet) return sides.at(point) == Dry ? std::max(point.y, level + quayHeight) : point.y;
      const int near = shelves.at(point);
      return std::min(point.y,
                      near == 0 ? level - seaDepth : level + quayHeight - (quayHeight + seaDepth) * (near - 1) / 254);
    });
    edit_.editSettings([&](LevelSettings& settings) { settings.sea.level = level; });
    for (const std::vector<Vec3>& line : quays) addQuay(line, level, 0);
    for (const MapWay& way : map_.scenery) {
      const std::string& kind = way.tags.of("man_made");
      for (const std::vector<Vec3>& run :
           kind == "pier" || kind == "breakwater" || kind == "groyne" ? runsOf(way, map_) : Rings()) {
        if (std::ranges::any_of(run, [&](const Vec3& point) {
              return sides.at(point) == Wet && area_.holds({point, point});
            }))
          addQuay(run, level, kind == "pier" ? -0.5 : -0.1);
      }
    }
  }

  /// The parts of the coast where the land is paved, and the rest.
  std::pair<Rings, Rings> divideCoast(const Rings& coasts, const Raster& sides) const {
    const auto isPaved = [&](const Vec3& point) {
      const CellRange cell = terrain_.cellsUnder({point, point});
      const std::size_t index = terrain_.material(cell.x0, cell.z0);
      const std::vector<Id>& materials = terrain_.layout().materials;
      const std::string& name =
          level_.settings().groundMaterial(index < materials.size() ? materials[index] : Id()).name;
      return sides.at(point) == Dry && (name == "Paving" || name == "Asphalt");
    };
    Rings quays, beaches;
    for (const std::vector<Vec3>& coast : coasts) {
      bool goesOn = false;
      for (std::size_t i = 1; i < coast.size(); ++i) {
        constexpr double stride = 10;
        const Vec3 inland = leftOf(unitOr(coast[i] - coast[i - 1], forward));
        const double steps = std::clamp(std::ceil(levelDistance(coast[i - 1], coast[i]) / stride), 1.0, 1e4);
        for (int k = 0; k < steps; ++k) {
          const auto at = [&](double share) { return glm::mix(coast[i - 1], coast[i], (k + share) / steps); };
          const bool isQuay =
              area_.holds({at(0.5), at(0.5)}) && (isPaved(at(0.5) + inland * 3.0) || isPaved(at(0.5) + inland * 9.0));
          if (isQuay && !goesOn) quays.push_back({at(0)});
          if (isQuay) (goesOn && k > 0 ? quays.back().back() : quays.back().emplace_back()) = at(1);
          if (!isQuay) beaches.push_back({at(0), at(1)});
          goesOn = isQuay;
        }
      }
    }
    return {quays, beaches};
  }

  /// Gives the points near a natural shore their distance from it, from 1 to 255. At a quay the water is deep at once.
  static void markShelves(Raster& shelves, const Rings& beaches, const Rings& quays) {
    constexpr double shelfWidth = 30, basinWidth = 8;
    for (const std::vector<Vec3>& coast : beaches) {
      for (std::size_t i = 1; i < coast.size(); ++i) {
        const Vec3 &a = coast[i - 1], &b = coast[i];
        shelves.stroke(a, b, shelfWidth, [&](std::uint8_t& value, const Vec3& point) {
          const double distance = levelDistance(glm::mix(a, b, nearestFraction(a, b, point)), point);
          value = std::min<int>(value == 0 ? 255 : value, 1 + static_cast<int>(254 * distance / shelfWidth));
        });
      }
    }
    for (const std::vector<Vec3>& quay : quays) {
      for (std::size_t i = 1; i < quay.size(); ++i)
        shelves.stroke(quay[i - 1], quay[i], basinWidth, [](std::uint8_t& value, const Vec3&) { value = 0; });
    }
  }

  /// A quay's top is just above the ground beside it. A pier's is `lower` than that.
  void addQuay(const std::vector<Vec3>& line, double level, double lower) {
    Entity entity;
    entity.name = lower == 0 ? "Quay" : "Pier";
    entity.position = rounded(line[0] + upward * (level + quayHeight + 0.01 + lower));
    RowSettings& row = makeRow(entity, RowStyle::Quay);
    for (const Vec3& point : line) row.points.push_back(rounded(point - line[0]));
    put(std::move(entity));
  }

  /// Keeps the points of a line that are within the map's area, so that a great lake or a long river ends at its edge.
  Entity waterThrough(const MapWay& way, const std::vector<Vec3>& line, WaterSettings water) const {
    const Box reach{glm::max(area_.low, terrain_.bounds().low), glm::min(area_.high, terrain_.bounds().high)};
    Entity entity;
    entity.name = way.tags.contains("name") ? way.tags.of("name") : water.kind == WaterKind::Lake ? "Lake" : "River";
    entity.position = rounded(flat(glm::clamp(line[0], reach.low, reach.high)));
    for (const Vec3& point : line) {
      const Vec3 kept = rounded(flat(glm::clamp(point, reach.low, reach.high)) - entity.position);
      if (water.points.empty() || levelDistance(water.points.back(), kept) > 1) water.points.push_back(kept);
    }
    entity.edit<WaterSettings>() = std::move(water);
    settleWater(entity, terrain_);
    return entity;
  }

  void dig(Entity entity, const Rings& rings) {
    entity.id = edit_.newId();
    const WaterBody& body = bodies_.emplace_back(entity.local(), *entity.get<WaterSettings>());
    if (body.bounds().empty()) return;
    digger_.dig(body, entity.get<WaterSettings>()->depth, [&](const Vec3& point) {
      return rings.size() > 1 && std::any_of(rings.begin() + 1, rings.end(),
                                             [&](const auto& island) { return isInsideRing(island, point); });
    });
    put(std::move(entity));
  }

  void addLake(const MapWay& way) {
    constexpr double smallest = 60;  // In m². A fountain's basin is smaller than the terrain's cells can show.
    const Rings rings = ringsOf(way, map_);
    if (rings.empty() || areaOf(rings[0]) < smallest || !boundsOf(rings[0]).touches(area_)) return;
    dig(waterThrough(way, rings[0], {.curved = false}), rings);
  }

  void addRiver(const MapWay& way) {
    const bool isStream = way.tags.of("waterway") == "stream";
    const double width =
        std::clamp(lengthIn(way.tags.of("width")).value_or(isStream ? 3 : 14), 3.5 * terrain_.layout().cellSize, 500.0);
    // Coarse cells would make a brook as wide as a river.
    if (isStream && width > 10) return;
    const std::size_t lakes = bodies_.size();
    for (const std::vector<Vec3>& run : runsOf(way, map_)) {
      std::vector<Vec3> line;
      const auto finish = [&] {
        if (line.size() > 1)
          dig(waterThrough(way, line, {.kind = WaterKind::River, .width = width, .depth = isStream ? 0.6 : 2.5}), {});
        line.clear();
      };
      for (std::size_t i = 1; i < run.size(); ++i) {
        const Vec3 middle = (run[i - 1] + run[i]) / 2.0;
        const auto covers = [&](const WaterBody& body) { return body.isLake() && body.surfaceAt(middle); };
        if (!Box{glm::min(run[i - 1], run[i]), glm::max(run[i - 1], run[i])}.touches(area_) ||
            std::any_of(bodies_.begin(), bodies_.begin() + lakes, covers)) {
          finish();
          continue;
        }
        if (line.empty()) line.push_back(run[i - 1]);
        line.push_back(run[i]);
      }
      finish();
    }
  }

  EditBuilder& edit_;
  const Level& level_;
  const Terrain& terrain_;
  const MapData& map_;
  Box area_;
  Digger digger_;
  std::deque<WaterBody> bodies_;
  Id group_;
};

}  // namespace

void addMapWater(EditBuilder& edit, const MapData& map, const Box& area, const RoadNetwork& roads) {
  WaterMaker(edit, map, area, roads).make();
}

}  // namespace grouser
