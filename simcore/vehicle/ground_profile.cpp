#include "simcore/vehicle/ground_profile.h"

#include "simcore/core/compiler.h"
#include "simcore/core/pack.h"

namespace grouser {

void GroundProfile::reset(const Box& within) {
  edges.clear();
  low = Vec2(within.low.z, within.low.y);
  high = Vec2(within.high.z, within.high.y);
  highest = -std::numeric_limits<float>::max();
}

GROUSER_HOT void GroundProfile::cut(std::span<const Crossing> crossings, std::span<const Vec3f> points) {
  for (std::size_t first = 0; first < crossings.size(); first += packSize) {
    const int count = static_cast<int>(std::min<std::size_t>(packSize, crossings.size() - first));
    std::array<const Crossing*, packSize> taken{};
    for (int i = 0; i < packSize; ++i) taken[i] = &crossings[first + std::min(i, count - 1)];
    const auto corner = [&](int which) {
      return gatherTriple([&](int i) -> const Vec3f& { return points[taken[i]->corners[which]]; });
    };
    const Triple<Pack> p = corner(0);
    const Triple<Pack> q = corner(1);
    const Triple<Pack> r = corner(2);
    const Pack x = gather([&](int i) { return taken[i]->x; });

    // Two of the three sides cross the plane.
    const auto meet = [&](const Triple<Pack>& from, const Triple<Pack>& to) {
      return from + (to - from) * ((x - from.x) / (to.x - from.x));
    };
    const auto pqCrosses = (p.x > x) != (q.x > x);
    const auto prCrosses = (p.x > x) != (r.x > x);
    const Triple<Pack> one = meet(choose(pqCrosses, p, r), q);
    const Triple<Pack> other = meet(choose(prCrosses, p, q), r);
    const Triple<Pack> a = choose(one.z > other.z, other, one);
    const Triple<Pack> b = choose(one.z > other.z, one, other);
    const Pack top = max(a.y, b.y);

    const Triple<Pack> across = cross(q - p, r - p);
    const Triple<Pack> normal = across * (1 / root(dot(across, across)));
    const Pack inPlane = root(normal.y * normal.y + normal.z * normal.z);
    const Pack outwardZ = normal.z / inPlane;
    const Pack outwardY = normal.y / inPlane;
    const Pack slope = -normal.z / max(normal.y, spread(1e-6F));
    // A face that the plane only grazes is beside the wheel, not under it.
    const Pack counts = ((b.z >= low.x) & (a.z <= high.x) & (top >= low.y) & (inPlane > 0.3F)) ? spread(1) : spread(0);
    for (int i = 0; i < count; ++i) {
      const Crossing& crossing = *taken[i];
      if (partOf(counts, i) == 0 || (!crossing.isTerrain && partOf(min(a.y, b.y), i) > high.y)) continue;
      highest = std::max(highest, partOf(top, i));
      GroundEdge& edge = edges.emplace_back();
      edge.a = {partOf(a.z, i), partOf(a.y, i)};
      edge.b = {partOf(b.z, i), partOf(b.y, i)};
      edge.outward = {partOf(outwardZ, i), partOf(outwardY, i)};
      edge.slope = partOf(slope, i);
      edge.normal = vectorOf(normal, i);
      edge.surface = crossing.surface;
      edge.isTerrain = crossing.isTerrain;
      edge.body = crossing.body;
    }
  }
}

}  // namespace grouser
