// The components of scenery: an imported model, a plain block, and a collider.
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

}  // namespace grouser
