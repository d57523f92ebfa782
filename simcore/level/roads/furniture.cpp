#include "simcore/level/roads/furniture.h"

namespace grouser {
namespace {

/// From the edge of the asphalt to a post, in metres. A turning lorry's overhang sweeps the first half metre.
constexpr double postSetback = 1;
/// On a bridge, a post stands on the parapet.
constexpr double parapetSetback = 0.6;
/// A post is in the way of a road that lies less than this far above or below its foot.
constexpr double postHeadroom = 4.5;

/// The distance in plan from a point to the middle of the nearest lane on its level, less `share` of that lane's width.
double distanceToLanes(const RoadNetwork& network, const Vec3& point, double reach, double share) {
  double least = infinity;
  network.marks.visitNear(point, reach + RoadNetwork::markSpacing, [&](const LanePlace& mark) {
    const Lane& lane = network.lanes[mark.lane];
    const Vec3 nearest =
        lane.path.at(lane.path.nearest(point, mark.distance, mark.distance + RoadNetwork::markSpacing));
    if (std::abs(nearest.y - point.y) < postHeadroom)
      least = std::min(least, levelDistance(nearest, point) - share * lane.width);
  });
  return least;
}

bool hasRoomForPost(const RoadNetwork& network, const Land& land, const Vec3& foot, double room) {
  constexpr int samples = 8;
  constexpr double widestLane = 10;
  const auto isPaved = [&](const Vec3& point) {
    return land.pavement->heightAt(point, postHeadroom, postHeadroom).has_value();
  };
  for (int i = 0; i < samples; ++i) {
    if (isPaved(foot + headingRotation(2 * pi * i / samples) * forward * room)) return false;
  }
  // A path has lanes but no asphalt, and a lane through a junction may cut a corner.
  return !isPaved(foot) && distanceToLanes(network, foot, widestLane, 0.5) >= room;
}

/// The free place nearest to an arm's stop line: on the kerb side if possible, and else across the road.
std::optional<Transform> placeForPost(const RoadNetwork& network, const Arm& arm, const Land& land, bool isAloft) {
  constexpr int furthestBack = 16;
  constexpr double deepestVerge = 1.5;  // Ground that is further from the road's height is not what it stands on.
  const Stretch& stretch = network.stretches[arm.stretch];
  const double length = stretch.centre.length();
  const double setback = isAloft ? parapetSetback : postSetback;
  const double outward = arm.name.toward == RoadEnd::End ? 1 : -1;
  for (const double side : {-signOf(network.side), signOf(network.side)}) {
    for (int back = 0; back <= furthestBack && back <= length; back += 2) {
      const Section section = stretch.sectionAt(outward > 0 ? back : length - back);
      for (int further = 0; further < (isAloft ? 1 : 3); ++further) {
        Vec3 foot = section.at(side * outward * (section.halfWidth + setback + further));
        if (!hasRoomForPost(network, land, foot, 0.8 * setback)) continue;
        const double ground = land.terrain->groundAt(foot).y;
        if (std::abs(ground - foot.y) < deepestVerge) foot.y = ground;
        return Transform{foot, headingRotation(headingOf(leftOf(section.left) * outward))};
      }
    }
  }
  return {};
}

/// An apron that lorries can mount, round a kerbed core. A small roundabout is all apron.
void addIsland(Paving& paving, const RoadNetwork& network, const Junction& junction) {
  constexpr int sides = 32;
  constexpr double apronHeight = 0.08;
  constexpr double coreHeight = 0.55;  // Above the axles of a lorry, so that no wheel climbs it.
  constexpr double leastWidth = 1;     // Of the apron, and of the core's radius.
  // An articulated lorry whose front follows a circle of radius R has its last axle on √(R² − L²), where L is the root
  // of the sum of the squares of its wheelbases. These suit one of 16.5 m, with some room to spare.
  constexpr double lorryWheelbase = 9.5;
  constexpr double lorryHalfWidth = 1.8;

  // A route between two arms that are close together, or that miss the centre, may pass inside the ring.
  double lane = junction.ring(network.side, junction.ringLanes() - 1).radius;
  lane = std::min(lane, distanceToLanes(network, junction.centre, lane, 0));
  const double edge = lane - ringVerge;
  if (edge < leastWidth) return;
  const double swept = std::sqrt(std::max(lane * lane - lorryWheelbase * lorryWheelbase, 0.0)) - lorryHalfWidth;
  const double core = swept < leastWidth ? 0 : std::min(swept, edge - leastWidth);
  const auto addRing = [&](std::vector<Face>& faces, const Vec2& outer, const Vec2& inner) {
    const auto at = [&](int corner, const Vec2& place) {  // A radius and a height.
      return junction.onPlane(junction.centre + headingRotation(2 * pi * corner / sides) * forward * place.x) +
             upward * place.y;
    };
    for (int i = 0; i < sides; ++i) {
      faces.push_back({at(i, outer), at(i + 1, outer), at(i, inner)});
      if (inner.x > 0) faces.push_back({at(i + 1, outer), at(i + 1, inner), at(i, inner)});
    }
  };
  addRing(paving.structure, {edge, 0}, {core, apronHeight});
  if (core == 0) return;
  addRing(paving.structure, {core, apronHeight}, {core, coreHeight});
  addRing(paving.lawn, {core, coreHeight}, {0, coreHeight});
}

}  // namespace

void addFurniture(Paving& paving, const RoadNetwork& network, const Junction& junction, const Land& land) {
  if (junction.paved && junction.kind == JunctionKind::Roundabout) addIsland(paving, network, junction);
  if (!junction.paved && junction.kind != JunctionKind::Lights) return;
  for (int arm = 0; arm < std::ssize(junction.arms); ++arm) {
    if (!hasStopLine(junction, junction.arms[arm])) continue;
    if (const auto place = placeForPost(network, junction.arms[arm], land, !paving.aloft.empty()))
      paving.posts.push_back({arm, *place});
  }
}

bool hasStopLine(const Junction& junction, const Arm& arm) {
  return junction.isCrossing() && !junction.isRamp && junction.taperOf < 0 && arm.in >= 0 && !arm.isInner &&
         !(junction.kind == JunctionKind::Priority && arm.major);
}

std::vector<Face> solidFacesOf(const Paving& paving) {
  std::vector<Face> faces = paving.structure;
  faces.insert(faces.end(), paving.lawn.begin(), paving.lawn.end());
  return faces;
}

std::vector<Face> facesOf(const SignPost& post) {
  const auto top = [&](int corner) { return post.place.apply(postSolid.corner(corner | 2)); };
  std::vector<Face> faces;
  addSlab(faces, {top(0), top(4), top(5), top(1)}, -upward * postSolid.size().y);
  return faces;
}

}  // namespace grouser
