#include "importers/rigging/bone_pairing.h"

#include <map>
#include <set>
#include <tuple>

#include "simcore/level/geometry/chassis.h"

namespace grouser {
namespace {

/// For each bone of a side's track, the weighted centroid of the vertices that it moves. The bone's own origin is no
/// guide, since it may be a swing arm's pivot.
std::map<int, Vec3> seatsOf(const Model& model, const Chassis& chassis, Side side) {
  std::map<int, glm::dvec4> sums;
  for (const Mesh& mesh : model.meshes) {
    if (chassis.roles[mesh.node] != NodeRole{Role::Track, indexOf(side)}) continue;
    for (std::size_t i = 0; i < mesh.influences.size(); ++i) {
      const glm::dvec4 point(transformPoint(chassis.fromModel, mesh.restPosition(i)), 1);
      for (int k = 0; k < 4; ++k) {
        const double weight = mesh.influences[i].weights[k];
        const int node = mesh.joints[mesh.influences[i].joints[k]].node;
        if (weight > 0 && node != mesh.node) sums.try_emplace(node, 0).first->second += point * (weight * weight);
      }
    }
  }
  std::map<int, Vec3> seats;
  for (const auto& [node, sum] : sums) seats[node] = Vec3(sum) / sum.w;
  return seats;
}

const Wheel* measured(const Model& model, const Chassis& chassis, const RigWheel& entry) {
  const int node = entry.parts.empty() ? -1 : model.find(entry.parts[0]);
  return node >= 0 && chassis.roles[node].isWheel() ? &chassis.wheels[chassis.roles[node].index] : nullptr;
}

}  // namespace

void pairBones(const Model& model, const Chassis& chassis, Rig& rig, Side side) {
  std::vector<RigWheel>& wheels = rig.side(side).roadWheels;
  std::vector<std::tuple<double, std::size_t, int>> pairs;
  const std::map<int, Vec3> seats = seatsOf(model, chassis, side);
  if (seats.size() > 2 * wheels.size() + 6) return;
  for (const auto& [bone, seat] : seats) {
    for (std::size_t i = 0; i < wheels.size(); ++i) {
      const Wheel* wheel = measured(model, chassis, wheels[i]);
      if (!wheel || seat.y > wheel->hub.y) continue;
      const double apart = std::abs(seat.z - wheel->hub.z);
      if (apart < 1.2 * wheel->radius) pairs.emplace_back(apart, i, bone);
    }
  }
  std::sort(pairs.begin(), pairs.end());
  std::set<std::string> taken;
  for (const RigWheel& wheel : wheels) taken.insert(wheel.bone);
  for (const auto& [apart, i, bone] : pairs) {
    if (wheels[i].bone.empty() && taken.insert(model.nodes[bone].path).second) wheels[i].bone = model.nodes[bone].path;
  }
}

int nearestRoadWheel(const Model& model, const Rig& rig, Side side, int bone) {
  const Chassis chassis = measureChassis(model, rig);
  const std::map<int, Vec3> seats = seatsOf(model, chassis, side);
  const Vec3 seat = seats.contains(bone) ? seats.at(bone) : transformPoint(chassis.fromModel, model.origin(bone));
  const std::vector<RigWheel>& wheels = rig.side(side).roadWheels;
  int nearest = -1;
  double least = infinity;
  for (int i = 0; i < std::ssize(wheels); ++i) {
    const Wheel* wheel = measured(model, chassis, wheels[i]);
    if (!wheel || std::abs(seat.z - wheel->hub.z) >= least) continue;
    least = std::abs(seat.z - wheel->hub.z);
    nearest = i;
  }
  return nearest;
}

}  // namespace grouser
