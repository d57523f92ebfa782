#include "simcore/controllers/camera/follow_camera.h"

#include "simcore/frame/input.h"

namespace grouser {

void FollowCamera::step(const FollowCameraSettings& settings, const Transform& target, const Box& bounds,
                        const Terrain& terrain) {
  const double size = std::pow(std::max(bounds.size().z * target.scale.z, 0.1) / 2, 0.6);
  const Vec3 aim = target.position + upward * (0.6 * bounds.high.y * target.scale.y);
  const double heading = headingOf(target.rotation * forward);
  const double height = aim.y + settings.height * size;
  const auto catchUp = [&](double rate) { return view_ ? 1 - std::exp(-rate * stepSeconds) : 1; };
  heading_ += wrapAngle(heading - heading_) * catchUp(settings.rotationDamping);
  height_ += (height - height_) * catchUp(settings.heightDamping);

  Vec3 eye = aim - headingRotation(heading_) * forward * (settings.distance * size);
  eye.y = std::max(height_, terrain.groundAt(eye).y + 0.4 * size);
  view_ = Camera{eye, aim, 50};
}

}  // namespace grouser
