#include "simcore/level/geometry/tread.h"

#include <algorithm>
#include <map>

#include "simcore/level/geometry/outline.h"

namespace grouser {
namespace {

/// An uncompressed TGA. Its upper half is one cleat along U, and its lower half is plain.
std::shared_ptr<const Image> treadImage() {
  constexpr int side = 8;
  std::string bytes{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, side, 0, side, 0, 24, 32};
  for (int i = 0; i < side * side; ++i) bytes.append(3, i / side < side / 2 && i % side < 3 ? '\x50' : '\xff');
  return std::make_shared<const Image>(Image{"tread.tga", bytes});
}

/// A belt's outline from the side, in (z, y). It runs anticlockwise, which is forward along the ground.
class BeltOutline {
 public:
  explicit BeltOutline(std::vector<Vec2> points) : corners_(convexOutline(std::move(points))) {
    for (std::size_t i = 0; i < corners_.size(); ++i)
      distances_.push_back(length() + glm::distance(corner(i), corner(i + 1)));
  }

  double length() const { return distances_.back(); }
  /// How far along the outline its nearest point is, and how far away.
  Vec2 locate(const Vec2& point) const {
    Vec2 best(0, infinity);
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      const double share = nearestFraction(corner(i), corner(i + 1), point);
      const double away = glm::distance(glm::mix(corner(i), corner(i + 1), share), point);
      if (away < best.y) best = {glm::mix(distances_[i], distances_[i + 1], share), away};
    }
    return best;
  }

 private:
  Vec2 corner(std::size_t index) const { return corners_[index % corners_.size()]; }

  std::vector<Vec2> corners_;
  std::vector<double> distances_{0};
};

/// Each triangle gets vertices of its own, since the UVs jump where the outline closes.
void mapTread(Mesh& mesh, const Mat4& fromModel, const BeltOutline& outline, double uvPerMetre) {
  constexpr float cleatedV = 0.25F;
  constexpr float plainV = 0.75F;
  Mesh mapped{mesh.node, mesh.material, {}, {}, mesh.joints};
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const auto at = [&](std::size_t k) {
      return transformPoint(fromModel, mesh.restPosition(mesh.indices[first + k]));
    };
    const bool isFlank = std::abs(unitOr(glm::cross(at(1) - at(0), at(2) - at(0)), leftward).x) > 0.7;
    const double start = outline.locate({at(0).z, at(0).y}).x;
    for (std::size_t k = 0; k < 3; ++k) {
      const double along = start + std::remainder(outline.locate({at(k).z, at(k).y}).x - start, outline.length());
      mapped.indices.push_back(mapped.vertices.size());
      mapped.vertices.emplace_back(mesh.vertices[mesh.indices[first + k]]).uv = {along * uvPerMetre,
                                                                                 isFlank ? plainV : cleatedV};
      if (mesh.skinned()) mapped.influences.push_back(mesh.influences[mesh.indices[first + k]]);
    }
  }
  mesh = std::move(mapped);
}

}  // namespace

void paintTreads(Model& model, Chassis& chassis) {
  constexpr double cleats = 60;  // Round the whole belt.
  static const std::shared_ptr<const Image> tread = treadImage();
  std::map<int, int> painted;  // The new material for each old one.
  for (const Side side : bothSides) {
    const auto isBelt = [&](const Mesh& mesh) {
      return chassis.roles[mesh.node] == NodeRole{Role::Track, indexOf(side)};
    };
    std::vector<Vec2> points;
    for (const Mesh& mesh : model.meshes) {
      for (std::size_t i = 0; i < mesh.vertices.size() && isBelt(mesh); ++i) {
        const Vec3 point = transformPoint(chassis.fromModel, mesh.restPosition(i));
        points.emplace_back(point.z, point.y);
      }
    }
    const BeltOutline outline(std::move(points));
    if (outline.length() <= 0) continue;
    chassis.tracks[indexOf(side)].uvPerMetre = {cleats / outline.length(), 0};
    for (Mesh& mesh : model.meshes) {
      if (!isBelt(mesh)) continue;
      mapTread(mesh, chassis.fromModel, outline, cleats / outline.length());
      const auto [entry, isNew] = painted.try_emplace(mesh.material, static_cast<int>(model.materials.size()));
      const Material old = model.materials[mesh.material];
      // A colour that came from a palette texture is replaced by that of steel. Black would hide the cleats.
      const Vec3f colour = old.texture ? rgb(0x4a4a4c).vector() : glm::max(old.colour.vector(), 0.22F);
      if (isNew)
        model.materials.push_back({.name = "Tread", .colour = {colour.r, colour.g, colour.b}, .texture = tread});
      mesh.material = entry->second;
    }
  }
}

}  // namespace grouser
