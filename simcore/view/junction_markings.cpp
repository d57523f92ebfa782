// The paint in junctions: stop lines, zebra crossings, and the lane lines of a road that runs on through one.
#include "simcore/level/roads/furniture.h"
#include "simcore/level/roads/lanes.h"
#include "simcore/view/road_markings.h"

namespace grouser {
namespace {

/// The longest way round a roundabout, in metres. That of the Place de l'Étoile is about 600.
constexpr double longestRoundabout = 800;

/// Whether a way is part of a roundabout that is made of roads, as a map's is: a short one-way circuit that is a single
/// closed road, or else bends nearly all the way round. The one-way streets round a block bend only at its corners.
bool isOnRingOfRoads(const RoadNetwork& network, int first) {
  constexpr double leastBendingShare = 0.6;
  const auto isOneWay = [&](int way) { return !network.roadOf(network.ways[way]).settings->twoWay; };
  if (!isOneWay(first)) return false;
  const Road& road = network.roadOf(network.ways[first]);
  if (road.loop && road.centre.length() < longestRoundabout) return true;
  // Traffic circles away from its kerb.
  const double sense = -signOf(network.side);
  double length = 0;
  double bending = 0;
  const auto follow = [&](const Lane& lane) {
    length += static_cast<double>(lane.curvatures.size()) * Lane::bendSpacing;
    for (const float curvature : lane.curvatures)
      bending += sense * curvature > pi / longestRoundabout ? Lane::bendSpacing : 0;
  };
  const auto turnOf = [&](const Turn& turn) {
    const Path& path = network.lanes[turn.connectors.front()].path;
    return sense * turnBetween(path.directionAt(0), path.directionAt(path.length()));
  };
  for (int way = first; length < longestRoundabout;) {
    const Turn* innermost = nullptr;
    for (const Turn& turn : network.ways[way].turns) {
      if (isOneWay(turn.to) && !turn.connectors.empty() && (!innermost || turnOf(turn) > turnOf(*innermost)))
        innermost = &turn;
    }
    if (!innermost) return false;
    follow(network.lanes[network.ways[way].firstLane]);
    follow(network.lanes[innermost->connectors.front()]);
    way = innermost->to;
    if (way == first) return bending > leastBendingShare * length;
  }
  return false;
}

class JunctionPainter {
 public:
  JunctionPainter(const RoadNetwork& network, const Junction& junction) : network_(network), junction_(junction) {}

  std::vector<Marking> paint() {
    const bool hasLights = junction_.kind == JunctionKind::Lights && junction_.isCrossing() && !junction_.isRamp;
    for (const Arm& arm : junction_.arms) {
      if (hasLights && !arm.isInner) addZebra(arm);
      if (hasStopLine(junction_, arm)) addStopLine(arm);
    }
    if (junction_.isRound()) {
      for (int lane = 1; lane < junction_.ringLanes(); ++lane) addRingLine(lane);
    } else if (!hasLights && (junction_.arms.size() == 2 || junction_.isRamp)) {
      for (const int connector : junction_.connectors) {
        for (const double side : {1, -1}) addLaneLine(connector, side);
      }
    }
    return std::move(markings_);
  }

 private:
  /// A rectangle by an arm's mouth: from `across.x` to `across.y` to its left, and `inward` into the junction.
  Marking barAt(Marking::Kind kind, const Arm& arm, const Vec2& across, const Vec2& inward) const {
    const auto at = [&](double left, double in) { return junction_.onPlane(arm.mouth.at(left) - arm.outward() * in); };
    return {kind, {at(across.x, inward.x), at(across.y, inward.x), at(across.y, inward.y), at(across.x, inward.y)}};
  }

  void addStopLine(const Arm& arm) {
    constexpr double depth = 0.4;
    const Stretch& stretch = network_.stretches[arm.stretch];
    const int lanes = network_.ways[arm.in].lanes;
    // Negate the offsets, because the mouth faces out of the junction and these lanes run into it.
    const double kerb = -laneOffset(stretch, network_.side, -0.5) * arm.mouth.laneWidth;
    const double inner = -laneOffset(stretch, network_.side, lanes - 0.5) * arm.mouth.laneWidth;
    const bool givesWay = !arm.stops && junction_.kind != JunctionKind::Lights;
    const int dashes = givesWay ? 4 * lanes : 1;
    const double gap = givesWay ? 0.18 : 0;
    for (int dash = 0; dash < dashes; ++dash) {
      const Vec2 across(glm::mix(kerb, inner, (dash + gap) / dashes), glm::mix(kerb, inner, (dash + 1 - gap) / dashes));
      markings_.push_back(barAt(Marking::StopLine, arm, across, {0, depth}));
    }
  }

  int exitOf(const Lane& connector) const { return network_.lanes[connector.next.front()].way; }

  /// Nobody walks to the island of a roundabout, nor along a lane that passes the arm by.
  void addZebra(const Arm& arm) {
    if (isOnRingOfRoads(network_, std::max(arm.in, arm.out))) return;
    const int bars = static_cast<int>(arm.mouth.halfWidth);
    std::vector<Marking> zebra;
    for (int bar = -bars; bar < bars; ++bar)
      zebra.push_back(barAt(Marking::Zebra, arm, {bar + 0.25, bar + 0.75}, {1, 3.2}));
    for (const int connector : junction_.connectors) {
      const Lane& lane = network_.lanes[connector];
      const auto isInLane = [&](const Marking& bar) {
        return levelDistance(lane.path.at(lane.path.nearest(bar.centre())), bar.centre()) < lane.width / 2;
      };
      if (lane.way != arm.in && exitOf(lane) != arm.out && std::ranges::any_of(zebra, isInLane)) return;
    }
    markings_.insert(markings_.end(), zebra.begin(), zebra.end());
  }

  void addStripe(Marking::Kind kind, const Vec3& from, const Vec3& to) {
    const Vec3 half = leftOf(unitOr(flat(to - from), forward)) * (stripeWidth / 2);
    Marking& stripe = markings_.emplace_back(Marking{kind, {from + half, from - half, to - half, to + half}});
    for (Vec3& corner : stripe.corners) corner = junction_.onPlane(corner);
  }

  /// The dashes between a roundabout's lane and the one outside it.
  void addRingLine(int lane) {
    constexpr double dashLength = 2;
    const double radius = junction_.ring(network_.side, lane).radius + Junction::ringLaneWidth / 2;
    const int dashes = static_cast<int>(pi * radius / dashLength);
    const auto at = [&](double turns) { return junction_.centre + headingRotation(2 * pi * turns) * forward * radius; };
    for (int dash = 0; dash < dashes; ++dash)
      addStripe(Marking::DashedLine, at(static_cast<double>(dash) / dashes), at((dash + 0.5) / dashes));
  }

  /// What is painted at a point on the `side` (1 for the left) of a connector, judging by the lanes beyond it. A line
  /// between two lanes belongs to only one of them. `widening` is how much wider than usual the lanes are there.
  std::optional<Marking::Kind> lineAt(int connector, double side, const DirectedPoint& edge, double widening,
                                      bool hasSolidCentre) const {
    constexpr double slack = 0.35;  // Lines that lie closer together, in metres, are one.
    std::optional<Marking::Kind> kind = Marking::SolidLine;
    for (const int index : junction_.connectors) {
      if (index == connector) continue;
      const Lane& other = network_.lanes[index];
      const double along = other.path.nearest(edge.point);
      const Vec3 offset = flat(other.path.at(along) - edge.point);
      const double outside = glm::length(offset) - (other.width + widening) / 2;
      if (outside < -slack) return {};
      if (outside > slack || side * glm::dot(offset, leftOf(edge.direction)) < 0) continue;
      const bool isOncoming = glm::dot(other.path.directionAt(along), edge.direction) < 0;
      if (isOncoming ? index < connector : side < 0) return {};
      kind = isOncoming && hasSolidCentre ? Marking::SolidLine : Marking::DashedLine;
    }
    return kind;
  }

  void addLaneLine(int connector, double side) {
    constexpr int piecesPerPeriod = 7;  // The middle three are the dash, which is about `dashShare` of them.
    const Lane& lane = network_.lanes[connector];
    const Path& path = lane.path;
    const Arm& from = junction_.arms[network_.ways[lane.way].arm];
    const Arm& to = *std::ranges::find(junction_.arms, exitOf(lane), &Arm::out);
    const auto isWide = [&](const Arm& arm) {
      return network_.stretches[arm.stretch].lanes[0] + network_.stretches[arm.stretch].lanes[1] > 2;
    };
    const auto widthAt = [&](double share) { return glm::mix(from.mouth.laneWidth, to.mouth.laneWidth, share); };
    const auto edgeAt = [&](double share) {
      const double distance = share * path.length();
      const Vec3 ahead = unitOr(flat(path.at(distance + 0.5) - path.at(distance - 0.5)), forward);
      return DirectedPoint{path.at(distance) + leftOf(ahead) * (side * widthAt(share) / 2), ahead};
    };
    const double pieces = piecesPerPeriod * std::max(1.0, std::round(path.length() / dashPeriod));
    for (int piece = 0; piece < pieces; ++piece) {
      const double middle = (piece + 0.5) / pieces;
      const auto kind =
          lineAt(connector, side, edgeAt(middle), widthAt(middle) - lane.width, isWide(from) || isWide(to));
      if (kind == Marking::SolidLine || (kind && std::abs(piece % piecesPerPeriod - piecesPerPeriod / 2) <= 1))
        addStripe(*kind, edgeAt(piece / pieces).point, edgeAt((piece + 1) / pieces).point);
    }
  }

  const RoadNetwork& network_;
  const Junction& junction_;
  std::vector<Marking> markings_;
};

}  // namespace

std::vector<Marking> markingsOf(const RoadNetwork& network, const Junction& junction) {
  return junction.paved ? JunctionPainter(network, junction).paint() : std::vector<Marking>();
}

}  // namespace grouser
