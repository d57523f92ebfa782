#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// Something long, thin, high and about level.
struct Barrel {
  std::vector<int> islands;
  std::array<Vec3, 2> ends{};
  double radius = 0;

  double length() const { return glm::distance(ends[0], ends[1]); }
};

/// Something as broad as it is long that stands on the deck.
struct Dome {
  std::vector<int> islands;
  Box body;                   ///< Without a barrel that is a part of it.
  std::optional<Barrel> gun;  ///< The breech end first. It has no islands where it is a part of the dome.
  bool named = false;
  double score = 0;
};

/// What may be the turret, the likeliest first.
std::vector<Dome> findDomes(const Survey& survey);

/// The box round a dome with a gun that shares its island with the hull, and that island.
std::optional<std::pair<Box, int>> findFusedDome(const Survey& survey);

}  // namespace grouser
