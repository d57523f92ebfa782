// The volume is a chain of sheared boxes, one for each piece of the line. Each face near a box is taken into the box's
// coordinates (x to the left, y above the ground, z along) and clipped to it by Sutherland and Hodgman's method, so a
// thing is found however thin it is. Faces are judged from the nearest on, and a ramp raises the ground for the rest.
#include "simcore/sim/controllers/traffic/swept_volume.h"

#include <cassert>
#include <functional>

#include "simcore/level/geometry/outline.h"
#include "simcore/level/roads/curves.h"
#include "simcore/vehicle/mounts.h"

namespace grouser {
namespace {

/// A fixed face whose normal has a greater y is less steep than 32°, and can be driven on.
constexpr double drivableNormal = 0.85;
/// Faces whose distances differ by less than this, in metres, begin or end together, as a ramp's top and sides do.
constexpr double sameDistance = 0.05;
/// No road is banked more steeply. A greater difference between the two sides is the edge of a bridge or a cutting.
constexpr double steepestBank = 0.3;
/// The most that a box is lengthened to close the gap on the outside of a bend, in metres.
constexpr double longestMitre = 0.5;

/// A triangle, or what is left of it. Each of the seven planes that cut it may add one corner.
struct ClippedFace {
  std::array<Vec3, 10> corners{};
  std::size_t count = 0;
  Body* body = nullptr;
  bool isDrivable = false;

  std::span<const Vec3> points() const { return std::span(corners).first(count); }
  /// Of corners that are equally near, the lowest.
  const Vec3& nearest() const {
    return *std::ranges::min_element(points(), {}, [](const Vec3& point) { return point.z + 1e-3 * point.y; });
  }

  /// Keeps the part on one side of `limit`: above it for a `sign` of 1, and below it for -1.
  void keep(int axis, double sign, double limit) {
    const auto before = corners;
    const std::size_t had = std::exchange(count, 0);
    for (std::size_t i = 0; i < had && count + 2 <= corners.size(); ++i) {
      const Vec3& from = before[i];
      const Vec3& to = before[(i + 1) % had];
      const double a = sign * (from[axis] - limit);
      const double b = sign * (to[axis] - limit);
      if (a >= 0) corners[count++] = from;
      if ((a >= 0) != (b >= 0)) corners[count++] = glm::mix(from, to, a / (a - b));
    }
  }
};

template <class Visit>
void visitSidesOf(const Box& box, const Transform& pose, const Visit& visit) {
  for (int axis = 0; axis < 3; ++axis) {
    const int u = 1 << (axis + 1) % 3;
    const int v = 1 << (axis + 2) % 3;
    for (const int side : {0, 1 << axis}) {
      const auto at = [&](int corner) { return pose.apply(box.corner(side | corner)); };
      visit(Face{at(0), at(u), at(u | v)});
      visit(Face{at(0), at(u | v), at(v)});
    }
  }
}

/// Visits at least those faces of a body that reach into a box. Both are in the world.
template <class Visit>
void visitFacesOf(const Body& body, const Box& box, const Visit& visit) {
  if (isPedestrian(body)) return visitSidesOf(roomFor(body), {}, visit);
  const auto visitOwn = [&](const Face& face) {
    const auto at = [&](int corner) { return body.centreOfMass() + body.axes() * face[corner]; };
    visit(Face{at(0), at(1), at(2)});
  };
  const Box own =
      Box{box.low - body.centreOfMass(), box.high - body.centreOfMass()}.transformed(Mat4(glm::transpose(body.axes())));
  body.setup().shape->visitFaces(own, std::cref(visitOwn));
  if (!body.vehicle()) return;
  const std::vector<MountSpec>& mounts = body.vehicle()->spec().mounts;
  const Transform pose{body.pose().position, body.pose().rotation};
  for (int mount = 0; mount < std::ssize(mounts); ++mount) {
    if (!mounts[mount].hull.empty())
      visitSidesOf(boundsOf(mounts[mount].hull), pose * poseOf(mounts, body.vehicle()->mountAngles(), mount), visit);
  }
}

/// One box of the chain.
class VolumePiece {
 public:
  VolumePiece(const SweptVolume& volume, std::size_t index)
      : volume_(volume),
        passed_(static_cast<double>(index) * volume.stride),
        halfWidth_(volume.section.halfWidth - (passed_ < volume.narrowUntil ? volume.inset : 0)),
        from_(volume.line[index] - upward * volume.lift),
        step_(volume.line[index + 1] - volume.line[index]),
        length_(std::max(glm::length(flat(step_)), 1e-3)),
        along_(unitOr(flat(step_), forward)) {
    if (index + 2 == volume.line.size()) return;
    const double turn = turnBetween(along_, volume.line[index + 2] - volume.line[index + 1]);
    mitre_ = std::min(halfWidth_ * std::abs(turn), longestMitre);
  }

  /// Adds the parts of a body's faces that lie over or under the box. `ground` is how far a ramp has raised it.
  void collect(Body& body, double ground, std::vector<ClippedFace>& faces) const {
    const Vec3 reach = flat(glm::abs(leftOf(along_)) * halfWidth_ + mitre_);
    const Box box{glm::min(from_, from_ + step_) - reach,
                  glm::max(from_, from_ + step_) + reach + upward * (ground + volume_.section.height)};
    if (!box.touches(isPedestrian(body) ? roomFor(body) : body.bounds())) return;
    visitFacesOf(body, box, [&](const Face& face) {
      const Face own{toOwn(face[0]), toOwn(face[1]), toOwn(face[2])};
      const Box plan{{-halfWidth_, -infinity, 0}, {halfWidth_, infinity, length_ + mitre_}};
      if (!plan.touches(boundsOfFace(own))) return;
      const Vec3 normal = unitOr(glm::cross(face[1] - face[0], face[2] - face[0]), upward);
      ClippedFace clipped{{own[0], own[1], own[2]}, 3, &body, !body.moves() && std::abs(normal.y) > drivableNormal};
      for (const int axis : {0, 2}) clipped.keep(axis, 1, plan.low[axis]), clipped.keep(axis, -1, plan.high[axis]);
      if (clipped.count > 0) faces.push_back(clipped);
    });
  }

  /// Finds the nearest hit among `faces`. If there is none, sets `ground` to its height at the end of the box.
  std::optional<SweptVolume::Hit> judge(std::vector<ClippedFace>& faces, const Land& land, double& ground) const {
    const double bank = faces.empty() ? 0 : bankOf(land);
    for (ClippedFace& face : faces) {
      for (Vec3& corner : face.corners) corner.y -= bank * corner.x;
    }
    std::ranges::sort(faces, {}, [](const auto& face) { return face.nearest().z - face.isDrivable * sameDistance; });
    std::optional<SweptVolume::Hit> first;
    double onward = 0;
    for (ClippedFace& face : faces) {
      if (face.isDrivable && face.nearest().y <= ground + volume_.section.clearance) {
        // Only a face's own rise counts, so that a flight of steps is not taken for a ramp.
        const Box span = boundsOf(face.points());
        ground = std::max(ground, std::min(span.high.y, ground + span.size().y));
        for (const Vec3& corner : face.points()) {
          if (corner.z > length_ - sameDistance) onward = std::max(onward, corner.y);
        }
      } else if (const auto hit = hitOn(face, ground); hit && (!first || hit->distance < first->distance)) {
        first = hit;
      }
    }
    ground = std::min(ground, onward);
    return first;
  }

 private:
  Vec3 toOwn(const Vec3& point) const {
    const Vec3 offset = point - from_;
    const double ahead = glm::dot(offset, along_);
    return {glm::dot(offset, leftOf(along_)), offset.y - step_.y * ahead / length_, ahead};
  }

  /// How much the ground rises for each metre to the left.
  double bankOf(const Land& land) const {
    const Vec3 middle = from_ + step_ / 2.0;
    const Vec3 aside = leftOf(along_) * halfWidth_;
    const double bank = (land.groundAt(middle + aside).y - land.groundAt(middle - aside).y) / (2 * halfWidth_);
    return std::abs(bank) < steepestBank ? bank : 0;
  }

  std::optional<SweptVolume::Hit> hitOn(ClippedFace& face, double ground) const {
    face.keep(1, 1, ground + volume_.section.clearance);
    face.keep(1, -1, ground + volume_.section.height);
    face.keep(2, 1, (volume_.start - passed_) * length_ / volume_.stride);
    if (face.count == 0) return {};
    const Vec3& own = face.nearest();
    const Box span = boundsOf(face.points());
    const double share = own.z / length_;
    const Vec3 point = from_ + step_ * share + leftOf(along_) * span.centre().x + upward * own.y;
    return SweptVolume::Hit{face.body, passed_ + share * volume_.stride, {span.low.x, span.high.x}, point, along_};
  }

  const SweptVolume& volume_;
  double passed_;  ///< The distance along the line at which the box begins.
  double halfWidth_;
  Vec3 from_;
  Vec3 step_;
  double length_;
  Vec3 along_;
  double mitre_ = 0;
};

}  // namespace

Box SweptVolume::bounds() const {
  const Box box = boundsOf(line).grown(section.halfWidth + longestMitre);
  return {box.low - upward * lift, box.high + upward * section.height};
}

std::optional<SweptVolume::Hit> SweptVolume::firstHit(std::span<Body* const> bodies, const Land& land) const {
  assert(section.halfWidth > inset && stride > 0);
  thread_local std::vector<ClippedFace> faces;
  double ground = 0;
  for (std::size_t i = 0; i + 1 < line.size() && !bodies.empty(); ++i) {
    const VolumePiece piece(*this, i);
    faces.clear();
    for (Body* body : bodies) piece.collect(*body, ground, faces);
    if (const std::optional<Hit> hit = piece.judge(faces, land, ground)) return hit;
  }
  return {};
}

Box roomFor(const Body& pedestrian) {
  constexpr double elbowRoom = 0.35;
  return pedestrian.bounds().grown(elbowRoom);
}

bool isPedestrian(const Body& body) { return body.setup().isWalker && body.setup().shape->polyhedron().planes.empty(); }

}  // namespace grouser
