#include "importers/opendrive/opendrive_export.h"

#include <cassert>

#include "importers/opendrive/curve_fitting.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

// How far the file may be from the network at its points: in metres, and for the cross slope in radians.
constexpr double planTolerance = 0.02;
constexpr double heightTolerance = 0.01;
constexpr double widthTolerance = 0.005;
constexpr double rollTolerance = 0.001;

xodr::Profile scaledProfile(xodr::Profile profile, double factor) {
  for (xodr::Cubic& piece : profile)
    piece = {piece.s, piece.a * factor, piece.b * factor, piece.c * factor, piece.d * factor};
  return profile;
}

/// Gives a road the reference line, heights and cross slope of `sections`. Returns the width of a lane along it.
xodr::Profile shapeRoad(xodr::Road& road, std::span<const Section> sections) {
  std::vector<xodr::Pose> poses;
  std::vector<double> heights, rolls, widths;
  for (const Section& section : sections) {
    const Vec2 ahead = xodr::toPlan(-leftOf(section.left));
    poses.push_back({xodr::toPlan(section.centre), std::atan2(ahead.y, ahead.x)});
    heights.push_back(section.centre.y);
    rolls.push_back(std::atan(section.left.y));
    widths.push_back(section.laneWidth);
  }
  xodr::FittedLine line = xodr::fitPlanView(poses, planTolerance);
  road.planView = std::move(line.planView);
  road.length = line.s.back();
  road.elevation = xodr::fitProfile(line.s, heights, heightTolerance);
  if (std::ranges::any_of(rolls, [](double roll) { return std::abs(roll) > rollTolerance; }))
    road.superelevation = xodr::fitProfile(line.s, rolls, rollTolerance);
  return xodr::fitProfile(line.s, widths, widthTolerance);
}

class OpenDriveExporter {
 public:
  OpenDriveExporter(const RoadNetwork& network, OpenDriveLayout layout)
      : network_(network),
        splits_(layout == OpenDriveLayout::OneWay),
        leftHand_(network.side == Side::Left && !splits_),
        nextId_(static_cast<int>(network.junctions.size()) + 1),
        roadsOf_(network.ways.size()),
        laneIds_(network.lanes.size()) {}

  xodr::Document run() {
    for (const Stretch& stretch : network_.stretches) {
      if (!splits_) addCarriageway(stretch, stretch.ways);
      for (const int way : stretch.ways) {
        if (splits_ && way >= 0) addCarriageway(stretch, {way, -1});
      }
    }
    for (int junction = 0; junction < std::ssize(network_.junctions); ++junction) addJunction(junction);
    return std::move(document_);
  }

 private:
  /// An end of a road in the document.
  struct RoadEndpoint {
    std::size_t road = 0;
    xodr::End end = xodr::Start;
  };
  struct WayEnds {
    RoadEndpoint entry, exit;
  };

  /// Junctions take the first ids. Some programs need ids that are unique among all kinds of record.
  static std::string junctionId(int junction) { return std::to_string(junction + 1); }
  std::string newId() { return std::to_string(nextId_++); }
  /// The schema allows no junction without a connection.
  bool isWritten(int junction) const { return junction >= 0 && !network_.junctions[junction].connectors.empty(); }

  /// The cross-sections of a stretch, as seen in the direction of a way.
  std::vector<Section> sectionsAlong(const Way& way) const {
    const Stretch& stretch = network_.stretches[way.stretch];
    std::vector<Section> sections = stretch.sections;
    if (!way.backward) return sections;
    std::ranges::reverse(sections);
    for (Section& section : sections) section.left *= -1;
    return sections;
  }

  /// Writes the ways that run along and against one reference line, of which the second may be -1.
  void addCarriageway(const Stretch& stretch, const std::array<int, 2>& ways) {
    assert(ways[0] >= 0);
    const Way& along = network_.ways[ways[0]];
    const std::vector<Section> sections = sectionsAlong(along);
    // Links name roads and junctions, so they are ambiguous if both ends of a road lead to the same one.
    const bool returns = stretch.junctions[0] >= 0 && stretch.junctions[0] == stretch.junctions[1];
    const std::size_t spans = sections.size() - 1;
    const std::size_t pieces = std::min<std::size_t>(stretch.loop ? 3 : 1 + returns, spans);
    const std::size_t first = document_.roads.size();
    for (std::size_t piece = 0; piece < pieces; ++piece) {
      const std::size_t from = spans * piece / pieces;
      addRoad(stretch, ways, std::span(sections).subspan(from, spans * (piece + 1) / pieces - from + 1));
    }
    for (std::size_t piece = 0; piece + !stretch.loop < pieces; ++piece)
      chain(document_.roads[first + piece], document_.roads[first + (piece + 1) % pieces]);
    const std::array ends{RoadEndpoint{first, xodr::Start}, RoadEndpoint{first + pieces - 1, xodr::Finish}};
    for (int side = 0; side < 2; ++side) {
      if (ways[side] >= 0) roadsOf_[ways[side]] = {ends[side], ends[1 - side]};
      if (const int junction = stretch.junctions[side != along.backward]; isWritten(junction))
        document_.roads[ends[side].road].links[side] = {junctionId(junction), true};
    }
  }

  static void chain(xodr::Road& before, xodr::Road& after) {
    before.links[xodr::Finish] = {after.id, false, xodr::Start};
    after.links[xodr::Start] = {before.id, false, xodr::Finish};
    for (xodr::Lane& lane : before.sections[0].lanes) lane.successor = lane.id;
    for (xodr::Lane& lane : after.sections[0].lanes) lane.predecessor = lane.id;
  }

  void addRoad(const Stretch& stretch, const std::array<int, 2>& ways, std::span<const Section> sections) {
    xodr::Road& road = document_.roads.emplace_back(xodr::Road{newId(), network_.roads[stretch.road].entity->name});
    road.leftHand = leftHand_;
    const xodr::Profile width = shapeRoad(road, sections);
    // The reference line is the middle of the asphalt. These are in lanes to its left: the kerb of the first way, and
    // the edge of that way from which the file counts lanes.
    const double kerb = signOf(network_.side) * (stretch.lanes[0] + stretch.lanes[1]) / 2;
    const bool countsFromKerb = splits_ && network_.side == Side::Left;
    const double centre = countsFromKerb ? kerb : kerb - signOf(network_.side) * network_.ways[ways[0]].lanes;
    if (centre != 0) road.laneOffset = scaledProfile(width, centre);
    xodr::LaneSection& section = road.sections.emplace_back(xodr::LaneSection{0, {}, "solid"});
    double fastest = 0;
    for (int side = 0; side < 2 && ways[side] >= 0; ++side) {
      const Way& way = network_.ways[ways[side]];
      for (int place = 1; place <= way.lanes; ++place) {
        const int lane = way.firstLane + (countsFromKerb ? place - 1 : way.lanes - place);
        const double limit = network_.lanes[lane].speedLimit;
        laneIds_[lane] = (side == 0) == leftHand_ ? place : -place;
        section.lanes.push_back(
            {laneIds_[lane], "driving", width, {}, {{0, limit}}, 0, 0, place == way.lanes ? "solid" : "broken"});
        fastest = std::max(fastest, limit);
      }
    }
    road.types = {{0, "unknown", fastest}};
    const RoadSettings& settings = *network_.roads[stretch.road].settings;
    road.extras = {{"lane_width", settings.laneWidth}, {"from_map", settings.fromMap}};
  }

  /// A connector's cross-sections. At its ends they are those of the lanes that it joins, so that no seam opens.
  std::vector<Section> sectionsOf(const Lane& connector) const {
    const Way& in = network_.ways[connector.way];
    const Way& out = network_.ways[network_.lanes[connector.next[0]].way];
    const auto mouthOf = [&](const Way& way, bool atExit) {
      const std::vector<Section>& all = network_.stretches[way.stretch].sections;
      Section mouth = atExit != way.backward ? all.back() : all.front();
      mouth.left *= way.backward ? -1 : 1;
      return mouth;
    };
    const std::array mouths{mouthOf(in, true), mouthOf(out, false)};
    const Junction& junction = network_.junctions[connector.junction];
    const Path& path = connector.path;
    const std::vector<Vec3>& points = path.points();
    std::vector<Section> sections;
    for (std::size_t i = 0; i < points.size(); ++i) {
      Vec3 left = mouths[i > 0].left;
      if (i > 0 && i + 1 < points.size()) {
        // The tangent of the circle through three points is nearer in direction to the shorter chord.
        const Vec3 before = flat(points[i] - points[i - 1]);
        const Vec3 after = flat(points[i + 1] - points[i]);
        left = leftOf(unitOr(before / glm::dot(before, before) + after / glm::dot(after, after), forward));
        left.y = junction.paved ? glm::dot(junction.slope, left) : 0;
      }
      sections.push_back(
          {points[i], left, glm::mix(mouths[0].laneWidth, mouths[1].laneWidth, path.distanceTo(i) / path.length())});
    }
    return sections;
  }

  xodr::Connection addConnectingRoad(const Lane& connector) {
    assert(connector.next.size() == 1);
    const int to = connector.next[0];
    const RoadEndpoint in = roadsOf_[connector.way].exit;
    const RoadEndpoint out = roadsOf_[network_.lanes[to].way].entry;
    xodr::Road road{newId(), "", junctionId(connector.junction)};
    road.leftHand = leftHand_;
    road.links = {xodr::Link{document_.roads[in.road].id, false, in.end},
                  xodr::Link{document_.roads[out.road].id, false, out.end}};
    road.types = {{0, "unknown", connector.speedLimit}};
    const xodr::Profile width = shapeRoad(road, sectionsOf(connector));
    const int id = leftHand_ ? 1 : -1;
    road.laneOffset = scaledProfile(width, -id / 2.0);
    road.sections = {
        {0, {{id, "driving", width, {}, {{0, connector.speedLimit}}, laneIds_[connector.from], laneIds_[to]}}}};
    xodr::Connection connection{document_.roads[in.road].id, road.id, xodr::Start, {{laneIds_[connector.from], id}}};
    document_.roads.push_back(std::move(road));
    return connection;
  }

  /// Stands a signal at the kerb where an arm's way enters its junction. Returns the signal's id.
  std::string addSignal(const Arm& arm, const char* type) {
    constexpr double fromAsphalt = 0.6;
    const Way& way = network_.ways[arm.in];
    const RoadEndpoint place = roadsOf_[arm.in].exit;
    xodr::Road& road = document_.roads[place.road];
    const int orientation = place.end == xodr::Finish ? 1 : -1;
    const auto [low, high] = std::minmax(laneIds_[way.firstLane], laneIds_[way.firstLane + way.lanes - 1]);
    road.signals.push_back({newId(),
                            type,
                            road.sAt(place.end),
                            orientation * signOf(network_.side) * (arm.mouth.halfWidth + fromAsphalt),
                            orientation,
                            {{low, high}}});
    return road.signals.back().id;
  }

  /// Each phase becomes a controller of the lights that are green in it.
  void addLights(const Junction& junction, xodr::Junction& written) {
    std::vector<std::string> lights;
    lights.reserve(junction.arms.size());
    for (const Arm& arm : junction.arms) lights.push_back(arm.in < 0 ? "" : addSignal(arm, xodr::trafficLight));
    for (const SignalPlan::Phase& phase : junction.signals.phases) {
      xodr::Controller controller{newId(), {}, {{"green", phase.green}}};
      for (const int arm : phase.arms) {
        if (!lights[arm].empty()) controller.signals.push_back(lights[arm]);
      }
      if (controller.signals.empty()) continue;
      written.controllers.push_back(controller.id);
      document_.controllers.push_back(std::move(controller));
    }
    const SignalPlan& plan = junction.signals;
    written.extras = {{"amber", plan.amber}, {"all_red", plan.allRed}, {"offset", plan.offset}};
  }

  void addSigns(const Junction& junction) {
    for (const Arm& arm : junction.arms) {
      if (arm.in < 0) continue;
      const bool goesFirst = junction.kind == JunctionKind::Priority && arm.major;
      addSignal(arm, arm.stops ? xodr::stopSign : goesFirst ? xodr::prioritySign : xodr::giveWaySign);
    }
  }

  void addJunction(int index) {
    if (!isWritten(index)) return;
    const Junction& junction = network_.junctions[index];
    xodr::Junction written{junctionId(index), network_.nameOf(junction)};
    for (const Arm& arm : junction.arms) {
      if (arm.in < 0) continue;
      for (const Turn& turn : network_.ways[arm.in].turns) {
        for (const int connector : turn.connectors) {
          written.connections.push_back(addConnectingRoad(network_.lanes[connector]));
          if (turn.weight != 1) written.connections.back().extras["weight"] = turn.weight;
        }
      }
    }
    if (junction.kind == JunctionKind::Lights) {
      addLights(junction, written);
    } else if (junction.isCrossing() && !junction.isRamp) {
      addSigns(junction);
    }
    if (junction.isRound()) {
      const Vec2 centre = xodr::toPlan(junction.centre);
      written.extras = {{"ring_x", centre.x}, {"ring_y", centre.y}, {"ring_z", junction.centre.y}};
      if (!junction.turning)
        written.extras.insert({{"ring_radius", junction.settings.radius}, {"ring_lanes", junction.ringLanes()}});
    }
    document_.junctions.push_back(std::move(written));
  }

  const RoadNetwork& network_;
  bool splits_;
  bool leftHand_;
  int nextId_;
  std::vector<WayEnds> roadsOf_;  ///< By way.
  std::vector<int> laneIds_;      ///< By lane, for those that are not connectors.
  xodr::Document document_;
};

}  // namespace

xodr::Document describeAsOpenDrive(const Level& level, const RoadNetwork& network, OpenDriveLayout layout) {
  xodr::Document document = OpenDriveExporter(network, layout).run();
  document.credits = level.settings().credits;
  // Transverse Mercator about the origin is what other programs expect. It cannot describe a level that is turned.
  if (const GeoLocation& place = level.settings().location; place.isKnown() && place.bearing == 0)
    document.geoReference = "+proj=tmerc +lat_0=" + formatNumber(place.latitude.value_or(0), 9) +
                            " +lon_0=" + formatNumber(place.longitude.value_or(0), 9) +
                            " +k=1 +x_0=0 +y_0=0 +datum=WGS84 +units=m +no_defs";
  return document;
}

}  // namespace grouser
