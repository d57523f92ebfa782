#include "simcore/level/geometry/pivots.h"

#include <optional>
#include <span>
#include <string>

#include "simcore/level/geometry/outline.h"

namespace grouser {

std::optional<Vec3> measurePivot(Role role, std::span<const Vec3> points, const Model& model, const Parts& parts,
                                 const Mat4& fromModel) {
  if (points.empty()) return {};
  const Box all = boundsOf(points);
  const Vec3 size = all.size();
  Box end;  // The bounds of the turret ring, or of the muzzle.
  for (const Vec3& point : points) {
    if (role == Role::Turret ? point.y <= all.low.y + 0.08 * size.y : point.z >= all.high.z - 0.1 * size.z)
      end.add(point);
  }
  const Vec3 measured(end.centre().x, end.centre().y,
                      role == Role::Turret ? end.centre().z : all.low.z + 0.05 * size.z);
  const Vec3 slack =
      role == Role::Turret ? Vec3(0.1 * size.x, infinity, 0.2 * size.z) : Vec3(size.x, 0.75 * size.y, 0.3 * size.z);
  for (const std::string& path : parts) {
    const int node = model.find(path);
    const Vec3 origin =
        node < 0 || model.nodes[node].isMade ? Vec3(infinity) : transformPoint(fromModel, model.origin(node));
    if (glm::all(glm::lessThan(glm::abs(origin - measured), slack))) return origin;
  }
  return measured;
}

}  // namespace grouser
