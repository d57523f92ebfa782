#include "simcore/level/geometry/reskin.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace grouser {

namespace {

bool movesAsOne(NodeRole role) { return role.isWheel() || role.role == Role::Turret || role.role == Role::Gun; }

bool needsBaking(const Mesh& mesh, const Chassis& chassis) {
  const NodeRole own = chassis.roles[mesh.node];
  return mesh.skinned() && movesAsOne(own) && std::ranges::none_of(mesh.joints, [&](const Joint& joint) {
           return movesAsOne(chassis.roles[joint.node]) && chassis.roles[joint.node] != own;
         });
}

void bakeSkin(Mesh& mesh) {
  for (std::size_t i = 0; i < mesh.influences.size(); ++i) {
    mesh.vertices[i] = mesh.vertices[i].movedTo(mesh.restPosition(i), mesh.restNormal(i));
  }
  mesh.influences.clear();
  mesh.joints.clear();
}

/// Splits the triangles that extend more than `slack` to both sides of the plane at `z`, in the frame of `placing`.
void slice(Mesh& mesh, const Mat4& placing, double z, double slack) {
  const auto beyond = [&](std::uint32_t vertex) {
    return transformPoint(placing, mesh.vertices[vertex].position).z - z;
  };
  std::vector<std::uint32_t> indices;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    std::array<std::vector<std::uint32_t>, 2> halves;
    for (std::size_t k = 0; k < 3; ++k) {
      const std::uint32_t from = mesh.indices[i + k];
      const std::uint32_t to = mesh.indices[i + (k + 1) % 3];
      const double start = beyond(from);
      const double end = beyond(to);
      if (start < slack) halves[0].push_back(from);
      if (start > -slack) halves[1].push_back(from);
      if (std::min(start, end) > -slack || std::max(start, end) < slack) continue;
      const auto share = static_cast<float>(start / (start - end));
      for (auto& half : halves) half.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
      mesh.vertices.push_back(vertexBetween(mesh.vertices[from], mesh.vertices[to], share));
    }
    if (halves[0] == halves[1]) halves[1].clear();  // The whole triangle is within `slack` of the plane.
    for (const auto& half : halves) {
      for (std::size_t k = 2; k < half.size(); ++k) indices.insert(indices.end(), {half[0], half[k - 1], half[k]});
    }
  }
  mesh.indices = std::move(indices);
}

class TrackSkinner {
 public:
  TrackSkinner(Chassis& chassis, Side side) : chassis_(chassis), side_(side) {
    for (Wheel& wheel : chassis.wheels) {
      if (wheel.side == side && wheel.road && wheel.isOnBelt) wheels_.push_back(&wheel);
      if (wheel.side == side && wheel.isEnd) ends_[wheel.hub.z < 0] = wheel.hub.z;
    }
  }

  bool isNeeded() const {
    const Box& bounds = chassis_.tracks[indexOf(side_)].bounds;
    return chassis_.drivable() && !wheels_.empty() && !bounds.empty() && bounds.low.x * bounds.high.x > 0 &&
           std::ranges::all_of(wheels_, [](const Wheel* wheel) { return wheel->bone < 0; });
  }

  void skin(Model& model) {
    const Mat4 toModel = glm::inverse(chassis_.fromModel);
    std::vector<Joint> joints{{}};
    for (Wheel* wheel : wheels_) {
      const std::string name = choiceName(side_) + " track bone " + std::to_string(joints.size());
      wheel->bone = static_cast<int>(model.nodes.size());
      const Vec3 seat = transformPoint(toModel, wheel->hub - upward * wheel->radius);
      model.nodes.push_back({name, name, -1, Transform{seat}.matrix(), true, true});
      chassis_.roles.emplace_back();
      joints.push_back({wheel->bone});
    }
    for (Mesh& mesh : model.meshes) {
      if (chassis_.roles[mesh.node] != NodeRole{Role::Track, indexOf(side_)}) continue;
      bakeSkin(mesh);
      for (const Wheel* wheel : wheels_) slice(mesh, chassis_.fromModel, wheel->hub.z, 0.3 * wheel->radius);
      mesh.joints = joints;
      mesh.joints[0].node = mesh.node;
      for (const Vertex& vertex : mesh.vertices)
        mesh.influences.push_back(influenceAt(transformPoint(chassis_.fromModel, vertex.position)));
    }
  }

 private:
  /// The skin weights of a track vertex: shared between the road wheels ahead of and behind it, and fading out toward
  /// the sprocket, the idler and the top run.
  Influence influenceAt(const Vec3& point) const {
    const auto behind = static_cast<std::size_t>(
        std::ranges::count_if(wheels_, [&](const Wheel* wheel) { return wheel->hub.z > point.z; }));
    const std::size_t front = behind > 0 ? behind - 1 : 0;
    const std::size_t rear = std::min(behind, wheels_.size() - 1);
    const Wheel& a = *wheels_[front];
    const Wheel& b = *wheels_[rear];
    const double toRear = front == rear ? 0 : (a.hub.z - point.z) / std::max(a.hub.z - b.hub.z, 1e-9);
    double held = 1;
    // With no sprocket or idler at this end, the track wraps the last road wheel, and that whole loop moves with it.
    if (const std::optional<double> end = ends_[behind > 0]; front != rear || end) {
      held = 1 - glm::smoothstep(0.0, 0.7, (point.y - a.hub.y) / a.radius);
      if (front == rear) held *= 1 - std::clamp((point.z - a.hub.z) / (*end - a.hub.z), 0.0, 1.0);
    }
    std::array<std::pair<double, std::size_t>, 3> shares{
        {{held * (1 - toRear), front + 1}, {held * toRear, rear + 1}, {1 - held, 0}}};
    std::sort(shares.begin(), shares.end(), std::greater());
    Influence influence;
    for (std::size_t k = 0; k < shares.size(); ++k) {
      influence.weights[k] = static_cast<float>(shares[k].first);
      influence.joints[k] = static_cast<std::uint16_t>(shares[k].second);
    }
    return influence;
  }

  Chassis& chassis_;
  Side side_;
  std::vector<Wheel*> wheels_;                 ///< From the front.
  std::array<std::optional<double>, 2> ends_;  ///< The z of the front and rear end wheels, if present.
};

}  // namespace

std::optional<Model> reskin(const Model& model, Chassis& chassis) {
  std::optional<Model> changed;
  for (std::size_t i = 0; i < model.meshes.size(); ++i) {
    if (!needsBaking(model.meshes[i], chassis)) continue;
    if (!changed) changed = model;
    bakeSkin(changed->meshes[i]);
  }
  for (const Side side : bothSides) {
    TrackSkinner skinner(chassis, side);
    if (!skinner.isNeeded()) continue;
    if (!changed) changed = model;
    skinner.skin(*changed);
  }
  return changed;
}

}  // namespace grouser
