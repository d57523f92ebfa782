// A body is taken as a box of eight cells. Each cell displaces water by the share of it that is under the surface,
// which rights a box that floats, and each has the drag ½ ρ C A v² along the box's three axes.
#include "simcore/sim/water_system.h"

#include "simcore/level/geometry/primitives.h"
#include "simcore/level/vehicle_settings.h"

namespace grouser {
namespace {

constexpr double waterDensity = 1000;
constexpr double dragCoefficient = 1;  // That of a blunt box.
/// The waves that a bobbing body makes damp it as if it always moved at this speed, in m/s.
constexpr double waveSpeed = 1;

/// The drag on the wet part of a box, in N along its axes, at a speed along them.
Vec3 dragOn(const Vec3& size, double wetShare, const Vec3& velocity) {
  const Vec3 areas = Vec3(size.y * size.z, size.x * size.z, size.x * size.y) * wetShare;
  return -0.5 * waterDensity * dragCoefficient * areas * velocity *
         (glm::abs(velocity) + Vec3(0.2, 3, 0.2) * waveSpeed);
}

}  // namespace

void WaterSystem::step() {
  hasHadWater_ = hasHadWater_ || waters_.highest() > -infinity;
  if (!hasHadWater_) return;
  for (const auto& actor : actors_.all()) {
    actor->isDrowned = false;
    if (actor->body->setup().isWalker || actor->body->bounds().low.y > waters_.highest()) continue;
    if (const std::optional<WaterSurface> surface = waters_.at(actor->body->centreOfMass())) wet(*actor, *surface);
  }
}

void WaterSystem::wet(Actor& actor, const WaterSurface& surface) const {
  // A hull that is not sealed fills, and then displaces only its own stuff, which is mostly steel.
  constexpr double floodedDensity = 4000;
  // What is not a plain box fills about this share of its bounds.
  constexpr double usualFill = 0.6;
  Body& body = *actor.body;
  const double mass = body.setup().mass;
  const VehicleSpec* spec = body.gear() ? &body.gear()->spec() : nullptr;
  const WadingSettings* wading = spec ? &bodyOf(*level_.entity(actor.state.id))->wading : nullptr;
  // The body's own bounds are too large by its collision margin.
  const Vec3 middle = spec ? spec->bounds.centre() - spec->centreOfMass : body.localBounds().centre();
  const Vec3 size = spec               ? spec->bounds.size()
                    : actor.look.model ? actor.look.model->chassis.bounds.size() * glm::abs(actor.look.world.scale)
                                       : body.localBounds().size();
  const Box box{middle - size / 2.0, middle + size / 2.0};
  const double volume = wading ? wading->displacement.value_or(mass / floodedDensity)
                               : size.x * size.y * size.z * (actor.look.model == unitShape(Shape::Box) ? 1 : usualFill);
  const Mat3 axes = body.axes();
  const Vec3 centre = body.centreOfMass(), velocity = body.velocity(), spin = body.spin();
  const double cellHeight = std::max(glm::dot(glm::abs(upward * axes), size) / 2, 1e-6);
  double wetShare = 0;
  for (int i = 0; i < 8; ++i) {
    Vec3 arm = axes * ((box.corner(i) + box.centre()) / 2.0);
    const double share = std::clamp((surface.height - centre.y - arm.y) / cellHeight + 0.5, 0.0, 1.0);
    if (share == 0) continue;
    wetShare += share / 8;
    arm.y -= (1 - share) * cellHeight / 2;
    const Vec3 own = (velocity + glm::cross(spin, arm) - surface.current) * axes;
    // One step's drag may not take more than a part of the speed, or a light body would shake.
    const Vec3 most = glm::abs(own) * (mass / 16);
    const Vec3 drag = glm::clamp(dragOn(size, share / 8, own) * stepSeconds, -most, most);
    body.push(axes * drag + upward * (waterDensity * gravity * volume * share / 8 * stepSeconds), centre + arm);
  }
  if (!spec) return;
  const bool floats = waterDensity * volume > mass;
  // Unprepared, a car wades about 0.5 m and a main battle tank 1.2 m.
  const double usualDepth = floats ? infinity : spec->bounds.high.y * (spec->isTracked() ? 0.7 : 0.35);
  actor.isDrowned = surface.height - body.pose().position.y > wading->depth.value_or(usualDepth);
  if (!floats || actor.isDrowned || actor.state.kind == BodyKind::Trailer) return;
  // Its thrust is what the drag comes to at its swimming speed. It steers by turning that thrust at the stern.
  const double thrust = -dragOn(size, wetShare, forward * wading->swimSpeed).z * stepSeconds;
  const double turning = actor.input.steer * (actor.input.throttle < 0 && !spec->isTracked() ? -1 : 1);
  body.push(axes * forward * (thrust * actor.input.throttle), centre);
  for (const double end : {-0.5, 0.5})
    body.push(axes * leftward * (-thrust * turning * end), centre + axes * forward * (end * size.z));
}

}  // namespace grouser
