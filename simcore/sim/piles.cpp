#include "simcore/sim/piles.h"

#include <array>
#include <set>

#include "simcore/level/scenery_settings.h"

namespace grouser {
namespace {

/// A hierarchical grid of oriented boxes. A box is filed by its centre, in the grid whose cells are just wider than it.
class BoxGrid {
 public:
  using Cell = std::array<std::int64_t, 4>;  ///< log2 of the cell width, then the x, y and z indices.

  static Cell cellOf(const Vec3& point, int power) {
    const Vec3 place = glm::floor(glm::clamp(point / std::ldexp(1.0, power), -1e15, 1e15));
    return {power, static_cast<std::int64_t>(place.x), static_cast<std::int64_t>(place.y),
            static_cast<std::int64_t>(place.z)};
  }
  static int powerFor(double diagonal) { return std::ilogb(std::max(diagonal, 1e-3)) + 1; }

  void add(const Appearance& look, const Vec3& centre, int power) {
    cells_[cellOf(centre, power)].push_back({look.world, look.model->chassis.bounds});
    powers_.insert(power);
  }

  /// How many boxes hold the point. It stops counting at `most`.
  int countAround(const Vec3& point, int most) const {
    int count = 0;
    for (const int power : powers_) {
      // A box reaches at most half a cell from its centre, so eight cells hold all that can reach the point.
      const Box nearby = Box{point, point}.grown(std::ldexp(0.5, power));
      for (int corner = 0; corner < 8; ++corner) {
        const auto cell = cells_.find(cellOf(nearby.corner(corner), power));
        if (cell == cells_.end()) continue;
        for (const auto& [pose, bounds] : cell->second) {
          const Vec3 local = pose.unapply(point);
          if (bounds.holds({local, local}) && ++count == most) return count;
        }
      }
    }
    return count;
  }

 private:
  std::map<Cell, std::vector<std::pair<Transform, Box>>> cells_;
  std::set<int> powers_;
};

/// Point `index` of a horizontal spiral whose points are at least `pitch` apart. Vogel's sunflower model: angle = n ×
/// golden angle, radius ∝ √n.
Vec3 spiralPlace(int index, double pitch) {
  const double goldenAngle = pi * (3 - std::sqrt(5.0));
  constexpr double nearestNeighbour = 1.6;  // In units of the spiral's scale.
  return headingRotation(index * goldenAngle) * forward * (pitch / nearestNeighbour * std::sqrt(index + 4.0));
}

bool isMovingBody(const Entity& entity) {
  const auto* collider = entity.get<ColliderSettings>();
  return vehicleKind(entity) != RigKind::None || (collider && collider->mass > 0);
}

}  // namespace

std::map<Id, Vec3> spreadPiles(const Level& level, const ModelLibrary& models) {
  BoxGrid placed;
  std::map<BoxGrid::Cell, int> spiralLengths;
  std::map<Id, Vec3> places;
  const auto place = [&](const Entity& entity) {
    Appearance look = isMovingBody(entity) ? models.appearance(level, entity) : Appearance();
    if (!look.model || look.model->chassis.bounds.empty()) return;
    const Box& bounds = look.model->chassis.bounds;
    const double diagonal = glm::length(bounds.size() * look.world.scale);
    const int power = BoxGrid::powerFor(diagonal);
    const Vec3 start = look.world.apply(bounds.centre());
    Vec3 centre = start;
    if (placed.countAround(start, mostBodiesInOnePlace) == mostBodiesInOnePlace) {
      const double height = start.y - level.terrain()->groundAt(start).y;
      int& length = spiralLengths[BoxGrid::cellOf(start, power)];
      do {
        centre = level.terrain()->groundAt(start + spiralPlace(length++, diagonal)) + upward * height;
      } while (placed.countAround(centre, mostBodiesInOnePlace / 2) == mostBodiesInOnePlace / 2);
      places[entity.id] = look.world.position += centre - start;
    }
    placed.add(look, centre, power);
  };
  // Place the player first, so that it is never the body that is moved.
  const Id player = level.settings().player;
  if (level.entity(player)) place(*level.entity(player));
  for (const auto& [id, entity] : level.entities()) {
    if (id != player) place(*entity);
  }
  return places;
}

}  // namespace grouser
