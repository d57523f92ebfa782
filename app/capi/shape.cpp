#include "app/capi/shape.h"

#include "simcore/core/limits.h"

using namespace grouser;
using namespace grouser::capi;

namespace {

Result<std::vector<Vec3>> pointsFrom(const float* numbers, std::size_t count) {
  if (!numbers) return nullArgument();
  std::vector<Vec3> points(count);
  for (std::size_t i = 0; i < count; ++i) points[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
  if (!std::ranges::all_of(points, isSound)) return failure("a point is not a number, or is over 10,000 km away");
  return points;
}

Result<> checkShapeSize(std::size_t count, std::size_t most, const std::string& things) {
  if (count == 0) return failure("it has no " + things);
  if (count > most) return failure(limits::exceededMessage(most, things));
  return {};
}

}  // namespace

void grouser_shape::visit(const Box& box, const std::function<void(const Face&)>& take) const {
  if (solid) {
    const Vec3& centre = solid->centre();
    return solid->visitFaces({box.low - centre, box.high - centre}, [&](const Face& face) {
      take({face[0] + centre, face[1] + centre, face[2] + centre});
    });
  }
  const Vec2 middle = Vec2(points - 1) / 2.0;
  const glm::ivec2 first = glm::clamp(glm::floor(Vec2(box.low.x, box.low.z) + middle), Vec2(0), Vec2(points - 1));
  const glm::ivec2 last = glm::clamp(glm::ceil(Vec2(box.high.x, box.high.z) + middle), Vec2(0), Vec2(points - 1));
  const auto at = [&](int x, int z) { return Vec3(x - middle.x, heights[z * points.x + x], z - middle.y); };
  for (int z = first.y; z < last.y; ++z) {
    for (int x = first.x; x < last.x; ++x) {
      for (const Face& face :
           {Face{at(x, z), at(x, z + 1), at(x + 1, z)}, Face{at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)}}) {
        if (std::ranges::all_of(face, isSound)) take(face);
      }
    }
  }
}

grouser_shape* grouser_shape_mesh(const float* corners, size_t triangles) {
  return guarded([&] {
    return checkShapeSize(triangles, limits::triangles, "triangles")
        .and_then([&] { return pointsFrom(corners, 3 * triangles); })
        .map([&](const std::vector<Vec3>& points) {
          std::vector<Face> faces(triangles);
          for (std::size_t i = 0; i < points.size(); ++i) faces[i / 3][i % 3] = points[i];
          return new grouser_shape{std::make_unique<CollisionShape>(faces)};
        });
  });
}

grouser_shape* grouser_shape_convex(const float* points, size_t count) {
  return guarded([&] {
    return checkShapeSize(count, limits::triangles, "points")
        .and_then([&] { return pointsFrom(points, count); })
        .map([](const std::vector<Vec3>& cloud) { return new grouser_shape{std::make_unique<CollisionShape>(cloud)}; });
  });
}

grouser_shape* grouser_shape_heights(const float* heights, size_t columns, size_t rows) {
  return guarded([&]() -> Result<grouser_shape*> {
    constexpr std::size_t longestRow = 16'385;
    if (!heights) return nullArgument();
    if (std::min(columns, rows) < 2 || std::max(columns, rows) > longestRow)
      return failure("a height field has from 2 to 16,385 points along each side");
    return new grouser_shape{nullptr, {heights, heights + columns * rows}, glm::ivec2(columns, rows)};
  });
}

void grouser_shape_close(grouser_shape* shape) { delete shape; }
