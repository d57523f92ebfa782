#include "importers/maps/map_raster.h"

#include "simcore/level/roads/curves.h"

namespace grouser {

Rings runsOf(const MapWay& way, const MapData& map) {
  Rings runs(1);
  for (const OsmId node : way.nodes) {
    const auto place = map.places.find(node);
    if (place != map.places.end()) runs.back().push_back(place->second);
    if (place == map.places.end() && !runs.back().empty()) runs.emplace_back();
  }
  std::erase_if(runs, [](const std::vector<Vec3>& run) { return run.size() < 2; });
  return runs;
}

Rings ringsOf(const MapWay& way, const MapData& map) {
  Rings rings;
  const auto add = [&](const std::vector<OsmId>& nodes) {
    std::vector<Vec3>& ring = rings.emplace_back();
    for (std::size_t i = nodes.front() == nodes.back(); i < nodes.size(); ++i) {
      if (const auto place = map.places.find(nodes[i]); place != map.places.end()) ring.push_back(place->second);
    }
  };
  add(way.nodes);
  if (rings[0].size() < 3) return {};
  for (const std::vector<OsmId>& hole : way.courtyards) add(hole);
  return rings;
}

bool isArea(const MapWay& way) {
  return way.nodes.front() == way.nodes.back() || way.tags.of("type") == "multipolygon";
}

double areaOf(const std::vector<Vec3>& ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) twice += glm::cross(ring[i - 1] - ring[0], ring[i] - ring[0]).y;
  return std::abs(twice) / 2;
}

Raster::Raster(const Terrain& terrain, const Box& area, std::uint8_t first)
    : cell_(terrain.layout().cellSize), first_(first) {
  const CellRange cells = terrain.cellsUnder(area);
  origin_ = flat(terrain.vertex(cells.x0, cells.z0));
  columns_ = cells.x1 - cells.x0 + 1;
  rows_ = cells.z1 - cells.z0 + 1;
  values_.assign(static_cast<std::size_t>(columns_) * rows_, first);
}

std::uint8_t Raster::at(const Vec3& point) const {
  const Vec3 grid = glm::round((point - origin_) / cell_);
  const bool isInside = grid.x >= 0 && grid.z >= 0 && grid.x < columns_ && grid.z < rows_;
  return isInside ? values_[static_cast<std::size_t>(grid.z * columns_ + grid.x)] : first_;
}

void Raster::fill(const Rings& rings, const std::function<void(std::uint8_t&)>& change) {
  // Each edge notes where it crosses each row. Sorted, those places pair up into the runs that are inside.
  std::vector<std::pair<int, double>> crossings;
  const auto rowFrom = [&](double z) { return static_cast<int>(std::clamp<double>(std::ceil(z), 0, rows_)); };
  for (const std::vector<Vec3>& ring : rings) {
    for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
      const Vec3 a = (ring[before] - origin_) / cell_, b = (ring[i] - origin_) / cell_;
      for (int z = rowFrom(std::min(a.z, b.z)); z < rowFrom(std::max(a.z, b.z)); ++z)
        crossings.emplace_back(z, glm::mix(a.x, b.x, (z - a.z) / (b.z - a.z)));
    }
  }
  std::ranges::sort(crossings);
  const auto columnFrom = [&](double x) { return static_cast<int>(std::clamp<double>(std::ceil(x), 0, columns_)); };
  for (std::size_t i = 1; i < crossings.size(); i += 2) {
    for (int x = columnFrom(crossings[i - 1].second); x < columnFrom(crossings[i].second); ++x)
      change(values_[static_cast<std::size_t>(crossings[i].first) * columns_ + x]);
  }
}

void Raster::stroke(const Vec3& from, const Vec3& to, double reach,
                    const std::function<void(std::uint8_t&, const Vec3&)>& change) {
  // A long, slanting line is taken in pieces, so that the boxes round them hold few points.
  const double pieces = std::clamp(std::ceil(levelDistance(from, to) / (4 * std::max(reach, cell_))), 1.0, 1e5);
  for (int i = 0; i < pieces; ++i) {
    const Vec3 a = flat(glm::mix(from, to, i / pieces)), b = flat(glm::mix(from, to, (i + 1) / pieces));
    const glm::ivec3 low(
        glm::clamp(glm::ceil((glm::min(a, b) - reach - origin_) / cell_), Vec3(0), Vec3(columns_, 0, rows_)));
    const glm::ivec3 high(
        glm::clamp(glm::floor((glm::max(a, b) + reach - origin_) / cell_), Vec3(-1), Vec3(columns_ - 1, 0, rows_ - 1)));
    for (int z = low.z; z <= high.z; ++z) {
      for (int x = low.x; x <= high.x; ++x) {
        const Vec3 point = origin_ + Vec3(x, 0, z) * cell_;
        if (levelDistance(glm::mix(a, b, nearestFraction(a, b, point)), point) <= reach)
          change(values_[static_cast<std::size_t>(z) * columns_ + x], point);
      }
    }
  }
}

void Raster::spread() {
  // A breadth-first search from all the points that have a value.
  std::vector<std::uint32_t> front, next;
  for (std::uint32_t i = 0; i < values_.size(); ++i) {
    if (values_[i] != first_) front.push_back(i);
  }
  const auto width = static_cast<std::uint32_t>(columns_);
  for (; !front.empty(); front = std::exchange(next, {})) {
    for (const std::uint32_t i : front) {
      const auto reach = [&](bool exists, std::uint32_t other) {
        if (exists && values_[other] == first_) values_[next.emplace_back(other)] = values_[i];
      };
      reach(i % width > 0, i - 1);
      reach(i % width + 1 < width, i + 1);
      reach(i >= width, i - width);
      reach(i + width < values_.size(), i + width);
    }
  }
}

}  // namespace grouser
