// Finds contacts by voxelising the islands' surfaces on a coarse grid, then flood-fills roles from island to island.
#include "importers/rigging/contacts.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace grouser {

namespace {

constexpr std::array carrierRoles{Role::Hull, Role::Turret, Role::Gun};

/// A voxel grid. Each cell has one bit per role in carrierRoles, set if such a surface passes through or beside it.
class ContactGrid {
 public:
  explicit ContactGrid(const Box& box)
      : cell_(glm::length(box.size()) / 150),
        box_(box.grown(2 * cell_)),
        counts_(box_.size() / cell_ + 3.0),
        marks_(static_cast<std::size_t>(counts_.x) * counts_.y * counts_.z) {}

  std::vector<int> cellsOf(const MeshIsland& island) {
    std::vector<int> cells;
    for (const Corners& corners : island.triangles) {
      std::array at{island.points[corners[0]], island.points[corners[1]], island.points[corners[2]]};
      if (std::max({at[0].y, at[1].y, at[2].y}) < box_.low.y) continue;
      // Sample in rows parallel to the shortest edge, so that a sliver triangle costs only its length.
      for (int turns = 0; turns < 2 && glm::distance(at[1], at[2]) >
                                           std::min(glm::distance(at[0], at[1]), glm::distance(at[0], at[2]));
           ++turns)
        at = {at[1], at[2], at[0]};
      const int rows = stepsAlong(std::max(glm::distance(at[0], at[1]), glm::distance(at[0], at[2])));
      for (int row = 0; row <= rows; ++row)
        addLine(cells, glm::mix(at[0], at[1], 1.0 * row / rows), glm::mix(at[0], at[2], 1.0 * row / rows));
    }
    for (const int cell : cells) marks_[cell] ^= listed;
    return cells;
  }

  void mark(const std::vector<int>& cells, Role role) {
    const auto bit = static_cast<std::uint8_t>(1 << (std::ranges::find(carrierRoles, role) - carrierRoles.begin()));
    for (const int cell : cells) {
      for (const int step : {1, counts_.x, counts_.x * counts_.y}) {
        marks_[cell - step] |= bit;
        marks_[cell + step] |= bit;
      }
      marks_[cell] |= bit;
    }
  }

  std::optional<Role> mostTouched(const std::vector<int>& cells) const {
    std::array<int, 3> touches{};
    for (const int cell : cells) {
      for (std::size_t k = 0; k < touches.size(); ++k) touches[k] += marks_[cell] >> k & 1;
    }
    const auto* most = std::ranges::max_element(touches);
    return *most > 0 ? std::optional(carrierRoles[most - touches.begin()]) : std::nullopt;
  }

 private:
  static constexpr std::uint8_t listed = 128;  ///< Marks a cell that cellsOf has already listed.

  int stepsAlong(double length) const { return static_cast<int>(std::min(length / cell_, 500.0)) + 1; }

  void addLine(std::vector<int>& cells, const Vec3& from, const Vec3& to) {
    const int steps = stepsAlong(glm::distance(from, to));
    for (int step = 0; step <= steps; ++step) {
      const Vec3 point = glm::mix(from, to, 1.0 * step / steps);
      if (!box_.holds({point, point})) continue;
      const glm::ivec3 at((point - box_.low) / cell_ + 1.0);
      const int cell = at.x + counts_.x * (at.y + counts_.y * at.z);
      if ((marks_[cell] & listed) == 0) marks_[cells.emplace_back(cell)] |= listed;
    }
  }

  double cell_;
  Box box_;
  glm::ivec3 counts_;
  std::vector<std::uint8_t> marks_;
};

}  // namespace

std::vector<int> spreadByContact(Survey& survey, const std::vector<int>& anchors, std::vector<int> loose) {
  if (loose.empty()) return {};
  const Box room = survey.boundsOf(loose).grown(0.02 * survey.gear.size().z);
  ContactGrid grid(Box{room.low, glm::max(room.high, room.low + 0.5 * survey.gear.size().z)});
  for (const int island : anchors) {
    if (room.touches(survey.islands[island].box))
      grid.mark(grid.cellsOf(survey.islands[island]), survey.roles[island].role);
  }
  std::map<int, std::vector<int>> cells;
  for (const int island : loose) cells[island] = grid.cellsOf(survey.islands[island]);
  for (std::vector<int> reached{0}; !reached.empty();) {
    reached.clear();
    std::erase_if(loose, [&](int island) {
      const std::optional<Role> role = grid.mostTouched(cells[island]);
      if (role) survey.roles[reached.emplace_back(island)] = {*role};
      return role.has_value();
    });
    for (const int island : reached) grid.mark(cells[island], survey.roles[island].role);
  }
  return loose;
}

}  // namespace grouser
