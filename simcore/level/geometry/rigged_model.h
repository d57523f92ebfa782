// A model with its rig applied, and ray picking on it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "simcore/level/geometry/chassis.h"

namespace grouser {

struct HumanoidRig;

/// A model as a level uses it: with its rig measured and the user's materials in place.
struct RiggedModel {
  std::shared_ptr<const Model> model;  ///< The model that is drawn. Its first nodes are those of `parted`.
  std::vector<Material> materials;
  Chassis chassis;
  std::shared_ptr<const HumanoidRig> humanoid;  ///< Null unless the rig is a humanoid.
  std::shared_ptr<const Model> source;          ///< The model as read from its file.
  std::shared_ptr<const Model> parted;  ///< `source` split into the rig's pieces. The rig's paths refer to this.
  bool oneOff = false;  ///< Generated for one place, so the renderer may merge it but gains nothing by instancing.
  std::vector<Vec3> bakedCorners;  ///< In a baked level, which has no meshes: what `cornersOf` gave for the original.

  bool shows(const Mesh& mesh) const { return chassis.roles[mesh.node].role != Role::Hidden; }
};

std::shared_ptr<RiggedModel> applyRig(std::shared_ptr<const Model> model, const Rig& rig = {});

/// Three corners for each triangle that shows, in the default pose and in the chassis's frame.
std::vector<Vec3> cornersOf(const RiggedModel& model);

struct ModelHit {
  double distance = 0;  ///< The ray parameter, in lengths of the ray's direction.
  int node = 0;
  int bone = -1;  ///< On a skinned mesh, the bone with the most influence at the hit.
};

/// Where a ray in the vehicle's frame first meets the model in its default pose. It passes through the nodes that
/// `counts` rejects.
std::optional<ModelHit> intersect(const Ray& ray, const RiggedModel& rigged,
                                  const std::function<bool(int node)>& counts = {});

}  // namespace grouser
