// Where a level's water is. It lies wherever the terrain is below a surface, so a shore needs no line of its own. That
// is the terrain before the roads cut into it, so that an underpass by the sea stays dry.
#pragma once

#include <optional>
#include <vector>

#include "simcore/level/level.h"
#include "simcore/level/roads/path.h"

namespace grouser {

struct WaterSurface {
  double height = 0;
  Vec3 current{0};  ///< In m/s.
};

/// The sea, a lake or a river, in the world.
class WaterBody {
 public:
  WaterBody(const Transform& world, const WaterSettings& settings);
  /// The sea.
  WaterBody(double level, Colour colour);

  /// The surface above or below a point, if the point is within the banks, whatever the terrain's height is there.
  std::optional<WaterSurface> surfaceAt(const Vec3& point) const;
  /// How far a point is within the banks, in metres. It is negative outside them.
  double distanceWithin(const Vec3& point) const;
  /// Its top is the highest point of the surface.
  const Box& bounds() const { return bounds_; }
  const Colour& colour() const { return colour_; }
  bool isLake() const { return !outline_.empty(); }
  bool isSea() const { return isSea_; }

 private:
  std::vector<Vec3> outline_;  ///< Of a lake.
  Path course_;                ///< Of a river.
  double halfWidth_ = 0;
  double current_ = 0;
  Colour colour_;
  Box bounds_;
  bool isSea_ = false;
};

/// A smooth curve through the points, with a point every few metres.
std::vector<Vec3> curveThrough(const std::vector<Vec3>& points, bool closed);

/// All the water of a level.
class Waters {
 public:
  explicit Waters(const Level& level) : level_(level) { note(settingsId); }

  /// Call it after an entity or the settings have changed.
  void note(Id id);
  /// Nothing that is wholly above this height is wet.
  double highest() const { return highest_; }
  /// The surface of the water that a point is in or above.
  std::optional<WaterSurface> at(const Vec3& point) const;

 private:
  const Level& level_;
  std::map<Id, WaterBody> bodies_;  ///< The sea is under `settingsId`.
  double highest_ = -infinity;
};

/// The body of water of an entity, or for `settingsId` the sea, if there is one.
std::optional<WaterBody> waterOf(const Level& level, Id id);

}  // namespace grouser
