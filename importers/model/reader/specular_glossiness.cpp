// With base colour c and metalness m, a metal-roughness surface has the diffuse colour c(1 - m)(1 - f) and the specular
// colour f(1 - m) + cm, where f is the reflectance of a non-metal (glTF 2.0, appendix B). Eliminating c, by brightness,
// leaves a quadratic in m.
#include "importers/model/reader/specular_glossiness.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>

#include "importers/model/image.h"

namespace grouser {
namespace {

constexpr float nonMetalReflectance = 0.04F;

struct MetalSurface {
  Vec3f base;  ///< Linear RGB.
  float metallic;
};

float brightestOf(const Vec3f& colour) { return std::max({colour.r, colour.g, colour.b}); }

MetalSurface metalSurfaceOf(const Vec3f& diffuse, const Vec3f& specular) {
  constexpr float f = nonMetalReflectance;
  const float s = brightestOf(specular);
  if (s <= f) return {diffuse, 0};
  // Solve f m² + (d / (1 - f) + s - 2f) m + (f - s) = 0, where d and s are the diffuse and specular brightness.
  const float linear = brightestOf(diffuse) / (1 - f) + s - 2 * f;
  const float metallic = std::clamp((std::sqrt(linear * linear + 4 * f * (s - f)) - linear) / (2 * f), 0.F, 1.F);
  // The two colours' equations, added, give c without dividing by m or by 1 - m.
  return {glm::clamp(diffuse / (1 - f) + specular - f * (1 - metallic), 0.F, 1.F), metallic};
}

/// The linear RGB and alpha of `pixels` at (x, y) of `grid`, which may differ in size. White if `pixels` is empty.
Vec4f linearTexel(const Pixels& pixels, std::size_t x, std::size_t y, const Pixels& grid) {
  static const std::array<float, 256> linear = [] {
    std::array<float, 256> table{};
    for (std::size_t i = 0; i < table.size(); ++i) table[i] = std::pow(static_cast<float>(i) / 255, displayGamma);
    return table;
  }();
  if (pixels.bytes.empty()) return Vec4f(1);
  const std::uint8_t* texel =
      &pixels.bytes[4 * (y * pixels.height / grid.height * pixels.width + x * pixels.width / grid.width)];
  return {linear[texel[0]], linear[texel[1]], linear[texel[2]], static_cast<float>(texel[3]) / 255};
}

void appendTexel(Pixels& pixels, const Vec4f& texel) {
  for (int k = 0; k < 4; ++k) pixels.bytes.push_back(static_cast<std::uint8_t>(std::lround(texel[k] * 255)));
}

Vec3f shownOf(const Vec3f& linear) { return glm::pow(linear, Vec3f(1 / displayGamma)); }

}  // namespace

void convertToMetalRoughness(Material& material, const SpecularGlossiness& source) {
  const Vec3f diffuse = glm::pow(material.colour.vector(), Vec3f(displayGamma));
  const bool variesByTexel = source.map || brightestOf(source.specular) > nonMetalReflectance;
  const auto pixelsOf = [&](const std::shared_ptr<const Image>& image) {
    return image && variesByTexel ? decodeImage(*image).value_or(Pixels()) : Pixels();
  };
  const Pixels diffuseMap = pixelsOf(material.texture);
  const Pixels specularMap = pixelsOf(source.map);
  if (diffuseMap.bytes.empty() && specularMap.bytes.empty()) {
    const MetalSurface surface = metalSurfaceOf(diffuse, source.specular);
    const Vec3f shown = shownOf(surface.base);
    material.colour = {shown.r, shown.g, shown.b};
    material.metallic = surface.metallic;
    material.roughness = 1 - source.glossiness;
    return;
  }

  Pixels base{std::max(diffuseMap.width, specularMap.width), std::max(diffuseMap.height, specularMap.height)};
  Pixels finish = base;
  for (int y = 0; y < base.height; ++y) {
    for (int x = 0; x < base.width; ++x) {
      const Vec4f painted = linearTexel(diffuseMap, x, y, base);
      const Vec4f shine = linearTexel(specularMap, x, y, base);
      const MetalSurface surface = metalSurfaceOf(diffuse * Vec3f(painted), source.specular * Vec3f(shine));
      appendTexel(base, {shownOf(surface.base), painted.a});
      appendTexel(finish, {1, 1 - source.glossiness * shine.a, surface.metallic, 1});
    }
  }
  const std::string name = (material.texture ? material.texture : source.map)->name;
  material.texture = std::make_shared<const Image>(Image{name, encodePng(base)});
  material.surfaceMap = std::make_shared<const Image>(Image{name, encodePng(finish)});
  material.surfaceMapping = {.wrap = material.textureWrap};
  material.colour = {};
  material.metallic = material.roughness = 1;
}

}  // namespace grouser
