// Converts a KHR_materials_pbrSpecularGlossiness material to metal-roughness, which Grouser draws and exports.
#pragma once

#include <memory>

#include "simcore/level/geometry/model.h"

namespace grouser {

struct SpecularGlossiness {
  Vec3f specular{1};  ///< Linear RGB.
  float glossiness = 1;
  std::shared_ptr<const Image> map;  ///< Its colour multiplies `specular`, and its alpha `glossiness`.
};

/// On entry, `material` holds the diffuse colour and texture. The texture and `source.map` must share one UV mapping,
/// since a new base texture and a new surface map are computed from them texel by texel.
void convertToMetalRoughness(Material& material, const SpecularGlossiness& source);

}  // namespace grouser
