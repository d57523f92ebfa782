#include "simcore/vehicle/solids.h"

namespace grouser {
namespace {

/// The solid that stops things from entering a track from the side. It lies inside the track at the end of its travel,
/// so that the wheel solver's own contacts take the load first.
std::vector<Vec3> trackSolid(std::span<const WheelSpec> wheels, const TrackSpec& track) {
  const double inset = 0.25 * wheels[0].radius;
  std::vector<Vec3> points;
  const auto addWheel = [&](const Vec3& hub, double radius) {
    for (int i = 0; i < 8; ++i) {
      const Vec2 rim = Vec2(std::sin(i * pi / 4), std::cos(i * pi / 4)) * std::max(radius - inset, 0.1 * radius);
      for (const double across : {-0.5, 0.5})
        points.emplace_back(wheels[0].planeX() + wheels[0].width * across, hub.y + rim.x, hub.z + rim.y);
    }
  };
  for (const WheelSpec& wheel : {wheels.front(), wheels.back()})
    addWheel(wheel.hub + upward * (wheel.travel + wheel.overtravel), wheel.radius);
  for (const auto& end : {track.front, track.rear}) {
    if (end) addWheel(end->hub, end->radius);
  }
  return points;
}

}  // namespace

std::vector<Solid> solidsOf(const VehicleSpec& vehicle) {
  std::vector<Solid> solids{{vehicle.hull}};
  for (const TrackSpec& track : vehicle.tracks) solids.push_back({trackSolid(vehicle.wheelsOf(track), track)});
  for (int mount = 0; mount < std::ssize(vehicle.mounts); ++mount) {
    if (!vehicle.mounts[mount].hull.empty()) solids.push_back({vehicle.mounts[mount].hull, mount});
  }
  return solids;
}

}  // namespace grouser
