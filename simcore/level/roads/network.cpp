#include "simcore/level/roads/network.h"

#include "simcore/core/text.h"
#include "simcore/level/roads/junction_rules.h"
#include "simcore/level/roads/lanes.h"
#include "simcore/level/roads/layout.h"
#include "simcore/level/roads/segment.h"

namespace grouser {

Section Stretch::sectionAt(double distance) const {
  const std::size_t i = centre.pieceAt(distance);
  const double t = (distance - centre.distanceTo(i)) / (centre.distanceTo(i + 1) - centre.distanceTo(i));
  const Section& a = sections[i];
  const Section& b = sections[i + 1];
  return {glm::mix(a.centre, b.centre, t), glm::mix(a.left, b.left, t), glm::mix(a.laneWidth, b.laneWidth, t),
          glm::mix(a.halfWidth, b.halfWidth, t)};
}

namespace {

/// A lane on the inside of a sharp bend can meet its connector at an angle, which neither path's curvature shows.
void measureJoints(Lane& connector, const RoadNetwork& network) {
  constexpr double reach = 2;  // In metres, as in Path::curvatureAt.
  const auto addKink = [&](const Path& before, const Path& after, float& bend) {
    if (std::min(before.length(), after.length()) < reach) return;
    const double turn =
        turnBetween(before.points().back() - before.at(before.length() - reach), after.at(reach) - after.points()[0]);
    bend = std::max(bend, static_cast<float>(std::abs(turn) / reach));
    connector.tightest = std::max<double>(connector.tightest, bend);
  };
  addKink(network.lanes[connector.from].path, connector.path, connector.bends.front());
  addKink(connector.path, network.lanes[connector.next[0]].path, connector.bends.back());
}

}  // namespace

void Lane::measureBends() {
  bends.assign(static_cast<std::size_t>(path.length() / bendSpacing) + 1, 0);
  curvatures.resize(bends.size());
  for (std::size_t i = 0; i < bends.size(); ++i) {
    const double middle = (static_cast<double>(i) + 0.5) * bendSpacing;
    // Vertical curvature (a crest or a dip) counts half as much as horizontal curvature.
    constexpr double reach = 4;
    const double hump =
        (path.at(middle - reach).y - 2 * path.at(middle).y + path.at(middle + reach).y) / (reach * reach);
    curvatures[i] = static_cast<float>(path.curvatureAt(middle));
    bends[i] = std::max(std::abs(curvatures[i]), static_cast<float>(std::min(std::abs(hump) / 2, 0.025)));
    tightest = std::max<double>(tightest, bends[i]);
  }
}

const Road* RoadNetwork::findRoad(Id id) const {
  const auto found = std::ranges::lower_bound(roads, id, {}, &Road::id);
  return found != roads.end() && found->id() == id ? &*found : nullptr;
}

std::optional<LanePlace> RoadNetwork::locate(const Vec3& point, const Vec3& direction, double reach,
                                             bool connectors) const {
  constexpr double metresPerReversal = 10;
  constexpr double sameLevel = 2;
  std::optional<LanePlace> best;
  double bestCost = infinity;
  marks.visitNear(point, reach + markSpacing, [&](const LanePlace& mark) {
    if (!connectors && lanes[mark.lane].isConnector()) return;
    const Path& path = lanes[mark.lane].path;
    const double distance = path.nearest(point, mark.distance, mark.distance + markSpacing);
    const Vec3 offset = path.at(distance) - point;
    const double apart = glm::length(flat(offset));
    const double cost = apart + 5 * std::max(0.0, std::abs(offset.y) - sameLevel) -
                        metresPerReversal / 2 * glm::dot(path.directionAt(distance), direction);
    if (apart > reach || cost >= bestCost) return;
    bestCost = cost;
    best = {mark.lane, distance};
  });
  return best;
}

int RoadNetwork::junctionAt(const Vec3& point) const {
  int nearest = -1;
  double least = infinity;
  for (int i = 0; i < std::ssize(junctions); ++i) {
    if (junctions[i].taperOf >= 0) continue;
    double radius = infinity;
    for (const Arm& arm : junctions[i].arms)
      radius = std::min(radius, levelDistance(arm.mouth.centre, junctions[i].centre));
    const double distance = glm::distance(point, junctions[i].centre);
    if (distance > std::max(radius, 4.0) || distance >= least) continue;
    least = distance;
    nearest = i;
  }
  return nearest;
}

std::string RoadNetwork::nameOf(const Junction& junction) const {
  std::vector<std::string> names;
  for (const Arm& arm : junction.arms) names.push_back(roads[stretches[arm.stretch].road].entity->name);
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return joined(names, " / ");
}

// North is -Z and east is +X, as on a map seen from above.
std::string RoadNetwork::nameOf(const Arm& arm) const {
  constexpr std::array points{"south", "south-east", "east", "north-east", "north", "north-west", "west", "south-west"};
  const long point = std::lround(headingOf(arm.outward()) / (pi / 4));
  return roads[stretches[arm.stretch].road].entity->name + ", " + points[(point + 8) % 8];
}

bool RoadNetwork::hasLanesOf(const RoadNetwork& other) const {
  return std::ranges::equal(lanes, other.lanes, [](const Lane& a, const Lane& b) {
    return a.way == b.way && a.junction == b.junction && a.next == b.next && a.path.points() == b.path.points();
  });
}

std::optional<Road> roadOf(const Level& level, Id id) {
  Path centre = centreLine(level, id);
  if (centre.length() < 1) return {};
  const std::shared_ptr<const Entity>& entity = level.entities().at(id);
  const auto* settings = entity->get<RoadSettings>();
  const bool loop = settings->closed && levelDistance(centre.points().front(), centre.points().back()) < 0.02;
  return Road{entity, settings, std::move(centre), loop};
}

RoadNetwork compileRoadNetwork(const Level& level) {
  RoadNetwork network;
  network.side = level.settings().traffic.side;
  for (const auto& [id, entity] : level.entities()) {
    if (std::optional<Road> road = entity->get<RoadSettings>() ? roadOf(level, id) : std::nullopt)
      network.roads.push_back(std::move(*road));
  }
  layOut(network, level);
  addWays(network);
  for (int junction = 0; junction < std::ssize(network.junctions); ++junction) {
    chooseRules(network, network.junctions[junction]);
    addConnectors(network, junction);
  }
  markInnerArms(network);
  for (int index = 0; index < std::ssize(network.lanes); ++index) {
    Lane& lane = network.lanes[index];
    lane.isPaved = network.roadOf(network.ways[lane.way]).settings->surface;
    lane.measureBends();
    if (lane.isConnector()) measureJoints(lane, network);
    for (int mark = 0; mark * RoadNetwork::markSpacing < lane.path.length(); ++mark) {
      network.marks.insert(lane.path.at(mark * RoadNetwork::markSpacing), {index, mark * RoadNetwork::markSpacing});
    }
  }
  return network;
}

bool changesRoads(const Level& level, const Edit& edit) {
  const auto counts = [](const Entity* entity) {
    return entity && (entity->get<RoadSettings>() || entity->get<JunctionSettings>());
  };
  for (const Change& change : edit.changes) {
    if (change.id == terrainId || counts(valueAs<Entity>(change.before))) return true;
    const auto* settings = valueAs<LevelSettings>(change.before);
    if (settings && settings->traffic.side != level.settings().traffic.side) return true;
  }
  return std::ranges::any_of(level.touchedBy(edit), [&](Id id) { return counts(level.entity(id)); });
}

}  // namespace grouser
