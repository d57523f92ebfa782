#include "editor/viewport/light_grid.h"

namespace grouser {

LightGrid::LightGrid(const std::vector<LightSource>& lights, const ViewVolumes& view, double groundHeight) {
  constexpr int mostInCell = 8;
  constexpr std::size_t mostLights = 4096;
  const Camera& camera = view.camera;
  // The cells grow with the eye's height, and lie mostly ahead of it.
  cellSize = std::exp2(std::ceil(std::log2(std::max(std::abs(camera.eye.y - groundHeight) / 16, 4.1)) * 2) / 2);
  const Vec3 middle = camera.eye + flat(unitOr(camera.target - camera.eye, forward)) * (0.42 * side * cellSize);
  const Vec3 low = (glm::floor(flat(middle) / cellSize) - side / 2.0) * cellSize;
  corner = low - view.origin;

  std::vector<const LightSource*> near;
  for (const LightSource& light : lights) {
    if (view.seen.touches(light.position, light.range)) near.push_back(&light);
  }
  std::ranges::stable_sort(near, {},
                           [&](const LightSource* light) { return glm::distance(light->position, camera.eye); });
  near.resize(std::min(near.size(), mostLights));

  texels.resize(std::size_t{width} * side, Vec4f(0));
  std::vector<int> counts(std::size_t{side} * side);
  for (int number = 1; number <= std::ssize(near); ++number) {
    const LightSource& light = *near[number - 1];
    // The smallest sphere round a narrow beam has its middle down the beam.
    const double radius = light.angle < pi / 4 ? light.range / (2 * std::cos(light.angle)) : light.range;
    const Vec3 centre = light.position + light.direction * (light.angle < pi / 4 ? radius : 0);
    const glm::ivec3 from(glm::clamp(glm::floor((centre - radius - low) / cellSize), 0.0, 1.0 * side));
    const glm::ivec3 to(glm::clamp(glm::floor((centre + radius - low) / cellSize), -1.0, side - 1.0));
    for (int z = from.z; z <= to.z; ++z) {
      for (int x = from.x; x <= to.x; ++x) {
        const Vec3 cell = low + Vec3(x, 0, z) * cellSize;
        int& count = counts[z * side + x];
        if (count == mostInCell || glm::length(flat(glm::clamp(centre, cell, cell + cellSize) - centre)) > radius)
          continue;
        texels[z * width + 2 * x + count / 4][count % 4] = static_cast<float>(number);
        ++count;
      }
    }
    // A point light has no direction, and an edge that every direction is well within.
    const bool isSpot = light.angle < pi;
    texels.insert(texels.end(), {{light.position - view.origin, light.range},
                                 {isSpot ? light.direction : Vec3(0), isSpot ? std::cos(light.angle) : -9},
                                 {light.colour, 0}});
  }
}

}  // namespace grouser
