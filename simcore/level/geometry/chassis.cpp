#include "simcore/level/geometry/chassis.h"

#include <map>
#include <tuple>

#include "simcore/core/text.h"
#include "simcore/level/geometry/outline.h"
#include "simcore/level/geometry/pivots.h"
#include "simcore/level/geometry/rig_faults.h"
#include "simcore/level/geometry/track_texture.h"

namespace grouser {
namespace {

class ChassisBuilder {
 public:
  ChassisBuilder(const Model& model, const Rig& rig) : model_(model), rig_(rig) {}

  Chassis build() {
    chassis_.kind = rig_.kind;
    chassis_.type = rig_.type;
    chassis_.fromModel = Transform{Vec3(0), rig_.turn(), Vec3(rig_.scale)}.matrix();
    assignRoles();
    gatherPoints();
    measureWheels();
    chooseSteering();
    for (const Side side : bothSides) measureTrack(side);
    const bool hasHull = !pointsOf({Role::Hull}).empty();
    chassis_.hull = extremePoints(pointsOf({hasHull ? Role::Hull : Role::None}));
    sortWheels();
    chassis_.turrets.clear();
    for (const RigTurret& turret : rig_.turrets()) addTurret(turret);
    if (rig_.kind == RigKind::Humanoid) {
      centreFigure();
    } else if (rig_.kind != RigKind::None) {
      centre();
      for (const Side side : bothSides) placeBelt(side);
      chassis_.links = rig_.links || chassis_.tracks[0].bounds.empty() || chassis_.tracks[1].bounds.empty();
      if (rig_.linkPitch) chassis_.linkPitch = *rig_.linkPitch * rig_.scale;
      findRigFaults(model_, rig_, chassis_);
    }
    return std::move(chassis_);
  }

 private:
  std::vector<Vec3>& pointsOf(NodeRole role) { return points_[{role.role, role.index}]; }

  int resolve(const std::string& path) {
    const int node = model_.find(path);
    if (node < 0) chassis_.warnings.push_back("The model has no node " + inQuotes(path) + "; bind it again.");
    return node;
  }

  std::vector<int> assign(const Parts& parts, NodeRole role) {
    std::vector<int> nodes;
    for (const std::string& path : parts) {
      const int node = resolve(path);
      if (node < 0) continue;
      chassis_.roles[node] = role;
      nodes.push_back(node);
    }
    return nodes;
  }

  void addWheel(const RigWheel& entry, Side side, Role role) {
    Wheel wheel{side, role == Role::RoadWheel};
    wheel.entry = static_cast<int>(&entry - rig_.side(side).wheels(wheel.road).data());
    wheel.nodes = assign(entry.parts, {role, static_cast<int>(chassis_.wheels.size())});
    if (wheel.road && !entry.bone.empty()) wheel.bone = resolve(entry.bone);
    if (wheel.nodes.empty() && !(entry.hub && entry.radius)) return;
    chassis_.wheels.push_back(std::move(wheel));
    entries_.push_back(&entry);
  }

  void assignRoles() {
    auto& roles = chassis_.roles;
    roles.resize(model_.nodes.size());
    assign(rig_.hull, {Role::Hull});
    const std::vector<RigTurret> turrets = rig_.turrets();
    for (int i = 0; i < std::ssize(turrets); ++i) {
      assign(turrets[i].turret, {Role::Turret, i});
      assign(turrets[i].gun, {Role::Gun, i});
    }
    for (const Side side : bothSides) {
      assign(rig_.side(side).track, {Role::Track, indexOf(side)});
      for (const RigWheel& wheel : rig_.side(side).roadWheels) addWheel(wheel, side, Role::RoadWheel);
      for (const RigWheel& wheel : rig_.side(side).upperWheels) addWheel(wheel, side, Role::UpperWheel);
    }
    assign(rig_.hidden, {Role::Hidden});
    assign(rig_.trailer, {Role::Hidden});
    for (std::size_t node = 0; node < roles.size(); ++node) {
      const int parent = model_.nodes[node].parent;
      if (roles[node].role == Role::None && parent >= 0) roles[node] = roles[parent];
    }
  }

  void gatherPoints() {
    for (const Mesh& mesh : model_.meshes) {
      const NodeRole role = chassis_.roles[mesh.node];
      if (role.role == Role::Hidden) continue;
      std::vector<Vec3>& own = pointsOf(role);
      for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const Vec3 point = transformPoint(chassis_.fromModel, mesh.restPosition(i));
        chassis_.bounds.add(point);
        // In a skinned mesh that covers the whole vehicle, a vertex belongs to a wheel if that wheel's bone moves it.
        const NodeRole byBone = chassis_.roles[mesh.mover(i)];
        (byBone.isWheel() && role.role != Role::Track ? pointsOf(byBone) : own).push_back(point);
      }
    }
  }

  void measureWheels() {
    for (std::size_t i = 0; i < chassis_.wheels.size(); ++i) {
      Wheel& wheel = chassis_.wheels[i];
      std::vector<Vec3>& points = pointsOf({wheel.road ? Role::RoadWheel : Role::UpperWheel, static_cast<int>(i)});
      wheel.straighten = straightenDisc(points);
      const Disc disc = fitDisc(points);
      std::tie(wheel.hub, wheel.radius, wheel.width) = std::tie(disc.hub, disc.radius, disc.width);
      if (entries_[i]->hub) wheel.hub = transformPoint(chassis_.fromModel, *entries_[i]->hub);
      if (entries_[i]->radius) wheel.radius = *entries_[i]->radius * rig_.scale;
      if (wheel.nodes.empty()) wheel.width = 0.6 * wheel.radius;
    }
  }

  /// The road wheels ahead of the middle steer, unless the rig says otherwise.
  void chooseSteering() {
    Box hubs;
    for (const Wheel& wheel : chassis_.wheels) {
      if (wheel.road) hubs.add(wheel.hub);
    }
    for (std::size_t i = 0; i < chassis_.wheels.size(); ++i) {
      Wheel& wheel = chassis_.wheels[i];
      wheel.steers = wheel.road && entries_[i]->steers.value_or(wheel.hub.z > hubs.centre().z + 0.05 * hubs.size().z);
    }
  }

  void measureTrack(Side side) {
    const NodeRole role{Role::Track, indexOf(side)};
    Track& track = chassis_.tracks[role.index];
    track.bounds = boundsOf(pointsOf(role));
    for (Wheel& wheel : chassis_.wheels) {
      if (wheel.side == side)
        wheel.isOnBelt =
            rig_.kind == RigKind::Tracked || (wheel.hub.z > track.bounds.low.z && wheel.hub.z < track.bounds.high.z);
    }
    if (track.bounds.empty()) return;
    double rim = infinity;
    double radius = 0;
    for (const Wheel& wheel : chassis_.wheels) {
      if (!wheel.road || wheel.side != side || !wheel.isOnBelt) continue;
      rim = std::min(rim, wheel.hub.y - wheel.radius);
      radius = std::max(radius, wheel.radius);
    }
    track.thickness = std::clamp(rim - track.bounds.low.y, 0.0, 2 * radius);
    track.uvPerMetre = trackUvPerMetre(model_, chassis_, side);
  }

  void sortWheels() {
    std::vector<Wheel>& wheels = chassis_.wheels;
    const std::vector<Wheel> before = wheels;
    std::stable_sort(wheels.begin(), wheels.end(), [](const Wheel& a, const Wheel& b) {
      return std::tuple(a.side, !a.road, -a.hub.z) < std::tuple(b.side, !b.road, -b.hub.z);
    });
    for (NodeRole& role : chassis_.roles) {
      if (!role.isWheel()) continue;
      const auto same = [&](const Wheel& wheel) {
        const Wheel& was = before[role.index];
        return wheel.side == was.side && wheel.road == was.road && wheel.entry == was.entry;
      };
      role.index = static_cast<int>(std::find_if(wheels.begin(), wheels.end(), same) - wheels.begin());
    }
  }

  void centre() {
    Box footprint;
    for (const Wheel& wheel : chassis_.wheels) {
      if (!wheel.road || wheel.radius <= 0) continue;
      footprint.add(wheel.hub -
                    upward * (wheel.radius + (wheel.isOnBelt ? chassis_.tracks[indexOf(wheel.side)].thickness : 0)));
    }
    const double middle = chassis_.bounds.centre().x;
    // One side has no wheels.
    if (footprint.low.x >= middle || footprint.high.x <= middle) footprint = chassis_.bounds;
    if (!footprint.empty()) moveOrigin({footprint.centre().x, footprint.low.y, footprint.centre().z});
  }

  void centreFigure() {
    Box shoulders;
    for (const Side side : bothSides) {
      if (const int node = model_.find(rig_.side(side).upperArm); node >= 0)
        shoulders.add(transformPoint(chassis_.fromModel, model_.origin(node)));
    }
    const Box& bounds = chassis_.bounds;
    if (!bounds.empty())
      moveOrigin(flat((shoulders.size().x > 0 ? shoulders : bounds).centre()) + upward * bounds.low.y);
  }

  void moveOrigin(const Vec3& origin) {
    chassis_.fromModel[3] = glm::dvec4(-origin, 1);
    for (Wheel& wheel : chassis_.wheels) wheel.hub -= origin;
    for (Vec3& point : chassis_.hull) point -= origin;
    for (Turret& turret : chassis_.turrets) {
      for (Vec3& point : turret.hull) point -= origin;
      for (Vec3& point : turret.gunHull) point -= origin;
      if (turret.pivot) *turret.pivot -= origin;
      if (turret.gunPivot) *turret.gunPivot -= origin;
    }
    for (Box* box : {&chassis_.bounds, &chassis_.tracks[0].bounds, &chassis_.tracks[1].bounds}) {
      *box = {box->low - origin, box->high - origin};
    }
  }

  void addTurret(const RigTurret& entry) {
    const int index = static_cast<int>(chassis_.turrets.size());
    Turret& turret = chassis_.turrets.emplace_back();
    turret.pivot =
        measurePivot(Role::Turret, pointsOf({Role::Turret, index}), model_, entry.turret, chassis_.fromModel);
    turret.gunPivot = measurePivot(Role::Gun, pointsOf({Role::Gun, index}), model_, entry.gun, chassis_.fromModel);
    if (turret.pivot && entry.turretPivot) turret.pivot = transformPoint(chassis_.fromModel, *entry.turretPivot);
    if (turret.gunPivot && entry.gunPivot) turret.gunPivot = transformPoint(chassis_.fromModel, *entry.gunPivot);
    if (turret.pivot) turret.turn = glm::radians(entry.turretTurn);
    if (turret.gunPivot && turret.turn != 0)
      turret.gunPivot = *turret.pivot + headingRotation(-turret.turn) * (*turret.gunPivot - *turret.pivot);
    const Mat4 straighten = turnAbout(turret.pivot.value_or(Vec3(0)), headingRotation(-turret.turn));
    for (const auto& [hull, role] : {std::pair(&turret.hull, Role::Turret), {&turret.gunHull, Role::Gun}}) {
      *hull = extremePoints(pointsOf({role, index}));
      for (Vec3& point : *hull) point = transformPoint(straighten, point);
    }
  }

  void placeBelt(Side side) {
    Box across;
    Box hubs;
    std::vector<Wheel*> upper;
    for (Wheel& wheel : chassis_.wheels) {
      if (wheel.side != side) continue;
      if (wheel.road) {
        if (chassis_.isHalfTrack() && !wheel.isOnBelt) continue;
        hubs.add(wheel.hub);
        for (const double sign : {-0.5, 0.5}) across.add(wheel.hub + leftward * (sign * wheel.width));
      } else {
        upper.push_back(&wheel);
      }
    }
    Track& track = chassis_.tracks[indexOf(side)];
    if (track.bounds.low.x * track.bounds.high.x > 0)
      across = track.bounds;  // Skipped for a mesh that spans x = 0, since that one holds both tracks.
    track.x = across.centre().x;
    track.width = std::max(across.size().x, 0.01 * hubs.size().z);
    if (upper.empty()) return;
    upper.front()->isEnd = upper.front()->hub.z > hubs.high.z + upper.front()->radius / 2;
    upper.back()->isEnd |= upper.back()->hub.z < hubs.low.z - upper.back()->radius / 2;
  }

  const Model& model_;
  const Rig& rig_;
  Chassis chassis_;
  std::vector<const RigWheel*> entries_;  ///< Each wheel's entry in the rig. Valid until sortWheels.
  std::map<std::pair<Role, int>, std::vector<Vec3>> points_;
};

}  // namespace

double Chassis::beltRadius(const Wheel& wheel) const {
  const Track& track = tracks[indexOf(wheel.side)];
  const double radius = wheel.radius + (wheel.isOnBelt ? track.thickness : 0);
  if (!wheel.isEnd) return radius;
  // A sprocket's teeth stick out through the track, so limit its radius by the track's end and by the ground.
  const double toEnd =
      track.bounds.empty() ? radius : std::min(track.bounds.high.z - wheel.hub.z, wheel.hub.z - track.bounds.low.z);
  return std::clamp(std::min(toEnd, wheel.hub.y), radius / 2, radius);
}

std::vector<TurretAngles> Chassis::turretAngles(std::span<const double> mounts) const {
  // A recording may be shown with a rig that has changed since, so its list may be too short.
  std::size_t next = 0;
  const auto take = [&] { return next < mounts.size() ? mounts[next++] : 0; };
  std::vector<TurretAngles> angles(turrets.size());
  for (std::size_t i = 0; i < turrets.size(); ++i) {
    if (turrets[i].pivot) angles[i].traverse = take();
    angles[i].elevation = take();
  }
  return angles;
}

Chassis measureChassis(const Model& model, const Rig& rig) { return ChassisBuilder(model, rig).build(); }

}  // namespace grouser
