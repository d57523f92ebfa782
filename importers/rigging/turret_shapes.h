// Finds candidates for a turret (TurretCandidate) and a gun (Barrel) by their shapes.
#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "importers/rigging/evidence.h"
#include "importers/rigging/survey.h"

namespace grouser {

/// A candidate gun: a long, thin part that is high on the vehicle and roughly horizontal.
struct Barrel {
  std::vector<int> islands;
  std::array<Vec3, 2> ends{};
  double radius = 0;

  double length() const { return glm::distance(ends[0], ends[1]); }
};

/// A candidate turret: a part that stands on the deck and is about as wide as it is long.
struct TurretCandidate {
  std::vector<int> islands;
  Box body;                   ///< The bounds, without any barrel that is fused to the dome.
  std::optional<Barrel> gun;  ///< ends[0] is the breech. Has no islands if it is fused to the dome.
  bool named = false;
  double prominence = 0;  ///< A length, which ranks the candidates of one model.
  Evidence evidence;      ///< That it is a turret at all.
};

inline bool isNamedArmed(const Survey& survey) {
  return survey.isTitled({"tank", "panzer", "apc", "ifv", "btr", "armored", "armoured"});
}

/// The candidates that are named or have a gun, likeliest first. Those whose evidence is against them come last.
std::vector<TurretCandidate> findTurretCandidates(const Survey& survey);

/// Finds an armed turret that is fused to the hull's island. Returns the turret's bounds and that island's index.
std::optional<std::pair<Box, int>> findFusedDome(const Survey& survey);

}  // namespace grouser
