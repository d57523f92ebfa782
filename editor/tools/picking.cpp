#include "editor/tools/picking.h"

#include "simcore/view/landscape_scene.h"

namespace grouser {

std::optional<ModelHit> intersect(const Ray& ray, const Appearance& look, const std::function<bool(int)>& counts) {
  const Vec3 origin = look.world.unapply(ray.origin);
  return intersect(Ray{origin, look.world.unapply(ray.at(1)) - origin}, *look.model, counts);
}

std::optional<Vec3> pickGround(const Frame& frame, const Ray& ray) {
  const std::optional<Pick> hit = pick(frame, ray, [](Id id) { return id >= firstRoadPartId; });
  return hit ? std::optional(hit->point) : std::nullopt;
}

std::optional<Pick> pick(const Frame& frame, const Ray& ray, const std::function<bool(Id)>& counts) {
  double nearest = frame.terrain->intersect(ray).value_or(infinity);
  Id found;
  for (const auto& [model, batch] : frame.batches) {
    for (const auto& chunk : batch->chunks) {
      if (chunk->instances.empty() || intersect(ray, chunk->bounds).value_or(Vec2(infinity)).x >= nearest) continue;
      for (const Instance& instance : chunk->instances) {
        const Id id = instance.row ? instance.row : instance.id;
        if (id == seaId) continue;
        const Transform& world = instance.look.world;
        const Vec3 toMiddle = world.apply(model->chassis.bounds.centre()) - ray.origin;
        const bool passes = glm::length(glm::cross(toMiddle, ray.direction)) >
                            (radiusOf(instance, world) + 1e-3) * glm::length(ray.direction);
        if (passes || !instance.copies.empty() || (counts && !counts(id))) continue;
        const std::optional<ModelHit> hit = intersect(ray, instance.look);
        if (!hit || hit->distance >= nearest) continue;
        nearest = hit->distance;
        found = id;
      }
    }
  }
  if (nearest == infinity) return {};
  return Pick{found, ray.at(nearest)};
}

}  // namespace grouser
