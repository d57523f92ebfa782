#include "simcore/level/geometry/weapon_models.h"

#include "simcore/level/geometry/primitives.h"

namespace grouser {
namespace {

/// Adds a surface of revolution: a profile of (z, radius), from back to front, about an axis along Z at y = `height`.
void addLathe(Mesh& mesh, float height, const std::vector<Vec2f>& profile) {
  constexpr int sides = 10;
  const auto at = [&](const Vec2f& ring, int side) {
    const double angle = 2 * pi * side / sides;
    return Vec3f(std::max(ring.y, 1e-3F) * std::cos(angle), height + std::max(ring.y, 1e-3F) * std::sin(angle), ring.x);
  };
  for (std::size_t i = 1; i < profile.size(); ++i) {
    for (int side = 0; side < sides; ++side)
      addFace(mesh,
              {at(profile[i - 1], side), at(profile[i - 1], side + 1), at(profile[i], side + 1), at(profile[i], side)});
  }
}

std::shared_ptr<const RiggedModel> makeBall(Colour colour, bool glows, float opacity = 1) {
  constexpr int rings = 6;
  std::vector<Vec2f> profile(rings + 1);
  for (int i = 0; i <= rings; ++i) profile[i] = Vec2(-std::cos(pi * i / rings), std::sin(pi * i / rings));
  Mesh mesh;
  addLathe(mesh, 0, profile);
  for (Vertex& vertex : mesh.vertices) vertex.normal = vertex.position;
  return modelOf({mesh}, {{.name = "Ball", .colour = colour, .glows = glows, .opacity = opacity}});
}

}  // namespace

const std::shared_ptr<const RiggedModel>& launcherModel() {
  static const std::shared_ptr<const RiggedModel> model = [] {
    Mesh stand{0, 0};
    Mesh tube{0, 1};
    addCuboid(stand, {0, 0, 0}, {0.9F, 0.12F, 0.9F});
    addCuboid(stand, {0, 0, 0}, {0.18F, 1.15F, 0.18F});
    addCuboid(stand, {0, 1.05F, 0}, {0.44F, 0.25F, 0.4F});
    addLathe(tube, 1.3F,
             {{-0.75F, 0},
              {-0.75F, 0.22F},
              {-0.55F, 0.18F},
              {0.65F, 0.18F},
              {0.68F, 0.21F},
              {0.8F, 0.21F},
              {0.8F, 0.15F},
              {0.3F, 0}});
    return modelOf({stand, tube}, {{"Stand", rgb(0x4a4f55)}, {"Tube", rgb(0x5f6f48)}});
  }();
  return model;
}

const std::shared_ptr<const RiggedModel>& missileModel() {
  static const std::shared_ptr<const RiggedModel> model = [] {
    Mesh body{0, 0};
    Mesh trim{0, 1};
    Mesh flame{0, 2};
    addLathe(body, 0, {{-0.45F, 0}, {-0.45F, 0.07F}, {0.25F, 0.07F}});
    addLathe(trim, 0, {{0.25F, 0.07F}, {0.38F, 0.05F}, {0.48F, 0}});
    addCuboid(trim, {0, -0.17F, -0.36F}, {0.012F, 0.34F, 0.16F});
    addCuboid(trim, {0, -0.006F, -0.36F}, {0.34F, 0.012F, 0.16F});
    addLathe(flame, 0, {{-0.8F, 0}, {-0.52F, 0.07F}, {-0.45F, 0.04F}});
    return modelOf(
        {body, trim, flame},
        {{"Body", rgb(0xe9ebee)}, {"Trim", rgb(0xc8372d)}, {"Flame", rgb(0xffc94a), nullptr, false, 0, true}});
  }();
  return model;
}

const std::shared_ptr<const RiggedModel>& smokeModel() {
  static const auto model = makeBall(rgb(0xe2e2de), false, 0.7F);
  return model;
}

const std::shared_ptr<const RiggedModel>& flameModel() {
  static const auto model = makeBall(Colour(), true, 0.8F);
  return model;
}

const std::shared_ptr<const RiggedModel>& flashModel() {
  static const auto model = makeBall(Colour(), true, 0.3F);
  return model;
}

const std::shared_ptr<const RiggedModel>& lampGlowModel() {
  static const auto model = makeBall(Colour(), true, 0.99F);
  return model;
}

const std::shared_ptr<const RiggedModel>& tracerModel() {
  static const auto model = makeBall(rgb(0xfff1c2), true);
  return model;
}

const std::shared_ptr<const RiggedModel>& dustModel() {
  static const auto model = makeBall(rgb(0xc9b894), false, 0.16F);
  return model;
}

}  // namespace grouser
