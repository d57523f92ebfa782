#include "simcore/view/hitch_parts.h"

#include "simcore/level/vehicle_settings.h"
#include "simcore/sim/controllers/vehicles/sized_vehicle.h"
#include "simcore/vehicle/hitch.h"

namespace grouser {

std::vector<Transform> hitchParts(const Entity& entity, const Instance& vehicle) {
  const bool isTowed = vehicle.towing ? vehicle.towing->isTowed : static_cast<bool>(hitchOf(entity)->towedBy);
  if (!isTowed && !isTrailer(entity, vehicle.look)) return {};
  const std::optional<SizedVehicle> sized = sizeVehicle(entity, vehicle.look);
  if (!sized) return {};
  const HitchSpec& eye = *towingEyeOf(sized->spec);
  const double scale = vehicle.look.world.scale.x;
  const double thickness = 0.04 * sized->spec.bounds.size().x;
  std::vector<Transform> parts;
  const auto addRod = [&](const Vec3& from, const Vec3& to, double across) {
    const Quat turn(upward, unitOr(to - from, upward));
    parts.push_back({from / scale, turn, Vec3(across, glm::distance(from, to), across) / scale});
  };
  if (eye.kind == HitchKind::Drawbar)
    addRod(eye.point, vehicle.towing && isTowed ? vehicle.towing->point : eye.point + forward * eye.length, thickness);
  for (const WheelSpec& leg : sized->spec.wheels) {
    if (!leg.isLandingLeg || isTowed) continue;
    addRod(flat(leg.hub), flat(leg.hub) + upward * eye.point.y, thickness);
    addRod(flat(leg.hub), flat(leg.hub) + upward * (0.4 * thickness), 2.5 * thickness);
  }
  return parts;
}

}  // namespace grouser
