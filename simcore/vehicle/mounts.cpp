#include "simcore/vehicle/mounts.h"

#include <cassert>

namespace grouser {
namespace {

Quat rotationOf(const MountSpec& mount, double angle) {
  return mount.axis == MountAxis::Traverse ? headingRotation(angle) : glm::angleAxis(-angle, leftward);
}

/// Takes a point of the vehicle's frame into the frame that turns with a mount, or with the hull for -1.
Vec3 seenFrom(std::span<const MountSpec> mounts, std::span<const double> angles, int mount, const Vec3& point) {
  if (mount < 0) return point;
  const MountSpec& own = mounts[mount];
  return own.pivot + rotationOf(own, -angles[mount]) * (seenFrom(mounts, angles, own.parent, point) - own.pivot);
}

/// A gun that stands `offset` to the left of its turret's axis points at a target at distance d when the turret points
/// asin(offset / d) to the right of it.
double parallaxOf(double offset, const Vec3& toAim) {
  return std::asin(std::clamp(offset / std::max(glm::length(toAim), 1e-9), -1.0, 1.0));
}

/// A turret lays its first gun on the aim.
double wantedTraverse(std::span<const MountSpec> mounts, std::span<const double> angles, int index, const Vec3& aim) {
  const MountSpec& turret = mounts[index];
  const auto gun = std::ranges::find_if(
      mounts, [&](const MountSpec& other) { return other.parent == index && other.axis == MountAxis::Elevation; });
  const Vec3 toAim = flat(seenFrom(mounts, angles, turret.parent, aim) - turret.pivot);
  return wrapAngle(headingOf(toAim) - (gun == mounts.end() ? 0 : parallaxOf(gun->pivot.x - turret.pivot.x, toAim)));
}

/// The elevation that will be right once the gun's turret has turned to the aim.
double wantedElevation(std::span<const MountSpec> mounts, std::span<const double> angles, int index, const Vec3& aim) {
  const MountSpec& gun = mounts[index];
  double range = glm::length(flat(aim - gun.pivot));
  if (gun.parent >= 0) {
    const MountSpec& turret = mounts[gun.parent];
    const Vec3 toAim = flat(seenFrom(mounts, angles, turret.parent, aim) - turret.pivot);
    const Vec3 offset = gun.pivot - turret.pivot;
    range = glm::length(toAim) * std::cos(parallaxOf(offset.x, toAim)) - offset.z;
  }
  return std::atan2(aim.y - gun.pivot.y, std::max(range, 0.0));
}

}  // namespace

void aimMounts(std::span<const MountSpec> mounts, std::span<double> angles, std::span<const MountStop> stops,
               const Vec3& aim, double seconds) {
  assert(angles.size() == mounts.size() && stops.size() == mounts.size());
  for (int i = 0; i < std::ssize(mounts); ++i) {
    const MountSpec& mount = mounts[i];
    assert(mount.parent < i && (mount.parent < 0 || mounts[mount.parent].axis == MountAxis::Traverse));
    const double wanted =
        (mount.axis == MountAxis::Traverse ? wantedTraverse : wantedElevation)(mounts, angles, i, aim);
    const bool endless = mount.minAngle <= -pi && mount.maxAngle >= pi;
    const double target =
        endless ? angles[i] + wrapAngle(wanted - angles[i]) : std::clamp(wanted, mount.minAngle, mount.maxAngle);
    if (target > angles[i] ? stops[i].positive : stops[i].negative) continue;
    angles[i] = wrapAngle(moveToward(angles[i], target, mount.rate * seconds));
  }
}

Transform poseOf(std::span<const MountSpec> mounts, std::span<const double> angles, int mount) {
  assert(mount < std::ssize(mounts) && angles.size() == mounts.size());
  if (mount < 0) return {};
  const MountSpec& own = mounts[mount];
  const Quat turn = rotationOf(own, angles[mount]);
  return poseOf(mounts, angles, own.parent) * Transform{own.pivot - turn * own.pivot, turn};
}

void stopMounts(std::span<const MountSpec> mounts, std::span<const double> angles, std::span<MountStop> stops,
                int mount, const Vec3& point, const Vec3& push) {
  // A mount slides along an obstacle that pushes nearly square to its motion. This is the cosine of about 80°.
  constexpr double glancing = 0.17;
  for (; mount >= 0; mount = mounts[mount].parent) {
    const Transform pose = poseOf(mounts, angles, mount);
    const Vec3 axis = pose.rotation * (mounts[mount].axis == MountAxis::Traverse ? upward : -leftward);
    const double along = glm::dot(unitOr(glm::cross(axis, point - pose.apply(mounts[mount].pivot)), Vec3(0)), push);
    stops[mount].positive |= along < -glancing;
    stops[mount].negative |= along > glancing;
  }
}

Ray barrelOf(std::span<const MountSpec> mounts, std::span<const double> angles, int mount) {
  assert(mount >= 0);
  const Transform pose = poseOf(mounts, angles, mount);
  return {pose.apply(mounts[mount].pivot + forward * mounts[mount].length), pose.rotation * forward};
}

}  // namespace grouser
