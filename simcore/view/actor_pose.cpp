#include "simcore/view/actor_pose.h"

#include "simcore/level/character_settings.h"
#include "simcore/level/tank_settings.h"
#include "simcore/view/humanoid_pose.h"
#include "simcore/view/vehicle_pose.h"

namespace grouser {
namespace {

void poseVehicle(Instance& instance, const TankSettings* tank, const ActorSnapshot& actor) {
  const Chassis& chassis = instance.look.model->chassis;
  const double scale = instance.look.world.scale.x;
  // A recording may be shown with a model whose rig has changed since, so its lists may be too short.
  const auto entry = [](const std::vector<double>& list, std::size_t i) { return i < list.size() ? list[i] : 0; };
  instance.towing = {static_cast<bool>(actor.towedBy), actor.towPoint};
  std::size_t next = 0;
  poseWheels(instance, [&](const Wheel& wheel) {
    const WheelSnapshot state = wheel.road && next < actor.wheels.size() ? actor.wheels[next++] : WheelSnapshot();
    const double travelled = tank || (wheel.isOnBelt && !actor.trackTravel.empty())
                                 ? entry(actor.trackTravel, indexOf(wheel.side))
                                 : state.travelled;
    return WheelMotion{state.lift / scale, state.steer, travelled / scale};
  });
  if (chassis.turrets.size() > 1 || chassis.turrets[0].pivot || chassis.turrets[0].gunPivot)
    poseTurrets(instance, chassis.turretAngles(actor.mountAngles));
  if (!tank && !chassis.isHalfTrack()) return;
  static const TrackSettings automatic;
  const TrackSettings& track = tank ? tank->track : automatic;
  std::array<Vec2, 2> uvPerMetre{};
  for (int side = 0; side < 2; ++side) {
    instance.beltTravel[side] = entry(actor.trackTravel, side) / scale;
    // The two belts may be mapped differently, so each keeps its own rate unless the user gave one.
    const Vec2& measured = chassis.tracks[side].uvPerMetre;
    uvPerMetre[side] = {track.scrollU.value_or(measured.x), track.scrollV.value_or(measured.y)};
  }
  scrollTracks(instance, uvPerMetre);
}

}  // namespace

void poseActor(Instance& instance, const Entity& entity, const ActorSnapshot& actor) {
  const RiggedModel& model = *instance.look.model;
  if (!actor.wheels.empty() && model.chassis.drivable()) poseVehicle(instance, entity.get<TankSettings>(), actor);
  const auto* character = entity.get<CharacterSettings>();
  if (!character || !actor.character || !model.humanoid) return;
  std::optional<double> offset = character->hands.offset;
  if (offset) *offset /= instance.look.world.scale.x;
  instance.pose = poseHumanoid(model, *actor.character, offset);
}

}  // namespace grouser
