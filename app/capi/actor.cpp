// The C functions that read a moving thing in order to draw it.
#include "app/capi/actor.h"

#include "simcore/level/scenery_settings.h"
#include "simcore/view/actor_pose.h"
#include "simcore/view/hitch_parts.h"
#include "simcore/view/track_links.h"
#include "simcore/view/vehicle_parts.h"

using namespace grouser;
using namespace grouser::capi;

namespace {

static_assert(GROUSER_TANK == static_cast<int>(BodyKind::Tank) && GROUSER_CAR == static_cast<int>(BodyKind::Car) &&
              GROUSER_PROP == static_cast<int>(BodyKind::Prop) &&
              GROUSER_MISSILE == static_cast<int>(BodyKind::Missile) &&
              GROUSER_CHARACTER == static_cast<int>(BodyKind::Character) &&
              GROUSER_TRAILER == static_cast<int>(BodyKind::Trailer));

bool hasWheels(const grouser_actor& actor) { return !actor.shot.wheels.empty(); }

Instance posedVehicle(const grouser_actor& actor) {
  assert(hasWheels(actor) && actor.entity);
  Instance instance{actor.shot.id, actor.look};
  poseActor(instance, *actor.entity, actor.shot);
  return instance;
}

}  // namespace

int grouser_actor_readout(const grouser_actor* actor, grouser_readout* readout) {
  return guarded([&]() -> Result<> {
    if (anyNull(actor, readout)) return nullArgument();
    const ActorSnapshot& shot = actor->shot;
    const auto* model = actor->entity ? actor->entity->get<ModelSettings>() : nullptr;
    const Colour tint = actor->look.tint;
    *readout = {.motion = motionOf(shot),
                .speed = shot.forwardSpeed(),
                .rpm = shot.readout.rpm,
                .slip = shot.slip,
                .scale = actor->look.world.scale.x,
                .tint = {tint.r, tint.g, tint.b},
                .model = model ? model->asset.value : 0,
                .towed_by = shot.towedBy.value,
                .kind = static_cast<int32_t>(shot.kind),
                .gear = shot.readout.gear};
    return {};
  });
}

size_t grouser_actor_wheels(const grouser_actor* actor, grouser_wheel* wheels, size_t capacity) {
  return guarded([&]() -> Result<size_t> {
    if (!actor) return nullArgument();
    const ActorSnapshot& shot = actor->shot;
    return fillList(shot.wheels, wheels, capacity, [&](const WheelSnapshot& wheel) {
      // A wheel within a track has run as far as that track.
      const std::vector<Wheel>& modelled = actor->look.model->chassis.wheels;
      const auto onLeft =
          std::ranges::count_if(modelled, [](const Wheel& own) { return own.road && own.side == Side::Left; });
      const double travelled =
          shot.trackTravel.empty() ? wheel.travelled : shot.trackTravel[&wheel - shot.wheels.data() < onLeft ? 0 : 1];
      return grouser_wheel{wheel.lift, wheel.steer, travelled, wheel.load * shot.weight, wheel.grounded};
    });
  });
}

size_t grouser_actor_tracks(const grouser_actor* actor, double* travelled, size_t capacity) {
  return guarded([&]() -> Result<size_t> {
    if (!actor) return nullArgument();
    return fillList(actor->shot.trackTravel, travelled, capacity, std::identity());
  });
}

size_t grouser_actor_parts(const grouser_actor* actor, grouser_part* parts, size_t capacity) {
  return guarded([&]() -> Result<size_t> {
    if (!actor) return nullArgument();
    if (!hasWheels(*actor)) return 0;
    return fillList(movingParts(posedVehicle(*actor), actor->shot.mountAngles), parts, capacity,
                    [](const MovingPart& part) {
                      grouser_part given{.local = transformOf(part.local)};
                      assert(part.name.size() < sizeof given.name);
                      part.name.copy(given.name, sizeof given.name - 1);
                      return given;
                    });
  });
}

int grouser_actor_links(const grouser_actor* actor, size_t track, double thickness, grouser_transform* links,
                        size_t count) {
  return guarded([&]() -> Result<> {
    if (anyNull(actor, links)) return nullArgument();
    if (track >= actor->shot.trackTravel.size()) return failure("it has no such track");
    if (count < LinkPlan::fewest || count > LinkPlan::most) return failure("a track has from 8 to 400 links");
    if (!std::isfinite(thickness) || thickness < 0 || thickness > largestNumber)
      return failure("a link's thickness must be a number, and not negative");
    const double scale = actor->look.world.scale.x;
    const LinkPlan plan{static_cast<int>(count), thickness / scale};
    const double sag = actor->entity->get<TankSettings>()->track.sag;
    std::ranges::transform(layLinks(posedVehicle(*actor), bothSides[track], plan, sag), links,
                           [&](const Transform& link) {
                             return transformOf({link.position * scale, link.rotation});
                           });
    return {};
  });
}

size_t grouser_actor_rods(const grouser_actor* actor, grouser_transform* rods, size_t capacity) {
  return guarded([&]() -> Result<size_t> {
    if (!actor) return nullArgument();
    if (!hasWheels(*actor)) return 0;
    const Transform scaling{.scale = actor->look.world.scale};
    return fillList(hitchParts(*actor->entity, posedVehicle(*actor)), rods, capacity,
                    [&](const Transform& rod) { return transformOf(scaling * rod); });
  });
}
