#include "importers/maps/map_rows.h"

#include "importers/maps/map_ground.h"
#include "importers/maps/map_raster.h"
#include "importers/maps/map_tags.h"
#include "simcore/core/random.h"
#include "simcore/level/geometry/outline.h"
#include "simcore/level/geometry/spatial_grid.h"
#include "simcore/level/landscape/rows.h"
#include "simcore/level/landscape/waters.h"
#include "simcore/level/roads/curves.h"
#include "simcore/level/scenery_settings.h"

namespace grouser {
namespace {

enum Plot : std::uint8_t { Bare, Park, Wood, Built };

class RowMaker {
 public:
  RowMaker(EditBuilder& edit, const MapData& map, const Box& area, const RoadNetwork& roads)
      : edit_(edit),
        terrain_(*edit.level().terrain()),
        map_(map),
        area_(area),
        roads_(roads),
        waters_(edit.level()),
        plots_(terrain_, area.grown(1), Bare) {
    for (const auto& [id, entity] : edit.level().entities()) waters_.note(id);
    for (const MapWay& way : map.scenery) {
      const bool isPark =
          way.tags.of("leisure") == "park" || way.tags.of("leisure") == "garden" || way.tags.of("natural") == "scrub";
      if (!isArea(way) || (!isPark && !isWood(way.tags))) continue;
      plots_.fill(ringsOf(way, map),
                  [&](std::uint8_t& plot) { plot = std::max(plot, std::uint8_t{isWood(way.tags) ? Wood : Park}); });
    }
    for (const MapWay& way : map.buildings) plots_.fill(ringsOf(way, map), [](std::uint8_t& plot) { plot = Built; });
  }

  void addTrees() {
    // In metres, between the trees of a wood. A map with very large woods has them further apart.
    constexpr double usualSpacing = 10, mostTrees = 30'000, parkShare = 0.18, trunkRoom = 2.2;
    std::vector<Vec3> places = placesOf(map_.trees);
    for (const MapWay& way : map_.scenery) {
      for (const std::vector<Vec3>& run : way.tags.of("natural") == "tree_row" ? runsOf(way, map_) : Rings()) {
        const Path line(run);
        for (int i = 0; !line.empty() && i * usualSpacing <= std::min(line.length(), 1e4); ++i)
          places.push_back(line.at(i * usualSpacing));
      }
    }
    const auto sow = [&](double spacing) {
      Random random(1);
      std::vector<Vec3> sown;
      for (int z = 0; z * spacing < area_.size().z; ++z) {
        for (int x = 0; x * spacing < area_.size().x; ++x) {
          const Vec3 place =
              flat(area_.low) + Vec3(x + random.uniform(0.1, 0.9), 0, z + random.uniform(0.1, 0.9)) * spacing;
          if (plots_.at(place) == Wood || (plots_.at(place) == Park && random.uniform() < parkShare))
            sown.push_back(place);
        }
      }
      return sown;
    };
    std::vector<Vec3> sown = sow(usualSpacing);
    if (sown.size() > mostTrees) sown = sow(usualSpacing * std::sqrt(static_cast<double>(sown.size()) / mostTrees));
    places.insert(places.end(), sown.begin(), sown.end());
    std::erase_if(places, [&](const Vec3& place) { return !hasRoom(place, trunkRoom); });
    if (places.empty()) return;
    const auto known =
        std::ranges::find(edit_.level().assets(), sampleTreePath, [](const auto& entry) { return entry.second->path; });
    AssetEntry tree;
    tree.name = "Tree";
    tree.path = sampleTreePath;
    const Id model = known == edit_.level().assets().end() ? edit_.put(tree) : known->first;
    addInSquares("Trees", places, [&](Entity& entity) {
      entity.edit<BreakableSettings>().strength = BreakableSettings::treeStrength;
      RowSettings& row = makeRow(entity, RowStyle::Models);
      row.model = model;
      row.variety = 0.3;
    });
  }

  /// A map seldom has all its lamps, so more are put along each street that has buildings.
  void addLamps() {
    constexpr double spacing = 34, setback = 2, nearBuildings = 25, apart = 18, laneRoom = 1.6;
    SpatialGrid<Vec3> standing(apart);
    std::vector<Vec3> lamps = placesOf(map_.lamps);
    std::erase_if(lamps, [&](const Vec3& place) { return !hasRoom(place, laneRoom); });
    for (const Vec3& lamp : lamps) standing.insert(lamp, lamp);
    for (const Road& road : roads_.roads) {
      for (int i = 0; road.settings->fromMap && (i + 0.5) * spacing < road.centre.length(); ++i) {
        const Vec3 middle = road.centre.at((i + 0.5) * spacing),
                   left = leftOf(road.centre.directionAt((i + 0.5) * spacing));
        const Vec3 out = left * (i % 2 == 0 ? 1.0 : -1.0),
                   place = flat(middle + out * (road.settings->halfWidth() + setback));
        bool isWanted = false;
        for (int k = -5; k <= 5; ++k)
          isWanted = isWanted || plots_.at(middle + left * (k * nearBuildings / 5)) == Built;
        standing.visitNear(place, apart,
                           [&](const Vec3& other) { isWanted = isWanted && levelDistance(other, place) > apart; });
        if (!isWanted || std::abs(middle.y - terrain_.groundAt(middle).y) > 1 || !hasRoom(place, laneRoom)) continue;
        standing.insert(place, place);
        lamps.push_back(place);
      }
    }
    addInSquares("Lamps", lamps, [](Entity& entity) { makeRow(entity, RowStyle::Lamps); });
  }

  void addBarriers() {
    static const std::map<std::string, std::pair<RowStyle, const char*>> kinds{
        {"fence", {RowStyle::Fence, "Fence"}},   {"wall", {RowStyle::Wall, "Wall"}},
        {"city_wall", {RowStyle::Wall, "Wall"}}, {"retaining_wall", {RowStyle::Wall, "Wall"}},
        {"hedge", {RowStyle::Hedge, "Hedge"}},   {"guard_rail", {RowStyle::Barrier, "Barrier"}}};
    constexpr double stride = 2, laneRoom = 1.5;
    for (const MapWay& way : map_.scenery) {
      const auto kind = kinds.find(way.tags.of("barrier"));
      for (const std::vector<Vec3>& run : kind == kinds.end() ? Rings() : runsOf(way, map_)) {
        // A road is drawn wider than some real ones, so what would stand too near it is left out.
        std::vector<Vec3> line;
        const auto finish = [&] {
          if (line.size() > 1 && Path(line).length() > stride)
            addLine(kind->second.second, kind->second.first, line, lengthIn(way.tags.of("height")));
          line.clear();
        };
        for (std::size_t i = 1; i < run.size(); ++i) {
          const double steps = std::clamp(std::ceil(levelDistance(run[i - 1], run[i]) / stride), 1.0, 1e4);
          for (int k = 0; k < steps; ++k) {
            const Vec3 from = glm::mix(run[i - 1], run[i], k / steps),
                       to = glm::mix(run[i - 1], run[i], (k + 1) / steps);
            if (!isClearOfRoads(from, laneRoom) || !isClearOfRoads(to, laneRoom)) {
              finish();
              continue;
            }
            if (line.empty()) line.push_back(from);
            (k > 0 && line.size() > 1 ? line.back() : line.emplace_back()) = to;
          }
        }
        finish();
      }
    }
  }

 private:
  std::vector<Vec3> placesOf(const std::vector<OsmId>& nodes) const {
    std::vector<Vec3> places;
    for (const OsmId node : nodes) {
      if (map_.places.contains(node)) places.push_back(map_.places.at(node));
    }
    return places;
  }

  /// Whether a place is within the map, and at least `room` metres from the edge of any lane that is not in a tunnel.
  bool isClearOfRoads(const Vec3& place, double room) const {
    constexpr double deepestOpen = 4.5, widestLane = 6;
    bool isClear = area_.holds({place, place}) && terrain_.covers(place);
    const double ground = terrain_.groundAt(place).y;
    roads_.marks.visitNear(place, widestLane + room, [&](const LanePlace& mark) {
      const Lane& lane = roads_.lanes[mark.lane];
      const Vec3 nearest =
          lane.path.at(lane.path.nearest(place, mark.distance, mark.distance + RoadNetwork::markSpacing));
      // A long vehicle sweeps far outside its lane in a junction.
      isClear = isClear && (nearest.y < ground - deepestOpen ||
                            levelDistance(nearest, place) > lane.width / 2 + room * (lane.isConnector() ? 2 : 1));
    });
    return isClear;
  }

  bool hasRoom(const Vec3& place, double room) const {
    return plots_.at(place) != Built && isClearOfRoads(place, room) && !waters_.at(terrain_.groundAt(place));
  }

  void put(Entity entity) {
    Entity group;
    group.name = "Scenery";
    entity.parent = group_ = group_ ? group_ : edit_.put(group);
    edit_.put(std::move(entity));
  }

  void addLine(const char* name, RowStyle style, const std::vector<Vec3>& line, std::optional<double> height) {
    Entity entity;
    entity.name = name;
    entity.position = rounded(terrain_.groundAt(line[0]));
    RowSettings& row = makeRow(entity, style);
    if (height) row.height = std::clamp(*height, 0.3, 20.0);
    for (const Vec3& point : line) row.points.push_back(rounded(point - line[0]));
    put(std::move(entity));
  }

  /// One entity for each square of the map keeps the outliner short, and an edit local.
  void addInSquares(const char* name, const std::vector<Vec3>& places, const std::function<void(Entity&)>& dress) {
    constexpr double side = 256;
    std::map<std::pair<double, double>, std::vector<Vec3>> squares;
    for (const Vec3& place : places) squares[{std::round(place.z / side), std::round(place.x / side)}].push_back(place);
    for (const auto& [square, held] : squares) {
      Entity entity;
      entity.name = name;
      entity.position = rounded(terrain_.groundAt(boundsOf(held).centre()));
      dress(entity);
      RowSettings& row = entity.edit<RowSettings>();
      row.path = RowPath::Points;
      for (const Vec3& place : held) row.points.push_back(glm::round(flat(place - entity.position) * 10.0) / 10.0);
      put(std::move(entity));
    }
  }

  EditBuilder& edit_;
  const Terrain& terrain_;
  const MapData& map_;
  Box area_;
  const RoadNetwork& roads_;
  Waters waters_;
  Raster plots_;
  Id group_;
};

}  // namespace

void addMapRows(EditBuilder& edit, const MapData& map, const Box& area, const RoadNetwork& roads) {
  RowMaker maker(edit, map, area, roads);
  maker.addTrees();
  maker.addLamps();
  maker.addBarriers();
}

}  // namespace grouser
