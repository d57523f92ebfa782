#include "simcore/vehicle/ground_profile.h"

#include "simcore/core/pack.h"

namespace grouser {

void GroundProfile::reset(const Box& within) {
  count_ = 0;
  low = Vec2(within.low.z, within.low.y);
  high = Vec2(within.high.z, within.high.y);
  highest = -std::numeric_limits<float>::max();
}

/// Cuts the first pack of `crossings`.
template <class F>
void GroundProfile::cutPack(std::span<const Crossing> crossings, std::span<const Vec3f> points) {
  constexpr float huge = std::numeric_limits<float>::max();
  const int count = static_cast<int>(std::min<std::size_t>(sizeOfPack<F>, crossings.size()));
  const auto taken = [&](int i) -> const Crossing& { return crossings[std::min(i, count - 1)]; };
  const auto corner = [&](int which) {
    return gatherTriple<F>([&](int i) -> const Vec3f& { return points[taken(i).corners[which]]; });
  };
  const Triple<F> p = corner(0);
  const Triple<F> q = corner(1);
  const Triple<F> r = corner(2);
  const F x = gather<F>([&](int i) { return taken(i).x; });

  // Two of the three sides cross the plane.
  const auto meet = [&](const Triple<F>& from, const Triple<F>& to) {
    return from + (to - from) * ((x - from.x) / (to.x - from.x));
  };
  const auto pqCrosses = (p.x > x) != (q.x > x);
  const auto prCrosses = (p.x > x) != (r.x > x);
  const Triple<F> one = meet(choose(pqCrosses, p, r), q);
  const Triple<F> other = meet(choose(prCrosses, p, q), r);
  const Triple<F> a = choose(one.z > other.z, other, one);
  const Triple<F> b = choose(one.z > other.z, one, other);

  const Triple<F> across = cross(q - p, r - p);
  const F length = root(dot(across, across));
  const F inPlane = root(across.y * across.y + across.z * across.z);
  const Triple<F> normal = across * (1 / length);
  const F outwardZ = across.z / inPlane;
  const F outwardY = across.y / inPlane;
  const F slope = -across.z / max(across.y, length * 1e-6F);
  // A face that the plane only grazes is beside the wheel, not under it. Terrain counts however high it is.
  const F ceiling = gather<F>([&](int i) { return taken(i).isTerrain ? huge : high.y; });
  const auto counts = (b.z >= low.x) & (a.z <= high.x) & (max(a.y, b.y) >= low.y) & (min(a.y, b.y) <= ceiling) &
                      (inPlane > 0.3F * length);
  const F top = counts ? max(a.y, b.y) : spread<F>(-huge);

  // Each edge is written, and kept only if it counts, because a branch here would often be mispredicted.
  GroundEdge* edge = &edges_[count_];
  float most = highest;
#pragma GCC unroll 8
  for (int i = 0; i < sizeOfPack<F>; ++i) {
    most = max(most, partOf(top, i));
    edge->a = {partOf(a.z, i), partOf(a.y, i)};
    edge->b = {partOf(b.z, i), partOf(b.y, i)};
    edge->outward = {partOf(outwardZ, i), partOf(outwardY, i)};
    edge->slope = partOf(slope, i);
    edge->normal = vectorOf(normal, i);
    edge->surface = taken(i).surface;
    edge->isTerrain = taken(i).isTerrain;
    edge->body = taken(i).body;
    edge += (partOf(top, i) > -huge) & (i < count);
  }
  highest = most;
  count_ = edge - edges_.data();
}

GROUSER_HOT void GroundProfile::cut(std::span<const Crossing> crossings, std::span<const Vec3f> points) {
  if (const std::size_t room = count_ + crossings.size() + widePackSize; edges_.size() < room) edges_.resize(2 * room);
  for (std::size_t first = 0; first < crossings.size();) {
    if (crossings.size() - first > packSize && widestPack() == widePackSize) {
      cutPack<WidePack>(crossings.subspan(first), points);
      first += widePackSize;
    } else {
      cutPack<Pack>(crossings.subspan(first), points);
      first += packSize;
    }
  }
}

}  // namespace grouser
