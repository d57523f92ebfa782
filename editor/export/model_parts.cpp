#include "editor/export/model_parts.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "simcore/core/text.h"
#include "simcore/level/geometry/rig.h"
#include "simcore/view/vehicle_pose.h"

namespace grouser {
namespace {

class PartMaker {
 public:
  PartMaker(ModelParts& made, const Appearance& look, double scale)
      : made_(made),
        rigged_(*look.model),
        model_(*rigged_.model),
        chassis_(rigged_.chassis),
        scale_(scale),
        rest_{{}, look} {
    rest_.pose.resize(chassis_.roles.size());
    if (!chassis_.drivable()) return;
    poseWheels(rest_, [](const Wheel&) { return WheelMotion(); });
    poseTurrets(rest_);
  }

  void add(const Mesh& source) {
    Mesh mesh{0, source.material, {}, source.indices};
    mesh.vertices.reserve(source.vertices.size());
    const bool bends = source.skinned() && (chassis_.drivable() || rigged_.humanoid);
    const int own = bends ? skinFor(source.node) : partFor(source.node);
    const Material& material = rigged_.materials[source.material];
    for (std::size_t i = 0; i < source.vertices.size(); ++i) {
      const Mat4 placing = Mat4(rest_.pose[source.mover(i)].motion) * chassis_.fromModel;
      // An importing engine applies no depth bias to decals, so raise each decal layer by 5 mm against z-fighting.
      const Vec3 place = transformPoint(placing, source.restPosition(i)) * scale_ + upward * (0.005 * material.decal);
      Vertex& vertex = mesh.vertices.emplace_back(
          source.vertices[i].movedTo(place - made_.parts[own].pivot, Mat3(placing) * source.restNormal(i)));
      vertex.uv = vertex.uv * material.tiling + material.offset;
      if (bends) mesh.influences.push_back(influenceFor(source, source.influences[i]));
    }
    made_.parts[own].meshes.push_back(std::move(mesh));
  }

 private:
  int part(const std::string& name, int parent, const Vec3& pivot, int node) {
    const auto [entry, isNew] = byName_.try_emplace(name, static_cast<int>(made_.parts.size()));
    if (isNew)
      made_.parts.push_back({name, parent, pivot * scale_, node, node < 0 ? Mat4(1) : Mat4(rest_.pose[node].motion)});
    return entry->second;
  }

  int nodeWith(NodeRole role) const {
    const auto found = std::ranges::find(chassis_.roles, role);
    return found == chassis_.roles.end() ? -1 : static_cast<int>(found - chassis_.roles.begin());
  }

  std::string bodyName(int node) const {
    const NodeRole role = chassis_.roles[node];
    return role.role == Role::Track ? "track_" + choiceName(bothSides[role.index])
           : chassis_.drivable()    ? "hull"
                                    : "mesh";
  }

  int skinFor(int node) {
    const int index = part(bodyName(node) + "_skin", -1, Vec3(0), -1);
    made_.parts[index].skinned = true;
    return index;
  }

  int skeleton() { return part("skeleton", -1, Vec3(0), -1); }

  int partFor(int node) {
    const NodeRole role = chassis_.roles[node];
    if (rigged_.humanoid) {
      const int parent = model_.nodes[node].parent;
      const int above = parent < 0 ? skeleton() : partFor(parent);
      const bool repeated = std::ranges::count(model_.nodes, model_.nodes[node].name, &Node::name) > 1;
      return part(repeated ? model_.nodes[node].path : model_.nodes[node].name, above,
                  transformPoint(chassis_.fromModel, model_.origin(node)), node);
    }
    if (!chassis_.drivable()) return part("mesh", -1, Vec3(0), -1);
    for (const Wheel& wheel : chassis_.wheels) {
      if (wheel.bone == node) return part(boneName(chassis_, wheel), skeleton(), wheel.hub, node);
    }
    if (role.isWheel())
      return part(wheelName(chassis_, chassis_.wheels[role.index]), -1, chassis_.wheels[role.index].hub, node);
    if (role.role == Role::Turret || role.role == Role::Gun) {
      const Turret& own = chassis_.turrets[role.index];
      const NodeRole carrier{Role::Turret, role.index};
      const int turret =
          nodeWith(carrier) < 0 ? -1 : part(mountName(carrier), -1, own.pivot.value_or(Vec3(0)), nodeWith(carrier));
      return role == carrier ? turret : part(mountName(role), turret, own.gunPivot.value_or(Vec3(0)), node);
    }
    for (int above = model_.nodes[node].parent; above >= 0 && chassis_.roles[above] == role;
         above = model_.nodes[above].parent) {
      if (std::ranges::count(chassis_.wheels, above, &Wheel::bone) > 0) return partFor(above);
    }
    return part(bodyName(node), -1, Vec3(0), -1);
  }

  /// Remaps a vertex's joints to parts. The weights of joints that map to the same part are summed.
  Influence influenceFor(const Mesh& source, const Influence& given) {
    Influence influence;
    std::size_t used = 0;
    float sum = 0;
    for (std::size_t k = 0; k < 4 && given.weights[k] > 0; ++k) {
      const int node = source.joints[given.joints[k]].node;
      const auto [known, isNew] = jointOf_.try_emplace(node);
      if (isNew) {
        const std::size_t before = made_.parts.size();
        int joint = partFor(node);
        if (made_.parts[joint].node < 0 && made_.parts.size() > before)
          byName_.erase(made_.parts.back().name), made_.parts.pop_back(), joint = -1;
        if (joint < 0 || made_.parts[joint].node < 0) joint = skeleton();
        known->second = static_cast<std::uint16_t>(std::ranges::find(made_.joints, joint) - made_.joints.begin());
        if (known->second == made_.joints.size()) made_.joints.push_back(joint);
      }
      const auto slot =
          static_cast<std::size_t>(std::find(influence.joints.begin(), influence.joints.begin() + used, known->second) -
                                   influence.joints.begin());
      used = std::max(used, slot + 1);
      influence.joints[slot] = known->second;
      influence.weights[slot] += given.weights[k];
      sum += given.weights[k];
    }
    for (float& weight : influence.weights) weight /= sum;
    return influence;
  }

  ModelParts& made_;
  const RiggedModel& rigged_;
  const Model& model_;
  const Chassis& chassis_;
  double scale_;
  Instance rest_;
  std::map<std::string, int> byName_;
  std::map<int, std::uint16_t> jointOf_;
};

}  // namespace

ModelParts::ModelParts(const Appearance& look, const std::vector<bool>& hidden, double scale) {
  PartMaker maker(*this, look, scale);
  for (const Mesh& mesh : look.model->model->meshes) {
    if (!mesh.indices.empty() && look.model->shows(mesh) && (hidden.empty() || !hidden[mesh.node])) maker.add(mesh);
  }
}

Transform ModelParts::localOf(const Part& part, const std::vector<NodePose>& pose) const {
  const auto placeOf = [&](const Part& own) {
    const Mat4 motion =
        pose.empty() || own.node < 0 ? Mat4(1) : Mat4(pose[own.node].motion) * glm::inverse(own.straightened);
    const Mat3 axes(glm::normalize(motion[0]), glm::normalize(motion[1]), glm::normalize(motion[2]));
    return Transform{transformPoint(motion, own.pivot), glm::normalize(glm::quat_cast(axes))};
  };
  return part.parent < 0 ? placeOf(part) : placeOf(parts[part.parent]).localOf(placeOf(part));
}

std::vector<Material> tintedMaterials(const Appearance& look) {
  std::vector<Material> materials = look.model->materials;
  const bool hasPaint = std::ranges::any_of(materials, isPaint);
  for (Material& material : materials) {
    const Vec3f colour = material.colour.vector() * look.tint.vector();
    if (!hasPaint || isPaint(material)) material.colour = {colour.r, colour.g, colour.b};
  }
  return materials;
}

}  // namespace grouser
