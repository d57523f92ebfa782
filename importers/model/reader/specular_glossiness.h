// Turns a material of KHR_materials_pbrSpecularGlossiness into one of metal and roughness, which is what is drawn and
// exported.
#pragma once

#include <memory>

#include "simcore/level/geometry/model.h"

namespace grouser {

struct SpecularGlossiness {
  Vec3f specular{1};  ///< Linear RGB.
  float glossiness = 1;
  std::shared_ptr<const Image> map;  ///< Its colour multiplies `specular`, and its alpha `glossiness`.
};

/// `material` comes with the diffuse colour and texture. Where there are images, they must lie on the mesh alike; a new
/// texture and a new surface map are made from them.
void convertToMetalRoughness(Material& material, const SpecularGlossiness& source);

}  // namespace grouser
