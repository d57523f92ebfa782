#include "importers/maps/heightmap.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include <stb_image.h>

#include "importers/files/files.h"
#include "importers/maps/street_heights.h"
#include "importers/model/image.h"
#include "simcore/level/building_settings.h"
#include "simcore/level/model_library.h"

namespace grouser {
namespace {

constexpr int mostPoints = 8193;

Result<> checkSize(std::size_t columns, std::size_t rows) {
  if (std::min(columns, rows) >= 2 && std::max(columns, rows) <= mostPoints) return {};
  return failure("it is " + std::to_string(columns) + " × " + std::to_string(rows) +
                 " pixels, and each side must be from 2 to 8,193");
}

Result<Heightmap> fromPng(const std::string& bytes) {
  const auto [width, height] = imageSize(bytes);
  if (width == 0 || !bytes.starts_with("\x89PNG")) return failure("it is no PNG");
  if (const Result<> fits = checkSize(width, height); !fits) return failure(fits.error());
  Heightmap map;
  int channels = 0;
  const std::unique_ptr<stbi_us, void (*)(void*)> pixels(
      stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                               &map.columns, &map.rows, &channels, 1),
      stbi_image_free);
  if (!pixels) return failure("it is damaged");
  map.values.assign(pixels.get(), pixels.get() + static_cast<std::size_t>(map.columns) * map.rows);
  return map;
}

/// A RAW file says neither its depth nor its byte order. Land is smooth, so the smoothest reading is the true one.
Result<Heightmap> fromRaw(const std::string& bytes, int columns, bool maybeBytes) {
  Result<Heightmap> best = failure("its " + std::to_string(bytes.size()) + " bytes make no " +
                                   (columns > 0 ? "rows of " + std::to_string(columns) + " pixels"
                                                : "square. Give the pixels in a row (--columns)"));
  double least = infinity;
  for (const auto& [depth, high] : {std::pair(2U, 1U), {2U, 0U}, {1U, 0U}}) {
    const std::size_t count = bytes.size() / depth;
    const std::size_t across = columns > 0 ? columns : std::llround(std::sqrt(count));
    if ((depth == 1 && !maybeBytes) || count == 0 || bytes.size() % (depth * across) != 0 ||
        (columns == 0 && across * across != count))
      continue;
    if (const Result<> fits = checkSize(across, count / across); !fits) {
      if (!best) best = failure(fits.error());
      continue;
    }
    Heightmap map{static_cast<int>(across), static_cast<int>(count / across), std::vector<std::uint16_t>(count)};
    double roughness = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const auto byte = [&](std::size_t place) { return static_cast<unsigned char>(bytes[place]); };
      map.values[i] = static_cast<std::uint16_t>(byte(i * depth + high) * 256 + byte(i * depth + depth - 1 - high));
      if (i > across)
        roughness += std::abs(map.values[i] - map.values[i - 1]) + std::abs(map.values[i] - map.values[i - across]);
    }
    const auto [low, top] = std::ranges::minmax(map.values);
    roughness /= static_cast<double>(count) * std::max(top - low, 1);
    if (roughness < 0.9 * least) std::tie(least, best) = std::pair(roughness, std::move(map));
  }
  return best;
}

/// Catmull and Rom's curve, which passes through the pixels.
double valueAt(const Heightmap& map, const Vec2& pixel) {
  const Vec2 whole = glm::floor(pixel + 1e-9);
  const auto blend = [](double t, const auto& at) {
    if (t < 1e-9) return at(0);
    const double a = at(-1), b = at(0), c = at(1), d = at(2);
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
  };
  return blend(pixel.y - whole.y, [&](int down) {
    const std::size_t row = std::clamp(static_cast<int>(whole.y) + down, 0, map.rows - 1);
    return blend(pixel.x - whole.x, [&](int across) -> double {
      return map.values[row * map.columns + std::clamp(static_cast<int>(whole.x) + across, 0, map.columns - 1)];
    });
  });
}

}  // namespace

const FieldTable& HeightmapScale::fields() {
  static const FieldTable table{
      field("width", &HeightmapScale::width, "From its first column to its last, west to east.").in("m").range(10, 1e6),
      field("length", &HeightmapScale::length, "From north to south. Auto keeps its proportions.")
          .in("m")
          .range(10, 1e6),
      field("lowest", &HeightmapScale::lowest, "The height of black.").in("m").range(-2e4, 2e4),
      field("highest", &HeightmapScale::highest, "The height of white.").in("m").range(-2e4, 2e4),
  };
  return table;
}

bool isHeightmapFile(const std::string& path) {
  const std::string extension = fileExtension(path);
  return extension == "png" || extension == "raw" || extension == "r16";
}

Result<Heightmap> parseHeightmap(const std::string& bytes, const std::string& extension, int columns) {
  return extension == "png" ? fromPng(bytes) : fromRaw(bytes, columns, extension == "raw");
}

Result<Heightmap> readHeightmap(const std::string& path, int columns) {
  const auto parse = [&](const std::string& bytes) { return parseHeightmap(bytes, fileExtension(path), columns); };
  return readFile(path).and_then(parse).map_error(
      [&](const std::string& cause) { return "Cannot import " + path + ": " + cause + "."; });
}

Edit importHeightmap(const Level& level, const Heightmap& map, const HeightmapScale& scale, bool roadsFollow) {
  const Vec2 spans(map.columns - 1, map.rows - 1);
  const Vec2 size(scale.width, scale.length.value_or(scale.width * spans.y / spans.x));
  const double longest = std::max(size.x, size.y);
  double cell = std::min(size.x / spans.x, size.y / spans.y);
  // Roads are cut into the terrain's cells, so coarse pixels are divided while the terrain stays small.
  cell /= std::max(
      1.0,
      std::min(std::ceil(cell / 3),
               std::floor(cell * (!roadsFollow && level.candidates(Target::Road).empty() ? 1024 : 2048) / longest)));
  TerrainLayout layout = level.terrain()->layout();
  layout.cellSize = std::clamp(std::max(cell, longest / (mostPoints - 1)), 0.1, 1000.0);
  layout.cellsX = static_cast<int>(std::clamp(std::round(size.x / layout.cellSize), 1.0, mostPoints - 1.0));
  layout.cellsZ = static_cast<int>(std::clamp(std::round(size.y / layout.cellSize), 1.0, mostPoints - 1.0));
  const Vec2 extent = Vec2(layout.cellsX, layout.cellsZ) * layout.cellSize;
  layout.origin = Vec3(extent.x, 0, extent.y) / -2.0;
  const auto terrain = Terrain::generate(layout, [&](double x, double z) {
    const double value = std::clamp(valueAt(map, (Vec2(x, z) / extent + 0.5) * spans), 0.0, 65535.0);
    return TerrainSample{glm::mix(scale.lowest, scale.highest, value / 65535)};
  });

  EditBuilder edit(level, "Import heightmap");
  edit.put(terrain);
  std::vector<Id> roads;
  for (const auto& [id, entity] : level.entities()) {
    if (entity->get<RoadSettings>()) roads.push_back(id);
    if (entity->get<RoadSettings>() || entity->components.empty()) continue;
    bool rides = false;
    for (const Entity* above = level.entity(entity->parent); above; above = level.entity(above->parent))
      rides = rides || (!above->components.empty() && !above->get<RoadSettings>());
    if (rides) continue;
    Transform world = level.world(id);
    world.position += terrain->groundAt(world.position) - level.terrain()->groundAt(world.position);
    if (isVehicle(vehicleKind(*entity)))
      world.rotation = standingOn(terrain->normalAt(world.position, 1.5), headingOf(world.rotation * forward));
    edit.editEntity(id, [&](Entity& moved) {
      moved.place(level.world(moved.parent).localOf(world));
      if (moved.get<BuildingsSettings>()) moved.edit<BuildingsSettings>().settle(world, *terrain);
    });
  }
  settleRoads(edit, level, roads, *terrain);
  return edit.finish();
}

std::pair<Heightmap, HeightmapScale> heightmapOf(const Terrain& terrain) {
  const Box& bounds = terrain.bounds();
  const HeightmapScale scale{
      {}, bounds.size().x, bounds.size().z, std::floor(bounds.low.y), std::floor(bounds.high.y) + 1};
  Heightmap map{terrain.layout().cellsX + 1, terrain.layout().cellsZ + 1};
  for (int z = 0; z < map.rows; ++z) {
    for (int x = 0; x < map.columns; ++x)
      map.values.push_back(static_cast<std::uint16_t>(
          std::lround(65535 * (terrain.vertex(x, z).y - scale.lowest) / (scale.highest - scale.lowest))));
  }
  return {map, scale};
}

}  // namespace grouser
