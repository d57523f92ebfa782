#include "importers/maps/map_ground.h"

#include "importers/maps/map_raster.h"
#include "simcore/core/limits.h"
#include "simcore/level/geometry/terrain_brush.h"

namespace grouser {
namespace {

enum Cover : std::uint8_t {
  Unmapped,
  Garden,
  Lawn,
  Woodland,
  Farmland,
  Beach,
  Rock,
  Paved,
  Tarmac,
  Trodden,
  CoverCount
};

/// The material that each cover gets, unless the level has one of that name.
GroundMaterial materialOf(Cover cover) {
  static const std::array<GroundMaterial, CoverCount> materials{{{},
                                                                 {},
                                                                 {{}, {}, "Lawn", 0.7, 0.04, rgb(0x6f9a48)},
                                                                 {{}, {}, "Woodland", 0.7, 0.06, rgb(0x4f6b38)},
                                                                 {{}, {}, "Field", 0.6, 0.08, rgb(0xa39a5c)},
                                                                 {{}, {}, "Sand", 0.55, 0.1, rgb(0xc9b581)},
                                                                 {{}, {}, "Rock", 0.85, 0.02, rgb(0x8d867b)},
                                                                 {{}, {}, "Paving", 0.85, 0.015, rgb(0xaaa59a)},
                                                                 {{}, {}, "Asphalt", 0.9, 0.012, rgb(0x55585c)},
                                                                 {{}, {}, "Gravel", 0.6, 0.03, rgb(0xb0a284)}}};
  return materials[cover];
}

Cover coverOf(const Tags& tags) {
  static const std::vector<std::tuple<std::string, std::string, Cover>> table{
      {"amenity", "parking", Tarmac},
      {"amenity", "marketplace fuel bus_station", Paved},
      {"highway", "pedestrian footway platform service", Paved},
      {"place", "square", Paved},
      {"man_made", "pier quay breakwater groyne", Paved},
      {"natural", "beach sand dune", Beach},
      {"natural", "bare_rock scree shingle", Rock},
      {"natural", "scrub heath", Woodland},
      {"natural", "grassland", Lawn},
      {"leisure", "park garden pitch golf_course common playground dog_park", Lawn},
      {"landuse", "grass meadow village_green recreation_ground cemetery flowerbed orchard allotments", Lawn},
      {"landuse", "farmland vineyard greenfield", Farmland},
      {"landuse", "quarry railway construction brownfield farmyard", Trodden},
      {"landuse", "commercial retail industrial garages harbour port", Paved},
      {"landuse", "residential", Garden}};
  if (tags.of("parking") == "underground" || tags.of("location") == "underground" || tags.of("layer").starts_with('-'))
    return Unmapped;
  if (isWood(tags)) return Woodland;
  for (const auto& [key, values, cover] : table) {
    if (tags.contains(key) && (' ' + values + ' ').find(' ' + tags.of(key) + ' ') != std::string::npos) return cover;
  }
  return tags.contains("area:highway") ? Paved : Unmapped;
}

class LandPainter {
 public:
  LandPainter(const Terrain& terrain, const MapData& map, const Box& area)
      : map_(map), covers_(terrain, area, Unmapped) {}

  Cover at(const Vec3& point) const { return static_cast<Cover>(covers_.at(point)); }

  /// The largest go first, so that a park shows within its district.
  void paintAreas() {
    std::vector<std::tuple<double, Cover, Rings>> areas;
    for (const std::vector<MapWay>* ways : {&map_.scenery, &map_.highways}) {
      for (const MapWay& way : *ways) {
        const bool isStreet =
            way.tags.contains("highway") && way.tags.of("area") != "yes" && way.tags.of("type") != "multipolygon";
        const Cover cover = isArea(way) && !isStreet ? coverOf(way.tags) : Unmapped;
        if (Rings rings = cover == Unmapped ? Rings() : ringsOf(way, map_); !rings.empty())
          areas.emplace_back(areaOf(rings[0]), cover, std::move(rings));
      }
    }
    std::ranges::stable_sort(areas, std::greater(), [](const auto& area) { return std::get<double>(area); });
    for (const auto& area : areas)
      covers_.fill(std::get<Rings>(area), [&](std::uint8_t& value) { value = std::get<Cover>(area); });
  }

  /// Maps seldom say that the ground of a town is paved. It is taken to be wherever buildings stand close together, and
  /// beside the streets wherever there are buildings at all.
  void paintTowns(const RoadNetwork& roads) {
    constexpr double denseShare = 0.2, builtShare = 0.04, pavementWidth = 2.5, yardWidth = 22;
    for (const MapWay& building : map_.buildings) {
      if (const Rings rings = ringsOf(building, map_); !rings.empty())
        built_[squareOf(rings[0][0])] += areaOf(rings[0]);
    }
    for (const MapWay& building : map_.buildings) {
      const Rings rings = ringsOf(building, map_);
      if (rings.empty() || shareAt(built_, rings[0][0], 1) < denseShare) continue;
      for (std::size_t i = 0; i < rings[0].size(); ++i)
        covers_.stroke(rings[0][i], rings[0][(i + 1) % rings[0].size()], yardWidth, pave);
    }
    for (const Road& road : roads.roads) {
      constexpr double stride = 6;
      for (int i = 0; road.settings->fromMap && i * stride < road.centre.length(); ++i) {
        const Vec3 from = road.centre.at(i * stride),
                   to = road.centre.at(std::min((i + 1) * stride, road.centre.length()));
        if (shareAt(built_, from, 1) > builtShare)
          covers_.stroke(from, to, road.settings->halfWidth() + pavementWidth, pave);
      }
    }
  }

  /// A shore is taken to be built, unless it is mapped as something else, wherever a pier or a town is near.
  void paintWaterfronts() {
    constexpr int squaresNear = 4;
    constexpr double townShare = 0.06, apronWidth = 45;
    std::map<std::pair<int, int>, double> piers;
    for (const MapWay& way : map_.scenery) {
      const std::string& kind = way.tags.of("man_made");
      for (const std::vector<Vec3>& run : kind == "pier" || kind == "quay" ? runsOf(way, map_) : Rings())
        piers[squareOf(run[0])] = 1;
    }
    for (const MapWay& way : map_.scenery) {
      for (const std::vector<Vec3>& run : way.tags.of("natural") == "coastline" ? runsOf(way, map_) : Rings()) {
        for (std::size_t i = 1; i < run.size(); ++i) {
          if (shareAt(piers, run[i], squaresNear) > 0 || shareAt(built_, run[i], squaresNear) > townShare)
            covers_.stroke(run[i - 1], run[i], apronWidth, pave);
        }
      }
    }
  }

  void paintPaths() {
    for (const MapWay& way : map_.highways) {
      const std::string& kind = way.tags.of("highway");
      const bool isPaved =
          kind == "pedestrian" || kind == "footway" || kind == "cycleway" || kind == "steps" || kind == "service";
      if ((!isPaved && kind != "path" && kind != "track") || way.tags.contains("tunnel") || way.tags.contains("bridge"))
        continue;
      for (const std::vector<Vec3>& run : runsOf(way, map_)) {
        for (std::size_t i = 1; i < run.size(); ++i)
          covers_.stroke(run[i - 1], run[i], kind == "pedestrian" ? 4 : 1.3, [&](std::uint8_t& value, const Vec3&) {
            if (value != Tarmac && value != Paved) value = isPaved ? Paved : Trodden;
          });
      }
    }
  }

 private:
  static constexpr double squareSide = 50;
  static std::pair<int, int> squareOf(const Vec3& point) {
    return {std::floor(point.x / squareSide), std::floor(point.z / squareSide)};
  }

  static void pave(std::uint8_t& value, const Vec3&) { value = value <= Garden ? std::uint8_t{Paved} : value; }

  /// The share of the ground that these areas cover, within `reach` squares of a point.
  static double shareAt(const std::map<std::pair<int, int>, double>& areas, const Vec3& point, int reach) {
    const auto [x, z] = squareOf(point);
    const int side = 2 * reach + 1;
    double sum = 0;
    for (int i = 0; i < side * side; ++i) {
      if (const auto found = areas.find({x + i % side - reach, z + i / side - reach}); found != areas.end())
        sum += found->second;
    }
    return sum / std::pow(side * squareSide, 2);
  }

  const MapData& map_;
  std::map<std::pair<int, int>, double> built_;  ///< In m², by square.
  Raster covers_;
};

}  // namespace

bool isWood(const Tags& tags) { return tags.of("natural") == "wood" || tags.of("landuse") == "forest"; }

void paintLandUse(EditBuilder& edit, const MapData& map, const Box& area, const RoadNetwork& roads) {
  constexpr double margin = 60;
  constexpr std::size_t mostMaterials = limits::layers;  // A tile has one byte for each point.
  const Terrain& terrain = *edit.level().terrain();
  LandPainter painter(terrain, map, area.grown(margin));
  painter.paintAreas();
  painter.paintTowns(roads);
  painter.paintWaterfronts();
  painter.paintPaths();

  TerrainLayout layout = terrain.layout();
  LevelSettings settings = edit.level().settings();
  std::array<std::optional<int>, CoverCount> indices{0, 0};
  const auto indexOf = [&](Cover cover) {
    if (indices[cover]) return *indices[cover];
    GroundMaterial wanted = materialOf(cover);
    const auto known = std::ranges::find(settings.groundMaterials, wanted.name, &GroundMaterial::name);
    if (known == settings.groundMaterials.end() && settings.groundMaterials.size() >= mostMaterials) return 0;
    wanted.id = known == settings.groundMaterials.end() ? edit.newId() : known->id;
    if (known == settings.groundMaterials.end()) settings.groundMaterials.push_back(wanted);
    const auto index = static_cast<int>(std::ranges::find(layout.materials, wanted.id) - layout.materials.begin());
    if (index == std::ssize(layout.materials)) layout.materials.push_back(wanted.id);
    return *(indices[cover] = index < int{mostMaterials} ? index : 0);
  };
  const auto painted = changeTerrain(terrain, area.grown(margin), [&](const Vec3& point, int material) {
    return TerrainSample{point.y, material == 0 ? indexOf(painter.at(point)) : material};
  });
  edit.put(std::make_shared<const Terrain>(layout, painted->tiles(), painted.get()));
  edit.put(std::move(settings));
}

}  // namespace grouser
