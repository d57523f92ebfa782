#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "simcore/level/geometry/chassis.h"

namespace grouser {

struct HumanoidRig;

/// A model as a level uses it: with its rig measured and the user's materials in place.
struct RiggedModel {
  std::shared_ptr<const Model> model;  ///< What is drawn. Its nodes begin with those of `parted`.
  std::vector<Material> materials;
  Chassis chassis;
  std::shared_ptr<const HumanoidRig> humanoid;  ///< Of a humanoid.
  std::shared_ptr<const Model> source;          ///< As it was read.
  std::shared_ptr<const Model> parted;          ///< Split into the rig's pieces: what the rig names.
  bool oneOff = false;  ///< Made for one place, so that it cannot be instanced, but can be merged.

  bool shows(const Mesh& mesh) const { return chassis.roles[mesh.node].role != Role::Hidden; }
};

std::shared_ptr<RiggedModel> applyRig(std::shared_ptr<const Model> model, const Rig& rig = {});

struct ModelHit {
  double distance = 0;  ///< In lengths of the ray's direction.
  int node = 0;
  int bone = -1;  ///< On a skin, the bone that moves the spot most.
};

/// Where a ray in the vehicle's frame first meets the model in its default pose. It passes through the nodes that
/// `counts` rejects.
std::optional<ModelHit> intersect(const Ray& ray, const RiggedModel& rigged,
                                  const std::function<bool(int node)>& counts = {});

}  // namespace grouser
