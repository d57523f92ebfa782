// Splits a rigged model into named rigid parts (hull, wheels, turret, gun) for export to a game engine.
#pragma once

#include <string>
#include <vector>

#include "simcore/view/vehicle_parts.h"

namespace grouser {

/// The parts are in the vehicle's frame, with the wheels straight and the turret facing forward.
struct ModelParts {
  struct Part {
    std::string name;
    int parent = -1;
    Vec3 pivot{0};
    int node = -1;             ///< The model's node that drives this part, or -1.
    Mat4 straightened{1};      ///< The motion of `node` in the rest pose.
    std::vector<Mesh> meshes;  ///< Relative to `pivot`. A skin's joint indices refer to `joints`.
    bool skinned = false;
  };

  /// `hidden` has a flag for each of the model's nodes, or none.
  explicit ModelParts(const Appearance& look, const std::vector<bool>& hidden = {}, double scale = 1);

  /// A part's transform relative to its parent, in the given pose.
  Transform localOf(const Part& part, const std::vector<NodePose>& pose) const;

  std::vector<Part> parts;  ///< Parents first.
  std::vector<int> joints;  ///< The parts that skins follow.
};

/// The model's materials, with the look's tint.
std::vector<Material> tintedMaterials(const Appearance& look);

}  // namespace grouser
