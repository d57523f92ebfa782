// Extrudes buildings' footprints into walls and roofs. Only this folder needs GEOS, and the C library leaves it
// out.
#include <algorithm>
#include <cmath>
#include <span>
#include <string>

#include "simcore/core/random.h"
#include "simcore/level/building_settings.h"
#include "simcore/level/buildings/roof.h"
#include "simcore/level/buildings/triangulation.h"
#include "simcore/level/geometry/primitives.h"

namespace grouser {
namespace {

constexpr float storey = 3;
/// Metres that walls extend below the ground, because a road's cutting may lower the terrain beside them.
constexpr double footing = 2;

/// The facade's textures repeat after this many bays and storeys, so that the lit windows make no plain pattern.
constexpr int baysInTexture = 6;

/// The wall's texture, or the light of its windows, as an uncompressed TGA.
std::shared_ptr<const Image> facadeImage(bool isLight) {
  constexpr int bay = 32, side = bay * baysInTexture;
  static_assert(side < 256);
  const char size = static_cast<char>(side);
  std::string bytes{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, size, 0, size, 0, 24, 32};
  for (int i = 0; i < side * side; ++i) {
    const int x = i % side % bay, y = i / side % bay;
    const double chance = Random(i % side / bay, i / side / bay + 1).uniform();
    const int out = std::max(std::abs(2 * x - 31) - 11, std::abs(2 * y - 29) - 15);
    const bool isGlass = out <= 0 && x != bay / 2;
    Vec3 colour(0);
    if (isLight && isGlass && chance < 0.4) colour = Vec3(1, 0.8, 0.5) * (0.65 + chance * 0.8);
    if (!isLight)
      colour = isGlass ? Vec3(0.27, 0.33, 0.42) * (1.35 - 0.025 * y) : Vec3(out <= 2 ? 0.8 : y == bay - 1 ? 0.9 : 1);
    for (const double channel : {colour.b, colour.g, colour.r}) bytes += static_cast<char>(std::lround(255 * channel));
  }
  return std::make_shared<const Image>(Image{isLight ? "windows.tga" : "facade.tga", bytes});
}

double upwardArea(const Vec3& a, const Vec3& b, const Vec3& c) { return glm::cross(b - a, c - a).y; }

void addPainted(Mesh& mesh, const std::vector<Vec3f>& corners, const Colour& colour) {
  addFace(mesh, corners);
  for (Vertex& vertex : std::span(mesh.vertices).last(corners.size()))
    vertex.colour = VertexColour(glm::round(colour.vector() * 255.F), 255);
}

/// `parts` is a part followed by its courtyards.
void addRoof(Mesh& mesh, std::span<const BuildingPart> parts, const Roof& roof, const Colour& colour) {
  std::vector<std::vector<Vec2>> rings;
  for (const BuildingPart& part : parts) {
    rings.emplace_back();
    for (const Vec3& corner : part.outline) rings.back().emplace_back(corner.x, corner.z);
  }
  for (const auto& [a, b, c] : triangulatePolygon(rings)) {
    for (const std::vector<Vec3>& piece : roof.lift({{a.x, 0, a.y}, {b.x, 0, b.y}, {c.x, 0, c.y}})) {
      for (std::size_t i = 2; i < piece.size(); ++i) {
        const double area = upwardArea(piece[0], piece[i - 1], piece[i]);
        if (std::abs(area) > 1e-6)
          addPainted(mesh, {piece[0], piece[area > 0 ? i - 1 : i], piece[area > 0 ? i : i - 1]}, colour);
      }
    }
  }
}

void addWalls(Mesh& mesh, const std::vector<Vec3>& ring, double bottom, const Roof& roof, const Building& building) {
  const double top = std::max(roof.eaves(), bottom);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec3 a = flat(ring[i]), b = flat(ring[(i + 1) % ring.size()]);
    addPainted(mesh, {a + upward * bottom, b + upward * bottom, b + upward * top, a + upward * top}, building.colour);
    // A wall without windows shows only the corner of the texture, which is blank.
    const double bays = building.windows ? std::floor(glm::distance(a, b) / storey + 0.3) : 0;
    const double down = building.windows ? (top - bottom) / storey : 0;
    const Vec2 first(std::floor(glm::fract(a.x) * baysInTexture), std::floor(glm::fract(a.z) * baysInTexture));
    auto vertex = mesh.vertices.end() - 4;
    for (const Vec2& uv : {Vec2(0, down), Vec2(bays, down), Vec2(bays, 0), Vec2(0, 0)})
      (vertex++)->uv = (first + uv) / double{baysInTexture};
    for (const std::vector<Vec3>& gable : roof.lift({a, b})) {
      const Vec3 from = flat(gable[0]) + upward * top, to = flat(gable[1]) + upward * top;
      if (glm::distance(from, to) < 0.01) continue;
      if (gable[1].y > top + 0.01) addPainted(mesh, {from, to, gable[1]}, building.colour);
      if (gable[0].y > top + 0.01) addPainted(mesh, {from, gable[1], gable[0]}, building.colour);
    }
  }
}

void addBuilding(Mesh& walls, Mesh& roofs, const Building& building) {
  Box ground;
  for (const BuildingPart& part : building.parts) {
    for (const Vec3& corner : part.outline) ground.add(corner);
  }
  const Roof roof(building, ground.high.y + building.height);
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
      addWalls(walls, ring, base > 0 ? ground.high.y + base : ground.low.y - footing, roof, building);
    }
    // A part that another one covers needs no roof of its own.
    if (base > 0 || building.parts[0].base == 0) addRoof(roofs, rings, roof, building.roofColour);
    if (base > 0) addRoof(roofs, rings, Roof({}, ground.high.y + base), building.colour);
  }
}

}  // namespace

std::shared_ptr<const RiggedModel> buildingsModel(const BuildingsSettings& settings) {
  // The colours are in the vertices, so that a whole town takes only two materials.
  static const std::vector<Material> materials{{"Roof"},
                                               {.name = "Walls",
                                                .texture = facadeImage(false),
                                                .cutOut = false,
                                                .emission = Vec3f(0.9F),
                                                .emissionMap = facadeImage(true),
                                                .emitsAtNight = true}};
  std::vector<Mesh> meshes{{0, 0}, {0, 1}};
  for (const Building& building : settings.list) addBuilding(meshes[1], meshes[0], building);
  std::erase_if(meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
  return meshes.empty() ? nullptr : modelOf(std::move(meshes), materials, true);
}

}  // namespace grouser
