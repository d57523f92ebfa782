// Built-in shapes (box, ramp, cylinder, pole, fence), and helpers for building meshes in code.
#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "simcore/level/geometry/rigged_model.h"

namespace grouser {

enum class Shape { Box, Ramp, Cylinder, Pole, Fence };
inline std::vector<std::string> choiceNames(Shape) { return {"box", "ramp", "cylinder", "pole", "fence"}; }

/// A shape that is 1 m along each axis and stands on the origin. A ramp rises toward +Z, a cylinder lies along X,
/// and a pole is a cylinder that stands.
const std::shared_ptr<const RiggedModel>& unitShape(Shape shape);

/// Adds a flat convex face whose corners run anticlockwise seen from outside.
void addFace(Mesh& mesh, const std::vector<Vec3f>& corners);

/// Adds a box that stands on `base`.
void addCuboid(Mesh& mesh, const Vec3f& base, const Vec3f& size);

/// Wraps meshes in a model that has one node and no rig.
std::shared_ptr<const RiggedModel> modelOf(std::vector<Mesh> meshes, std::vector<Material> materials,
                                           bool oneOff = false);

}  // namespace grouser
