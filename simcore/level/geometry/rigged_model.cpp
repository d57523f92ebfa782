#include "simcore/level/geometry/rigged_model.h"

#include "simcore/level/geometry/humanoid_rig.h"
#include "simcore/level/geometry/pieces.h"
#include "simcore/level/geometry/reskin.h"
#include "simcore/level/geometry/tread.h"

namespace grouser {

std::shared_ptr<RiggedModel> applyRig(std::shared_ptr<const Model> model, const Rig& rig) {
  auto rigged = std::make_shared<RiggedModel>();
  rigged->source = model;
  if (!rig.pieces.empty()) model = std::make_shared<const Model>(splitPieces(*model, rig));
  rigged->model = rigged->parted = model;
  rigged->chassis = measureChassis(*model, rig);
  if (rig.kind == RigKind::Humanoid) {
    rigged->humanoid = std::make_shared<HumanoidRig>(measureHumanoid(*model, rig, rigged->chassis));
  } else if (std::optional<Model> skinned = reskin(*model, rigged->chassis)) {
    rigged->model = std::make_shared<const Model>(std::move(*skinned));
  }
  if (rig.tread && rigged->chassis.drivable()) {
    Model painted = *rigged->model;
    paintTreads(painted, rigged->chassis);
    rigged->model = std::make_shared<const Model>(std::move(painted));
  }
  rigged->materials = rigged->model->materials;
  return rigged;
}

std::vector<Vec3> cornersOf(const RiggedModel& model) {
  std::vector<Vec3> corners = model.bakedCorners;
  for (const Mesh& mesh : model.model->meshes) {
    if (!model.shows(mesh)) continue;
    for (const std::uint32_t index : mesh.indices)
      corners.push_back(transformPoint(model.chassis.fromModel, mesh.restPosition(index)));
  }
  return corners;
}

std::optional<ModelHit> intersect(const Ray& ray, const RiggedModel& rigged, const std::function<bool(int)>& counts) {
  if (!intersect(ray, rigged.chassis.bounds.grown(1e-6))) return {};
  const Mat4 toModel = glm::inverse(rigged.chassis.fromModel);
  const Ray local{transformPoint(toModel, ray.origin), Mat3(toModel) * ray.direction};
  std::optional<ModelHit> nearest;
  for (const Mesh& mesh : rigged.model->meshes) {
    if (!rigged.shows(mesh)) continue;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const std::uint32_t* corner = &mesh.indices[i];
      const auto t =
          intersect(local, mesh.restPosition(corner[0]), mesh.restPosition(corner[1]), mesh.restPosition(corner[2]));
      if (!t || (nearest && *t >= nearest->distance)) continue;
      if (counts && !counts(mesh.node)) break;
      const int bone = mesh.skinned() ? mesh.mover(corner[0]) : -1;
      nearest = {*t, mesh.node, bone >= 0 && rigged.model->nodes[bone].isMade ? -1 : bone};
    }
  }
  return nearest;
}

}  // namespace grouser
