#include "importers/opendrive/road_ground.h"

#include <cassert>

#include "importers/maps/height_formats.h"

namespace grouser {
namespace {

/// In metres. This is about the width of a road, so that each road decides the pixels under it.
constexpr double finestPixel = 6;
constexpr double mostPixels = 1000;
/// The ground rises no more steeply than this from a road, so that a road which passes over it becomes a bridge.
constexpr double steepestBank = 0.4;
/// Enough to round off the creases between neighbouring roads.
constexpr int smoothingPasses = 40;

/// Calls `visit(pixel, neighbours)` for each pixel. At an edge, a pixel is its own neighbour.
template <class Visit>
void sweepPixels(Heightmap& map, bool backward, const Visit& visit) {
  const int count = map.columns * map.rows;
  for (int step = 0; step < count; ++step) {
    const int i = backward ? count - 1 - step : step;
    const int column = i % map.columns;
    visit(i, std::array{map.values[i - (column > 0)], map.values[i + (column + 1 < map.columns)],
                        map.values[i >= map.columns ? i - map.columns : i],
                        map.values[i + map.columns < count ? i + map.columns : i]});
  }
}

}  // namespace

Heightmap groundUnder(std::span<const Vec3> points, const Vec2& size) {
  assert(!points.empty());
  const double pitch = std::max({finestPixel, size.x / mostPixels, size.y / mostPixels});
  Heightmap map{static_cast<int>(size.x / pitch) + 2, static_cast<int>(size.y / pitch) + 2};
  map.inMetres = true;
  map.values.assign(static_cast<std::size_t>(map.columns) * map.rows, noHeight);
  for (const Vec3& point : points) {
    // A road lies between pixels, so it holds down the four around it.
    const Vec2 place = glm::clamp(Vec2(point.x, point.z) / size + 0.5, 0.0, 1.0) * map.lastPixel();
    for (const double row : {std::floor(place.y), std::ceil(place.y)}) {
      for (const double column : {std::floor(place.x), std::ceil(place.x)}) {
        float& height = map.values[static_cast<std::size_t>(row * map.columns + column)];
        height = std::fmin(height, static_cast<float>(point.y));
      }
    }
  }
  const std::vector<float> roads = map.values;
  fillVoids(map);
  for (int pass = 0; pass < smoothingPasses; ++pass) {
    sweepPixels(map, pass % 2 == 1, [&](int i, const std::array<float, 4>& around) {
      if (std::isnan(roads[i])) map.values[i] = (around[0] + around[1] + around[2] + around[3]) / 4;
    });
  }
  // One sweep each way carries the limit across the whole map, as in a distance transform.
  for (const bool backward : {false, true}) {
    sweepPixels(map, backward, [&](int i, const std::array<float, 4>& around) {
      map.values[i] = std::min(map.values[i], std::ranges::min(around) + static_cast<float>(steepestBank * pitch));
    });
  }
  return map;
}

}  // namespace grouser
