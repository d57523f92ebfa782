#include "simcore/roads/road_surface.h"

#include "simcore/geometry/primitives.h"

namespace grouser {
namespace {

class SurfaceBuilder {
 public:
  SurfaceBuilder(const Terrain& terrain, const Vec3& origin) : terrain_(terrain), origin_(origin) {}

  /// The band from `right` to `left` of the path, both measured to its left.
  void addBand(Mesh& mesh, const Path& path, double right, double left, double lift) const {
    if (path.empty()) return;
    const auto columns = static_cast<std::uint32_t>(std::ceil((left - right) / 1.5)) + 1;
    const auto rows = static_cast<std::uint32_t>(path.points().size());
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t row = 0; row < rows; ++row) {
      // The ends run on a little, so that no crack shows where two bands meet.
      const double distance = path.distanceTo(row) + (row == 0 ? -0.25 : row + 1 == rows ? 0.25 : 0);
      const Vec3 side = leftOf(unitOr(flat(path.at(distance + 0.5) - path.at(distance - 0.5)), forward));
      for (std::uint32_t column = 0; column < columns; ++column) {
        const Vec3 point = path.at(distance) + side * glm::mix(right, left, column / (columns - 1.0));
        mesh.vertices.push_back({draped(point, lift), Vec3f(terrain_.normalAt(point, 2)), {}});
        if (row == 0 || column == 0) continue;
        const std::uint32_t at = first + row * columns + column;
        mesh.indices.insert(mesh.indices.end(), {at, at - columns, at - 1, at - 1, at - columns, at - columns - 1});
      }
    }
  }

  void addArrows(Mesh& mesh, const Path& path, double size, double lift) const {
    const int count = std::max(1, static_cast<int>(path.length() / 16));
    for (int i = 0; i < count; ++i) {
      const double middle = path.length() * (i + 0.5) / count;
      const auto at = [&](double ahead, double left) {
        return draped(
            path.at(middle) + (path.directionAt(middle) * ahead + leftOf(path.directionAt(middle)) * left) * size,
            lift);
      };
      addFace(mesh, {at(1.3, 0), at(0.1, 0.45), at(0.1, -0.45)});
      addFace(mesh, {at(0.1, 0.12), at(-1.3, 0.12), at(-1.3, -0.12), at(0.1, -0.12)});
    }
  }

 private:
  Vec3f draped(const Vec3& point, double lift) const { return terrain_.groundAt(point) + upward * lift - origin_; }

  const Terrain& terrain_;
  Vec3 origin_{0};
};

}  // namespace

std::shared_ptr<const RiggedModel> buildRoadSurface(const Path& centre, const std::vector<Path>& joins, double width,
                                                    const Terrain& terrain, const Vec3& origin) {
  const SurfaceBuilder builder(terrain, origin);
  Mesh surface{0, 0};
  Mesh paint{0, 1};
  builder.addBand(surface, centre, -width / 2, width / 2, 0.01);
  for (const Path& join : joins) builder.addBand(surface, join, -width / 2, width / 2, 0.01);
  builder.addArrows(paint, centre, std::min(1.0, width / 4), 0.04);
  return modelOf({std::move(surface), std::move(paint)},
                 {{"Asphalt", rgb(0x4b4e53), nullptr, false, true}, {"Markings", rgb(0xe8e8e0), nullptr, false, true}});
}

}  // namespace grouser
