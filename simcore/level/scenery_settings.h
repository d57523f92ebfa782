// The components of scenery: an imported model, a plain block, a collider, and what lets it break.
#pragma once

#include "simcore/level/fields/fields.h"
#include "simcore/level/geometry/primitives.h"
#include "simcore/level/level_settings.h"

namespace grouser {

struct ModelSettings : Record {
  Id asset;
  Colour tint;

  static const FieldTable& fields();
};

struct BlockSettings : Record {
  Shape shape = Shape::Box;
  Vec3 size{2, 2, 2};
  Colour colour = rgb(0xb0aca2);

  static const FieldTable& fields();
};

enum class ColliderShape { Convex, Box, Mesh };
inline std::vector<std::string> choiceNames(ColliderShape) { return {"convex", "box", "mesh"}; }

struct ColliderSettings : Record {
  ColliderShape shape = ColliderShape::Convex;
  double mass = 0;
  Id layer = sceneryLayer;
  Id material = asphalt;

  static const FieldTable& fields();
};

enum class BreakEffect { Fall, Shatter };
inline std::vector<std::string> choiceNames(BreakEffect) { return {"fall", "shatter"}; }

struct BreakableSettings : Record {
  double strength = 5000;
  BreakEffect effect = BreakEffect::Fall;

  /// A car would need 160 km/h to fell a tree of this strength, and a tank needs 6 km/h.
  static constexpr double treeStrength = 60'000;
  static const FieldTable& fields();
};

}  // namespace grouser
