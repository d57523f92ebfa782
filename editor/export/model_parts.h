#pragma once

#include <string>
#include <vector>

#include "simcore/view/scene.h"

namespace grouser {

/// A model as an engine wants it: in the vehicle's frame, with one named part for each thing that moves as one, its
/// wheels straight and its turret ahead.
struct ModelParts {
  struct Part {
    std::string name;
    int parent = -1;
    Vec3 pivot{0};
    int node = -1;             ///< One of the model's, which it moves with.
    Mat4 straightened{1};      ///< What that node's motion is at rest.
    std::vector<Mesh> meshes;  ///< About the pivot. A skin's joints are places in `joints`.
    bool skinned = false;
  };

  /// `hidden` has a flag for each of the model's nodes, or none.
  explicit ModelParts(const Appearance& look, const std::vector<bool>& hidden = {}, double scale = 1);

  /// Within its parent.
  Transform localOf(const Part& part, const std::vector<NodePose>& pose) const;

  std::vector<Part> parts;  ///< Parents first.
  std::vector<int> joints;  ///< The parts that skins follow.
};

/// Such as "wheel_left_1" or "upper_wheel_right_2", counted from the front.
std::string wheelName(const Chassis& chassis, const Wheel& wheel);
inline std::string boneName(const Chassis& chassis, const Wheel& wheel) {
  return "bone" + wheelName(chassis, wheel).substr(5);
}
/// The model's materials, with the look's tint.
std::vector<Material> tintedMaterials(const Appearance& look);

}  // namespace grouser
