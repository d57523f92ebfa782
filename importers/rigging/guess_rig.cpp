#include "importers/rigging/guess_rig.h"

#include <set>

#include "importers/rigging/bone_pairing.h"
#include "importers/rigging/humanoid.h"
#include "importers/rigging/name_hints.h"
#include "simcore/base/text.h"
#include "simcore/geometry/chassis.h"
#include "simcore/geometry/outline.h"

namespace grouser {
namespace {

struct Candidate {
  int node;
  Disc disc;
};

class RigGuesser {
 public:
  explicit RigGuesser(const Model& model) : model_(model), points_(model.nodes.size()) {
    for (const Mesh& mesh : model.meshes) {
      for (std::size_t i = 0; i < mesh.vertices.size(); ++i) points_[mesh.node].push_back(mesh.restPosition(i));
    }
  }

  Rig guess() {
    rig_.forward = roundWheels(Axis::PlusX).size() > roundWheels(Axis::PlusZ).size() ? Axis::PlusX : Axis::PlusZ;
    if (facesBackward()) rig_.forward = rig_.forward == Axis::PlusX ? Axis::MinusX : Axis::MinusZ;
    const std::vector<Candidate> wheels = roundWheels(rig_.forward);
    Box hubs;
    for (const Candidate& wheel : wheels) hubs.add(wheel.disc.hub);
    for (const Side side : bothSides) {
      bindWheels(wheels, side, hubs.centre().x);
      bindTrack(side, hubs);
    }
    const std::size_t fewest = std::min(rig_.left.roadWheels.size(), rig_.right.roadWheels.size());
    if (fewest < 2) return {};
    const bool tracked = !rig_.left.track.empty() || !rig_.left.upperWheels.empty() || fewest >= 5;
    rig_.kind = tracked ? RigKind::Tracked : RigKind::Wheeled;
    rig_.gun = claim(guns());
    rig_.turret = claim(turrets());
    rig_.hull = claim(named({"hull", "body", "chassis"}));
    addRiders();
    for (const Side side : bothSides) pairBones(model_, rig_, side);
    return rig_;
  }

 private:
  std::vector<int> named(Hints hints) const {
    std::vector<int> nodes;
    for (int node = 0; node < std::ssize(model_.nodes); ++node) {
      if (!points_[node].empty() && hasHint(model_.nodes[node].name, hints)) nodes.push_back(node);
    }
    return nodes;
  }
  std::vector<int> guns() const { return named({"gun", "barrel", "cannon"}); }
  std::vector<int> turrets() const { return named({"turret", "tower"}); }

  Parts claim(const std::vector<int>& nodes) {
    Parts parts;
    for (const int node : nodes) {
      if (claimed_.insert(node).second) parts.push_back(model_.nodes[node].path);
    }
    return parts;
  }

  std::vector<Vec3> facing(Axis axis, int node) const {
    std::vector<Vec3> points = points_[node];
    const Mat3 turn = glm::mat3_cast(turnToForward(axis));
    for (Vec3& point : points) point = turn * point;
    return points;
  }

  std::vector<Candidate> roundWheels(Axis axis) const {
    std::vector<Candidate> wheels;
    for (const int node : named({"wheel", "w", "tire", "tyre", "idler", "sprocket", "roller"})) {
      const Disc disc = fitDisc(facing(axis, node));
      if (disc.isWheelShaped()) wheels.push_back({node, disc});
    }
    return wheels;
  }

  /// The gun points forward. Without one, wheels named left or front must lie that way.
  bool facesBackward() const {
    const auto centreOf = [&](int node) { return boundsOf(facing(rig_.forward, node)).centre(); };
    const std::vector<Candidate> wheels = roundWheels(rig_.forward);
    Box hubs;
    for (const Candidate& wheel : wheels) hubs.add(wheel.disc.hub);
    double votes = 0;
    const std::vector<int> turret = turrets();
    for (const int gun : guns()) votes += centreOf(gun).z - (turret.empty() ? hubs.centre() : centreOf(turret[0])).z;
    if (votes != 0) return votes < 0;
    for (const auto& [node, disc] : wheels) {
      const std::string& name = model_.nodes[node].name;
      const Vec3 offset = glm::sign(disc.hub - hubs.centre());
      votes += offset.x * (hasHint(name, {"left", "l"}) - hasHint(name, {"right", "r"}));
      votes += 2 * offset.z * (hasHint(name, {"front"}) - hasHint(name, {"rear", "back"}));
    }
    return votes < 0;
  }

  void bindWheels(std::vector<Candidate> wheels, Side side, double middle) {
    std::erase_if(wheels, [&](const Candidate& wheel) {
      return (wheel.disc.hub.x - middle) * signOf(side) < wheel.disc.width / 2;
    });
    // Largest first, so that a station takes its role from its tyre and not from its hub cap.
    std::ranges::stable_sort(wheels, std::greater(), [](const Candidate& wheel) { return wheel.disc.radius; });
    double ground = infinity;
    for (const Candidate& wheel : wheels) ground = std::min(ground, wheel.disc.hub.y - wheel.disc.radius);
    std::vector<std::pair<Disc, std::vector<int>>> stations;
    for (const Candidate& wheel : wheels) {
      const auto shared = std::ranges::find_if(stations, [&](const auto& station) {
        const Vec3 offset = station.first.hub - wheel.disc.hub;
        return std::hypot(offset.y, offset.z) < 0.2 * station.first.radius;
      });
      (shared == stations.end() ? stations.emplace_back(wheel.disc, 0) : *shared).second.push_back(wheel.node);
    }
    std::ranges::stable_sort(stations, std::greater(), [](const auto& station) { return station.first.hub.z; });
    for (const auto& [disc, nodes] : stations) {
      const bool carries = disc.hub.y - disc.radius < ground + 0.25 * disc.radius;
      (carries ? rig_.side(side).roadWheels : rig_.side(side).upperWheels).push_back({{}, claim(nodes)});
    }
  }

  void bindTrack(Side side, const Box& hubs) {
    std::vector<int> nodes = named({"track", "tread", "belt", "chain", "caterpillar"});
    std::erase_if(nodes, [&](int node) {
      const Box box = boundsOf(facing(rig_.forward, node));
      return (box.centre().x - hubs.centre().x) * signOf(side) < box.size().x / 2 || box.size().z < hubs.size().z / 2;
    });
    rig_.side(side).track = claim(nodes);
  }

  /// Hatches and the like, which stand within the turret's bounds but are not below it in the tree.
  void addRiders() {
    Box turret;
    for (const int node : turrets()) turret.add(boundsOf(points_[node]));
    const Box reach{turret.low - flat(turret.size()) * 0.05, turret.high + turret.size() * Vec3(0.05, 0.5, 0.05)};
    const Chassis chassis = measureChassis(model_, rig_);
    for (int node = 0; node < std::ssize(points_); ++node) {
      const Box box = boundsOf(points_[node]);
      const bool within =
          glm::all(glm::greaterThanEqual(box.low, reach.low)) && glm::all(glm::lessThanEqual(box.high, reach.high));
      if (!box.empty() && within && chassis.roles[node].role == Role::None)
        rig_.turret.push_back(model_.nodes[node].path);
    }
  }

  const Model& model_;
  std::vector<std::vector<Vec3>> points_;
  std::set<int> claimed_;
  Rig rig_;
};

}  // namespace

Rig guessRig(const Model& model) {
  if (std::optional<Rig> humanoid = guessHumanoid(model)) return *humanoid;
  return RigGuesser(model).guess();
}

}  // namespace grouser
