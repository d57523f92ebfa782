#include "simcore/view/road_signs.h"

#include "simcore/level/geometry/primitives.h"

namespace grouser {
namespace {

const Material poleSteel{"Steel", rgb(0x70757b)};

/// A regular polygon that faces -Z, with a flat top.
void addPlate(Mesh& mesh, const Vec3f& centre, float radius, int sides) {
  std::vector<Vec3f> corners;
  for (int i = 0; i < sides; ++i) {
    const double angle = pi * (2 * i + 1) / sides;
    corners.push_back(centre + Vec3f(std::sin(angle), std::cos(angle), 0) * radius);
  }
  addFace(mesh, corners);
}

std::shared_ptr<const RiggedModel> makeSignalHead(Light lit) {
  constexpr std::array colours{rgb(0xff3226), rgb(0xffb300), rgb(0x2df06e)};
  std::vector<Mesh> meshes{{0, 0}, {0, 1}, {0, 2}};
  addCuboid(meshes[0], {0, -0.5F, 0}, {0.12F, 3.1F, 0.12F});
  addCuboid(meshes[1], {0, 2.5F, 0}, {0.5F, 1.4F, 0.3F});
  for (int lamp = 0; lamp < 3; ++lamp) {
    const Vec3f centre(0, 3.63F - 0.43F * static_cast<float>(lamp), -0.16F);
    const bool on = lamp == static_cast<int>(lit);
    addPlate(meshes[on ? 2 : 0], centre, on ? 0.2F : 0.14F, 12);
  }
  // A lit cap repeats the signal's colour, so that it can be seen from above.
  addCuboid(meshes[2], {0, 3.9F, 0}, {0.5F, 0.07F, 0.3F});
  Material lamp{"Lamp", colours[static_cast<std::size_t>(lit)]};
  lamp.glows = true;
  return modelOf(std::move(meshes), {poleSteel, {"Housing", rgb(0x1d1f22)}, lamp});
}

std::shared_ptr<const RiggedModel> makeSign(bool stop) {
  std::vector<Mesh> meshes{{0, 0}, {0, 1}, {0, 2}};
  const int sides = stop ? 8 : 3;
  const float radius = stop ? 0.45F : 0.6F;
  addCuboid(meshes[0], {0, -0.5F, 0}, {0.07F, 2.9F, 0.07F});
  addPlate(meshes[0], {0, 2.3F, -0.04F}, radius, sides);
  addPlate(meshes[1], {0, 2.3F, -0.055F}, radius, sides);
  if (stop) {
    addCuboid(meshes[2], {0, 2.22F, -0.07F}, {0.58F, 0.16F, 0.01F});
  } else {
    addPlate(meshes[2], {0, 2.3F, -0.07F}, 0.38F, sides);
  }
  return modelOf(std::move(meshes), {poleSteel, {"Red", rgb(0xd22a22)}, {"White", rgb(0xf2f2ee)}});
}

}  // namespace

const std::shared_ptr<const RiggedModel>& signalHead(Light lit) {
  static const std::array heads{makeSignalHead(Light::Red), makeSignalHead(Light::Amber), makeSignalHead(Light::Green)};
  return heads[static_cast<std::size_t>(lit)];
}

const std::shared_ptr<const RiggedModel>& stopSign() {
  static const auto sign = makeSign(true);
  return sign;
}

const std::shared_ptr<const RiggedModel>& giveWaySign() {
  static const auto sign = makeSign(false);
  return sign;
}

}  // namespace grouser
