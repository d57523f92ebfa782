#include "simcore/sim/hitch_placement.h"

#include <cmath>

namespace grouser {

Vec3 towPointInWorld(const VehicleSpec& tower, const Transform& towerPose, const VehicleSpec& trailer) {
  return towerPose.position + towerPose.rotation * towPointFor(tower, *towingEyeOf(trailer)).value();
}

Transform poseOnHitch(const VehicleSpec& tower, const Transform& towerPose, const VehicleSpec& trailer,
                      Transform trailerPose) {
  // The cosines of 60° of swing, and of 15° of tilt.
  if (glm::dot(forwardOf(trailerPose.rotation), forwardOf(towerPose.rotation)) < 0.5 ||
      glm::dot(upOf(trailerPose.rotation), upOf(towerPose.rotation)) < 0.966)
    trailerPose.rotation = towerPose.rotation;
  const HitchSpec& eye = *towingEyeOf(trailer);
  trailerPose.position =
      towPointInWorld(tower, towerPose, trailer) - trailerPose.rotation * (eye.point + forward * eye.length);
  return trailerPose;
}

double hitchGap(const VehicleSpec& tower, const Transform& towerPose, const VehicleSpec& trailer,
                const Transform& trailerPose) {
  const HitchSpec& eye = *towingEyeOf(trailer);
  const Vec3 own = trailerPose.position + trailerPose.rotation * eye.point;
  return std::abs(glm::distance(own, towPointInWorld(tower, towerPose, trailer)) - eye.length);
}

}  // namespace grouser
