// Extrudes buildings' footprints into walls and flat roofs. Only this folder needs GEOS, and the C library leaves it
// out.
#include <algorithm>
#include <cmath>
#include <span>
#include <string>

#include "simcore/level/building_settings.h"
#include "simcore/level/buildings/triangulation.h"
#include "simcore/level/geometry/primitives.h"

namespace grouser {
namespace {

constexpr float storey = 3;
/// Metres that walls extend below the ground, because a road's cutting may lower the terrain beside them.
constexpr double footing = 2;

/// The wall texture: one window bay, one storey high, as an uncompressed TGA.
std::shared_ptr<const Image> facadeImage() {
  constexpr int side = 32;
  std::string bytes{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, side, 0, side, 0, 24, 32};
  for (int i = 0; i < side * side; ++i) {
    const int out = std::max(std::abs(2 * (i % side) - 31) - 11, std::abs(2 * (i / side) - 29) - 15);
    bytes += out <= 0 ? "\x74\x5e\x4c" : out <= 2 ? "\xc8\xc8\xc8" : "\xff\xff\xff";
  }
  return std::make_shared<const Image>(Image{"facade.tga", bytes});
}

double upwardArea(const Vec3& a, const Vec3& b, const Vec3& c) { return glm::cross(b - a, c - a).y; }

/// `parts` is a part followed by its courtyards.
void addRoof(Mesh& mesh, std::span<const BuildingPart> parts, double height) {
  std::vector<std::vector<Vec2>> rings;
  for (const BuildingPart& part : parts) {
    rings.emplace_back();
    for (const Vec3& corner : part.outline) rings.back().emplace_back(corner.x, corner.z);
  }
  const auto lifted = [&](const Vec2& corner) { return Vec3(corner.x, height, corner.y); };
  for (const auto& [first, second, third] : triangulatePolygon(rings)) {
    const Vec3 a = lifted(first), b = lifted(second), c = lifted(third);
    const double area = upwardArea(a, b, c);
    if (std::abs(area) > 1e-9) addFace(mesh, {a, area > 0 ? b : c, area > 0 ? c : b});
  }
}

void addWalls(Mesh& mesh, const std::vector<Vec3>& ring, double bottom, double top) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec3 a = flat(ring[i]);
    const Vec3 b = flat(ring[(i + 1) % ring.size()]);
    addFace(mesh, {a + upward * bottom, b + upward * bottom, b + upward * top, a + upward * top});
    const float bays = std::floor(static_cast<float>(glm::distance(a, b)) / storey + 0.3F);
    const float down = static_cast<float>(top - bottom) / storey;
    auto vertex = mesh.vertices.end() - 4;
    for (const Vec2f& uv : {Vec2f(0, down), Vec2f(bays, down), Vec2f(bays, 0), Vec2f(0, 0)}) (vertex++)->uv = uv;
  }
}

}  // namespace

std::shared_ptr<const RiggedModel> buildingsModel(const BuildingsSettings& settings) {
  static const std::shared_ptr<const Image> facade = facadeImage();
  std::vector<Material> materials{{"Roof", rgb(0x8a7f78)}};
  std::vector<Mesh> meshes(1);
  for (const Building& building : settings.list) {
    const auto place = std::ranges::find(materials.begin() + 1, materials.end(), building.colour, &Material::colour) -
                       materials.begin();
    if (place == std::ssize(materials)) {
      materials.push_back({"Walls", building.colour, facade, false});
      meshes.push_back({0, static_cast<int>(place)});
    }
    Box ground;
    for (const BuildingPart& part : building.parts) {
      for (const Vec3& corner : part.outline) ground.add(corner);
    }
    for (auto next = building.parts.begin(); next != building.parts.end();) {
      const auto first = next;
      next = std::find_if(first + 1, building.parts.end(), [](const BuildingPart& part) { return !part.courtyard; });
      const std::span<const BuildingPart> rings(first, next);
      const double base = first->base;
      if (base >= building.height) continue;
      for (const BuildingPart& part : rings) {
        std::vector<Vec3> ring = part.outline;
        double area = 0;
        for (std::size_t i = 2; i < ring.size(); ++i) area += upwardArea(ring[0], ring[i - 1], ring[i]);
        if (area == 0) continue;
        // Walls face out of the building, so those of a courtyard face inward.
        if ((area < 0) != part.courtyard) std::ranges::reverse(ring);
        addWalls(meshes[place], ring, base > 0 ? ground.high.y + base : ground.low.y - footing,
                 ground.high.y + building.height);
      }
      // A part that another one covers needs no roof of its own.
      if (base > 0 || building.parts[0].base == 0) addRoof(meshes[0], rings, ground.high.y + building.height);
      if (base > 0) addRoof(meshes[0], rings, ground.high.y + base);
    }
  }
  std::erase_if(meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
  return meshes.empty() ? nullptr : modelOf(std::move(meshes), std::move(materials), true);
}

}  // namespace grouser
