#include "simcore/level/baked_model.h"

#include <algorithm>

#include "simcore/core/limits.h"
#include "simcore/level/geometry/humanoid_rig.h"

namespace grouser {
namespace {

std::optional<BakedBox> bakeBox(const Box& box) {
  return box.empty() ? std::nullopt : std::optional(BakedBox{{}, box.low, box.high});
}

Box unbakeBox(const std::optional<BakedBox>& box) { return box ? Box{box->low, box->high} : Box(); }

std::optional<BakedGait> bakeGait(const Gait& gait) {
  return gait.clip ? std::optional(BakedGait{{}, gait.speed, gait.clip->seconds}) : std::nullopt;
}

/// What sizing a vehicle relies on, and what a rig without errors always has.
bool isSoundVehicle(const Chassis& chassis) {
  const auto order = [](const Wheel& wheel) { return std::tuple(wheel.side, !wheel.road, -wheel.hub.z); };
  if (chassis.hull.empty() || chassis.bounds.volume() <= 0 || !std::ranges::is_sorted(chassis.wheels, {}, order) ||
      chassis.wheels.size() > 2 * limits::wheels)
    return false;
  return std::ranges::all_of(chassis.wheels, [](const Wheel& wheel) { return wheel.radius > 0; }) &&
         std::ranges::all_of(bothSides, [&](Side side) {
           return std::ranges::any_of(chassis.wheels,
                                      [&](const Wheel& wheel) { return wheel.road && wheel.side == side; });
         });
}

/// Adds an empty clip for each gait to `model`, since a run reads only how long they are.
std::shared_ptr<HumanoidRig> unbakeHumanoid(const BakedModel& baked, Model& model) {
  auto humanoid = std::make_shared<HumanoidRig>(HumanoidRig{Skeleton(model, Mat4(1))});
  for (const Side side : bothSides) {
    const BakedSide& own = side == Side::Left ? baked.left : baked.right;
    if (own.shoulder)
      humanoid->arms[indexOf(side)] =
          Limb{.upperAxis = own.upperArm, .lowerAxis = own.forearm, .shoulder = *own.shoulder};
  }
  model.clips = {{"walk", baked.walk.value_or(BakedGait()).seconds}, {"run", baked.run.value_or(BakedGait()).seconds}};
  if (baked.walk && baked.run) {
    humanoid->walk = {&model.clips[0], baked.walk->speed};
    humanoid->run = {&model.clips[1], baked.run->speed};
  }
  return humanoid;
}

}  // namespace

const FieldTable& BakedBox::fields() {
  static const FieldTable table{field("low", &BakedBox::low, ""), field("high", &BakedBox::high, "")};
  return table;
}

const FieldTable& BakedWheel::fields() {
  using S = BakedWheel;
  static const FieldTable table{field("side", &S::side, ""),
                                field("road", &S::road, ""),
                                field("hub", &S::hub, ""),
                                field("radius", &S::radius, "").range(0, 1e9),
                                field("is_end", &S::isEnd, ""),
                                field("steers", &S::steers, ""),
                                field("is_on_belt", &S::isOnBelt, "")};
  return table;
}

const FieldTable& BakedTurret::fields() {
  using S = BakedTurret;
  static const FieldTable table{field("pivot", &S::pivot, ""), field("gun_pivot", &S::gunPivot, ""),
                                field("hull", &S::hull, ""), field("gun_hull", &S::gunHull, "")};
  return table;
}

const FieldTable& BakedSide::fields() {
  using S = BakedSide;
  static const FieldTable table{
      field("track_bounds", &S::trackBounds, ""), field("track_thickness", &S::trackThickness, "").range(0, 1e9),
      field("track_x", &S::trackX, ""),           field("track_width", &S::trackWidth, "").range(0, 1e9),
      field("shoulder", &S::shoulder, ""),        field("upper_arm", &S::upperArm, ""),
      field("forearm", &S::forearm, ""),
  };
  return table;
}

const FieldTable& BakedGait::fields() {
  static const FieldTable table{field("speed", &BakedGait::speed, "").range(1e-9, 1e9),
                                field("seconds", &BakedGait::seconds, "").range(1e-9, 1e9)};
  return table;
}

const FieldTable& BakedModel::fields() {
  using S = BakedModel;
  static const FieldTable table{
      field("asset", &S::asset, "").refersTo(Target::Asset),
      field("kind", &S::kind, ""),
      field("drivable", &S::drivable, ""),
      field("bounds", &S::bounds, ""),
      field("wheels", &S::wheels, ""),
      field("left", &S::left, ""),
      field("right", &S::right, ""),
      field("hull", &S::hull, ""),
      field("turrets", &S::turrets, ""),
      field("type", &S::type, ""),
      field("walk", &S::walk, ""),
      field("run", &S::run, ""),
  };
  return table;
}

BakedModel bakeModel(Id asset, const RiggedModel& model) {
  const Chassis& chassis = model.chassis;
  BakedModel baked{{}, asset, chassis.kind, chassis.drivable(), bakeBox(chassis.bounds)};
  for (const Wheel& wheel : chassis.wheels)
    baked.wheels.push_back(
        {{}, wheel.side, wheel.road, wheel.hub, wheel.radius, wheel.isEnd, wheel.steers, wheel.isOnBelt});
  for (const Side side : bothSides) {
    const Track& track = chassis.tracks[indexOf(side)];
    BakedSide& own = side == Side::Left ? baked.left : baked.right;
    own = {{}, bakeBox(track.bounds), track.thickness, track.x, track.width};
    if (const std::optional<Limb> arm = model.humanoid ? model.humanoid->arms[indexOf(side)] : std::nullopt)
      std::tie(own.shoulder, own.upperArm, own.forearm) = std::tie(arm->shoulder, arm->upperAxis, arm->lowerAxis);
  }
  baked.hull = chassis.hull;
  for (const Turret& turret : chassis.turrets)
    baked.turrets.push_back({{}, turret.pivot, turret.gunPivot, turret.hull, turret.gunHull});
  baked.type = chassis.type;
  if (model.humanoid)
    std::tie(baked.walk, baked.run) = std::pair(bakeGait(model.humanoid->walk), bakeGait(model.humanoid->run));
  return baked;
}

Result<std::shared_ptr<const RiggedModel>> unbakeModel(const BakedModel& baked, std::vector<Vec3> corners) {
  const auto rigged = std::make_shared<RiggedModel>();
  const auto model = std::make_shared<Model>();
  rigged->model = rigged->source = rigged->parted = model;
  rigged->bakedCorners = std::move(corners);
  Chassis& chassis = rigged->chassis;
  chassis.kind = baked.kind;
  chassis.bounds = unbakeBox(baked.bounds);
  for (const BakedWheel& wheel : baked.wheels) {
    chassis.wheels.push_back({.side = wheel.side,
                              .road = wheel.road,
                              .hub = wheel.hub,
                              .radius = wheel.radius,
                              .isEnd = wheel.isEnd,
                              .steers = wheel.steers,
                              .isOnBelt = wheel.isOnBelt});
  }
  for (const Side side : bothSides) {
    const BakedSide& own = side == Side::Left ? baked.left : baked.right;
    chassis.tracks[indexOf(side)] = {unbakeBox(own.trackBounds), own.trackThickness, Vec2(0), own.trackX,
                                     own.trackWidth};
  }
  chassis.hull = baked.hull;
  chassis.turrets.resize(std::max<std::size_t>(baked.turrets.size(), 1));
  std::ranges::transform(baked.turrets, chassis.turrets.begin(), [](const BakedTurret& turret) {
    return Turret{turret.pivot, turret.gunPivot, 0, turret.hull, turret.gunHull};
  });
  chassis.type = baked.type;
  if (!baked.drivable) chassis.errors.emplace_back("It could not be driven when it was baked.");
  if (chassis.drivable() && !isSoundVehicle(chassis)) return failure("it holds a vehicle that cannot be driven");
  if (baked.kind == RigKind::Humanoid) rigged->humanoid = unbakeHumanoid(baked, *model);
  return rigged;
}

}  // namespace grouser
