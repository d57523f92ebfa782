// A small software rasteriser: orthographic projection, barycentric interpolation, a depth buffer and flat shading. It
// draws at twice the size and scales down, for antialiasing.
#include "editor/panels/thumbnail.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "importers/model/image.h"

namespace grouser {

namespace {

class Canvas {
 public:
  explicit Canvas(int side)
      : image(side, side, QImage::Format_ARGB32_Premultiplied),
        depths_(static_cast<std::size_t>(side) * side, -infinity) {
    image.fill(Qt::transparent);
  }

  /// Rasterises a triangle. `colourAt` takes the barycentric weights of `b` and `c`.
  template <class ColourAt>
  void fill(const Vec3& a, const Vec3& b, const Vec3& c, ColourAt colourAt) {
    const Vec3 normal = glm::cross(b - a, c - a);
    if (std::abs(normal.z) < 1e-9) return;
    const auto light = static_cast<float>(
        0.5 + 0.6 * std::abs(glm::dot(glm::normalize(normal), glm::normalize(Vec3(0.35, -0.75, 0.55)))));
    const glm::ivec3 low = glm::max(glm::min(a, glm::min(b, c)), 0.0);
    const glm::ivec3 high = glm::min(glm::max(a, glm::max(b, c)), image.width() - 1.0);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const double u = ((x - a.x) * (c.y - a.y) - (y - a.y) * (c.x - a.x)) / normal.z;
        const double v = ((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)) / normal.z;
        double& depth = depths_[y * image.width() + x];
        if (u < 0 || v < 0 || u + v > 1 || a.z + u * (b.z - a.z) + v * (c.z - a.z) <= depth) continue;
        depth = a.z + u * (b.z - a.z) + v * (c.z - a.z);
        const glm::ivec3 colour = glm::min(colourAt(static_cast<float>(u), static_cast<float>(v)) * light, 1.F) * 255.F;
        image.setPixel(x, y, qRgb(colour.r, colour.g, colour.b));
      }
    }
  }

  QImage image;

 private:
  std::vector<double> depths_;
};

float wrapped(float place, Wrap wrap) {
  if (wrap == Wrap::Mirror) return 1 - std::abs(glm::mod(place, 2.F) - 1);
  return wrap == Wrap::Clamp ? std::clamp(place, 0.F, 1.F) : glm::fract(place);
}

Vec3f texelAt(const Pixels& pixels, const Vec2f& uv, const std::array<Wrap, 2>& wrap) {
  if (pixels.bytes.empty()) return Vec3f(1);
  const glm::ivec2 at =
      glm::clamp(glm::ivec2(Vec2f(wrapped(uv.x, wrap[0]), wrapped(uv.y, wrap[1])) * Vec2f(pixels.width, pixels.height)),
                 {0, 0}, {pixels.width - 1, pixels.height - 1});
  const std::uint8_t* texel = &pixels.bytes[4 * (static_cast<std::size_t>(at.y) * pixels.width + at.x)];
  return Vec3f(texel[0], texel[1], texel[2]) / 255.F;
}

}  // namespace

QImage drawThumbnail(const Appearance& look, int side, const std::vector<NodePose>& pose) {
  if (!look.model) return {};
  const RiggedModel& rigged = *look.model;
  const Mat4 toView = Transform{.rotation = glm::angleAxis(0.42, leftward) * headingRotation(-0.75)}.matrix() *
                      Transform{.scale = look.world.scale}.matrix();
  const auto viewed = [&](const Mesh& mesh, std::size_t vertex) {
    const Vec3 rest = transformPoint(rigged.chassis.fromModel, mesh.restPosition(vertex));
    return transformPoint(toView, pose.empty() ? rest : transformPoint(pose[mesh.mover(vertex)].motion, rest));
  };
  Box seen;
  for (const Mesh& mesh : rigged.model->meshes) {
    for (std::size_t i = 0; i < mesh.vertices.size() && rigged.shows(mesh); ++i) seen.add(viewed(mesh, i));
  }
  Canvas canvas(2 * side);
  const double scale = 1.9 * side / std::max({seen.size().x, seen.size().y, 1e-9});
  std::map<const Image*, Pixels> textures;
  for (const Mesh& mesh : rigged.model->meshes) {
    const Material& material = rigged.materials[mesh.material];
    const auto [texture, isNew] = textures.try_emplace(material.texture.get());
    if (isNew && material.texture) texture->second = decodeImage(*material.texture).value_or(Pixels());
    const Pixels& pixels = texture->second;
    // An emission map is mostly black, and too fine to show at this size.
    const Vec3f glow = material.emissionMap ? Vec3f(0) : glm::pow(material.emission, Vec3f(1 / displayGamma));
    for (std::size_t i = 0; i < mesh.indices.size() && rigged.shows(mesh); i += 3) {
      const auto at = [&](int k) {
        return (viewed(mesh, mesh.indices[i + k]) - seen.centre()) * Vec3(scale, -scale, scale) + Vec3(side, side, 0);
      };
      const auto corner = [&](int k) -> const Vertex& { return mesh.vertices[mesh.indices[i + k]]; };
      canvas.fill(at(0), at(1), at(2), [&](float u, float v) {
        const Vec2f uv = corner(0).uv * (1 - u - v) + corner(1).uv * u + corner(2).uv * v;
        const Vec3f painted =
            (Vec3f(corner(0).colour) * (1 - u - v) + Vec3f(corner(1).colour) * u + Vec3f(corner(2).colour) * v) / 255.F;
        return glow +
               material.colour.vector() * look.tint.vector() * painted * texelAt(pixels, uv, material.textureWrap);
      });
    }
  }
  return canvas.image.scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

}  // namespace grouser
