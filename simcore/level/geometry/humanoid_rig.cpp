#include "simcore/level/geometry/humanoid_rig.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "simcore/core/text.h"

namespace grouser {
namespace {

constexpr int gaitSamples = 60;

double quantile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

class HumanoidRigBuilder {
 public:
  HumanoidRigBuilder(const Model& model, const Rig& rig, Chassis& chassis)
      : model_(model), rig_(rig), chassis_(chassis), humanoid_{Skeleton(model, chassis.fromModel)} {}

  HumanoidRig build() {
    for (const Side side : bothSides) findSole(side);
    humanoid_.idle = gaitOf(rig_.clips.idle);
    humanoid_.walk = gaitOf(rig_.clips.walk);
    humanoid_.run = gaitOf(rig_.clips.run);
    humanoid_.fall = gaitOf(rig_.clips.fall);
    if (!humanoid_.walk.clip) humanoid_.walk = humanoid_.run;
    if (!humanoid_.run.clip) humanoid_.run = humanoid_.walk;
    if (!humanoid_.walk.clip) warn("It has no walk clip, so it glides. Choose one in the Rig panel.");
    findStance();
    for (const Side side : bothSides) humanoid_.arms[indexOf(side)] = limbOf(side);
    findSpine();
    return std::move(humanoid_);
  }

 private:
  void warn(std::string text) { chassis_.warnings.push_back(std::move(text)); }
  Vec3 jointOf(int node) const { return transformPoint(chassis_.fromModel, model_.origin(node)); }

  /// The vertices skinned mainly to `bone` or its descendants, as pairs of dominant bone and rest position.
  std::vector<std::pair<int, Vec3>> skinnedVerticesOf(int bone) const {
    std::vector<std::pair<int, Vec3>> flesh;
    for (const Mesh& mesh : model_.meshes) {
      for (std::size_t i = 0; i < mesh.vertices.size() && chassis_.roles[mesh.node].role != Role::Hidden; ++i) {
        // Skip rigid meshes on nodes below the bone: those are props, such as something held in the hand.
        const int mover = mesh.mover(i);
        if ((mesh.skinned() || mover == bone) && model_.isWithin(mover, bone))
          flesh.emplace_back(mover, transformPoint(chassis_.fromModel, mesh.restPosition(i)));
      }
    }
    return flesh;
  }

  /// Finds the ball of the foot, which stays still on the ground from just after heel strike until toe-off.
  void findSole(Side side) {
    const int foot = model_.find(rig_.side(side).foot);
    if (foot < 0) return;
    Box box;
    const auto flesh = skinnedVerticesOf(foot);
    for (const auto& [bone, point] : flesh) box.add(point);
    std::pair sole(foot, jointOf(foot));
    const Vec3 ball(box.centre().x, box.low.y, box.centre().z + 0.25 * box.size().z);
    const auto nearest =
        std::ranges::min_element(flesh, {}, [&](const auto& entry) { return glm::distance(entry.second, ball); });
    soles_.push_back(flesh.empty() ? sole : *nearest);
  }

  Gait gaitOf(const std::string& name) {
    const auto found = std::ranges::find(model_.clips, name, &Clip::name);
    if (!name.empty() && found == model_.clips.end())
      warn("The model has no clip " + inQuotes(name) + "; choose another.");
    if (found == model_.clips.end()) return {};
    Gait gait{&*found};
    std::vector<std::vector<Vec3>> paths(soles_.size());
    for (int i = 0; i <= gaitSamples; ++i) {
      const auto placed =
          humanoid_.skeleton.place(humanoid_.skeleton.sample(*found, std::min(1.0 * i / gaitSamples, 1 - 1e-9)));
      for (std::size_t foot = 0; foot < soles_.size(); ++foot)
        paths[foot].push_back(
            transformPoint(humanoid_.skeleton.motion(placed, soles_[foot].first), soles_[foot].second));
    }
    const double height = chassis_.bounds.size().y;
    const auto feet = static_cast<double>(paths.size());
    for (const std::vector<Vec3>& path : paths) gait.drift += flat(path.back() - path.front()) / feet;
    std::vector<double> speeds;
    for (std::vector<Vec3>& path : paths) {
      for (int i = 0; i <= gaitSamples; ++i) path[i] -= gait.drift * (1.0 * i / gaitSamples);
      const double ground = std::ranges::min(path, {}, &Vec3::y).y;
      for (int i = 0; i < gaitSamples; ++i) {
        gait.middle += flat(path[i]) / (feet * gaitSamples);
        const double speed = (path[i].z - path[i + 1].z) * gaitSamples / found->seconds;
        if (speed > 0 && std::max(path[i].y, path[i + 1].y) < ground + 0.012 * height) speeds.push_back(speed);
      }
    }
    if (glm::length(gait.middle) < 0.2 * height) gait.middle = Vec3(0);
    if (!paths.empty())
      gait.start =
          static_cast<double>(std::ranges::max_element(paths[0], {}, &Vec3::z) - paths[0].begin()) / gaitSamples;
    gait.speed = gait.drift.z > 0.2 * height ? gait.drift.z / found->seconds : quantile(speeds, 0.5);
    // If no stride could be measured, assume that a cycle of two steps covers 0.85 of the body's height.
    if (gait.stride() < 0.05 * height) gait.speed = 0.85 * height / found->seconds;
    return gait;
  }

  void findStance() {
    const Skeleton& skeleton = humanoid_.skeleton;
    const Gait& source = humanoid_.idle.clip ? humanoid_.idle : humanoid_.walk;
    humanoid_.stance = skeleton.rest();
    constexpr int count = 12;
    for (int i = 0; i < count && source.clip; ++i)
      blend(humanoid_.stance, skeleton.sample(*source.clip, (i + 0.5) / count), 1.0 / (i + 1));
    if (!humanoid_.idle.clip) humanoid_.idle.middle = source.middle + source.drift / 2.0;
  }

  /// Estimates the palm's normal as the direction in which the hand is thinnest. The search starts from down and toward
  /// the body, where a palm faces at rest.
  static Vec3 palmOf(const std::vector<std::pair<int, Vec3>>& flesh, const Vec3& fingers, Side side) {
    const Vec3 inward = -upward - leftward * signOf(side);
    const Vec3 usual = unitOr(inward - fingers * glm::dot(inward, fingers), -forward);
    Vec3 best = usual;
    double least = infinity;
    for (int degrees = -60; degrees <= 60 && !flesh.empty(); degrees += 5) {
      const Vec3 tried = glm::angleAxis(glm::radians(1.0 * degrees), fingers) * usual;
      std::vector<double> depths;
      depths.reserve(flesh.size());
      for (const auto& [bone, point] : flesh) depths.push_back(glm::dot(point, tried));
      // Penalise large angles, so that a fist, which is equally thick every way, keeps the usual direction.
      const double thickness = (quantile(depths, 0.95) - quantile(depths, 0.05)) * (1 + std::abs(degrees) / 200.0);
      if (thickness < least) std::tie(least, best) = std::pair(thickness, tried);
    }
    return best;
  }

  std::optional<Limb> limbOf(Side side) {
    const RigSide& bones = rig_.side(side);
    Limb limb{model_.find(bones.upperArm), model_.find(bones.forearm), model_.find(bones.hand)};
    const bool isChain = limb.upperArm >= 0 && limb.upperArm < limb.forearm && limb.forearm < limb.hand &&
                         model_.isWithin(limb.forearm, limb.upperArm) && model_.isWithin(limb.hand, limb.forearm);
    if (isChain) {
      limb.upperAxis = jointOf(limb.forearm) - jointOf(limb.upperArm);
      limb.lowerAxis = jointOf(limb.hand) - jointOf(limb.forearm);
    }
    if (glm::length(limb.upperAxis) * glm::length(limb.lowerAxis) < 1e-12) {
      warn("The " + choiceName(side) +
           " hand cannot reach: it needs an upper arm, a forearm and a hand, each below the last.");
      return {};
    }
    const Vec3 along = glm::normalize(limb.lowerAxis);
    const Vec3 bend = glm::cross(glm::normalize(limb.upperAxis), along);
    limb.hinge = glm::length(bend) > 0.5 ? glm::normalize(bend) : unitOr(glm::cross(along, forward), -leftward);
    const auto flesh = skinnedVerticesOf(limb.hand);
    Vec3 sum(0);
    for (const auto& [bone, point] : flesh) sum += point - jointOf(limb.hand);
    limb.fingers = unitOr(unitOr(sum, along) + along, along);
    limb.palm = palmOf(flesh, limb.fingers, side);
    std::vector<double> depths;
    depths.reserve(flesh.size());
    for (const auto& [bone, point] : flesh) depths.push_back(glm::dot(point - jointOf(limb.hand), limb.palm));
    limb.palmDepth = flesh.empty() ? 0.1 * limb.reach() : std::max(quantile(depths, 0.97), 0.0);
    limb.shoulder = Vec3(humanoid_.skeleton.place(humanoid_.stance)[limb.upperArm][3]) - humanoid_.idle.middle;
    return limb;
  }

  /// Finds the lowest bone that is an ancestor of both arms and is well above the hips.
  void findSpine() {
    const auto& [left, right] = humanoid_.arms;
    if (!left || !right) return;
    const double waist = 0.7 * jointOf(left->upperArm).y;
    for (int node = model_.nodes[left->upperArm].parent; node >= 0; node = model_.nodes[node].parent) {
      const auto carries = [&](const auto& sole) { return model_.isWithin(sole.first, node); };
      if (jointOf(node).y < waist || std::ranges::any_of(soles_, carries)) break;
      if (model_.isWithin(right->upperArm, node)) humanoid_.spine = node;
    }
  }

  const Model& model_;
  const Rig& rig_;
  Chassis& chassis_;
  HumanoidRig humanoid_;
  std::vector<std::pair<int, Vec3>> soles_;
};

}  // namespace

HumanoidRig measureHumanoid(const Model& model, const Rig& rig, Chassis& chassis) {
  return HumanoidRigBuilder(model, rig, chassis).build();
}

}  // namespace grouser
