#include "editor/document/road_edits.h"

#include "simcore/level/roads/segment.h"

namespace grouser {
namespace {

const RoadSettings& roadIn(const Level& level, Id road) { return *level.entity(road)->get<RoadSettings>(); }

template <class Settings, class Modify>
void editComponent(EditBuilder& edit, Id id, Modify&& modify) {
  edit.editEntity(id, [&](Entity& entity) { modify(entity.edit<Settings>()); });
}

template <class Settings, class Modify>
void editEvery(EditBuilder& edit, Modify&& modify) {
  for (const auto& [id, entity] : edit.level().entities()) {
    if (entity->template get<Settings>()) editComponent<Settings>(edit, id, modify);
  }
}

void visitArmNames(JunctionSettings& junction, const std::function<void(ArmName&)>& visit) {
  for (TurnRule& rule : junction.turns) visit(rule.from), visit(rule.to);
  for (TurnLane& lane : junction.turnLanes) visit(lane.arm);
  for (SignalPhase& phase : junction.phases) std::ranges::for_each(phase.arms, visit);
  std::ranges::for_each(junction.stopSigns, visit);
  std::ranges::for_each(junction.giveWaySigns, visit);
}

/// After a split at `distance` along road `first`, makes the junction arms beyond the split refer to road `second`.
void renameArms(EditBuilder& edit, const RoadNetwork& network, Id first, Id second, double distance) {
  for (const Junction& junction : network.junctions) {
    for (const Arm& arm : junction.arms) {
      const Stretch& stretch = network.stretches[arm.stretch];
      if (arm.name.road != first || (arm.name.toward == RoadEnd::End ? stretch.from : stretch.to) < distance) continue;
      editComponent<JunctionSettings>(edit, junction.entity, [&](JunctionSettings& settings) {
        visitArmNames(settings, [&](ArmName& name) { name.road = name == arm.name ? second : name.road; });
        if (std::ranges::count(settings.roads, first) > 0 && std::ranges::count(settings.roads, second) == 0)
          settings.roads.push_back(second);
      });
    }
  }
}

}  // namespace

std::optional<std::size_t> indexOf(const Level& level, WaypointRef ref) {
  if (!level.holds(Target::Road, ref.road)) return {};
  const std::vector<Waypoint>& waypoints = roadIn(level, ref.road).waypoints;
  const auto found = std::ranges::find(waypoints, ref.waypoint, &Waypoint::id);
  if (found == waypoints.end()) return {};
  return found - waypoints.begin();
}

Vec3 positionOf(const Level& level, WaypointRef ref) { return waypointsOf(level, ref.road)[*indexOf(level, ref)]; }

std::optional<RoadEnd> endOf(const Level& level, WaypointRef ref) {
  const std::optional<std::size_t> index = indexOf(level, ref);
  if (!index || roadIn(level, ref.road).isLoop()) return {};
  if (*index + 1 == roadIn(level, ref.road).waypoints.size()) return RoadEnd::End;
  return *index == 0 ? std::optional(RoadEnd::Start) : std::nullopt;
}

std::vector<WaypointRef> waypointsAt(const Level& level, const WaypointIndex& index, WaypointRef ref) {
  std::vector<WaypointRef> found{ref};
  const Vec3 place = positionOf(level, ref);
  for (const Id road : index.roadsAt(place)) {
    const std::vector<Vec3> points = waypointsOf(level, road);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const WaypointRef other{road, roadIn(level, road).waypoints[i].id};
      if (other != ref && glm::distance(points[i], place) < 0.25) found.push_back(other);
    }
  }
  return found;
}

WaypointRef insertWaypoint(EditBuilder& edit, Id road, const Vec3& point) {
  const Level& level = edit.level();
  const CentreLine line = traceRoad(level, road);
  const std::vector<Waypoint>& before = roadIn(level, road).waypoints;
  const double distance = line.path.nearest(point);
  const auto index =
      std::clamp<std::size_t>(std::ranges::upper_bound(line.waypoints, distance) - line.waypoints.begin(), 1,
                              before.size() - (roadIn(level, road).isLoop() ? 0 : 1));
  const Vec3 place = line.path.at(distance);
  const bool onGround = before[index - 1].position.y == 0 && before[index % before.size()].position.y == 0;
  const RoadStructure structure = before[index - 1].structure;
  const Waypoint added{
      {},
      edit.newId(),
      waypointPosition(level, road, place, onGround ? 0 : place.y - level.terrain()->groundAt(place).y),
      structure == before[index % before.size()].structure ? structure : RoadStructure::Ground};
  editComponent<RoadSettings>(edit, road, [&](RoadSettings& settings) {
    settings.waypoints.insert(settings.waypoints.begin() + index, added);
  });
  return {road, added.id};
}

void moveWaypoint(EditBuilder& edit, WaypointRef ref, const Vec3& point, double height) {
  editComponent<RoadSettings>(edit, ref.road, [&](RoadSettings& road) {
    for (Waypoint& waypoint : road.waypoints) {
      if (waypoint.id == ref.waypoint) waypoint.position = waypointPosition(edit.level(), ref.road, point, height);
    }
  });
}

void removeWaypoints(EditBuilder& edit, const std::vector<WaypointRef>& refs) {
  std::vector<Id> emptied;
  for (const WaypointRef& ref : refs) {
    editComponent<RoadSettings>(edit, ref.road, [&](RoadSettings& road) {
      std::erase_if(road.waypoints, [&](const Waypoint& waypoint) { return waypoint.id == ref.waypoint; });
      road.closed = road.isLoop();
      if (road.waypoints.size() < 2) emptied.push_back(ref.road);
    });
  }
  if (!emptied.empty()) edit.remove(emptied);
}

void reverseRoad(EditBuilder& edit, Id road) {
  editComponent<RoadSettings>(edit, road, [](RoadSettings& settings) {
    std::ranges::reverse(settings.waypoints);
    std::swap(settings.start, settings.end);
    for (RoadLink& link : settings.next) link.from = opposite(link.from);
  });
  editEvery<RoadSettings>(edit, [&](RoadSettings& other) {
    for (RoadLink& link : other.next) link.to = link.road == road ? opposite(link.to) : link.to;
  });
  editEvery<JunctionSettings>(edit, [&](JunctionSettings& junction) {
    visitArmNames(junction,
                  [&](ArmName& name) { name.toward = name.road == road ? opposite(name.toward) : name.toward; });
  });
}

Id splitRoad(EditBuilder& edit, const RoadNetwork& network, WaypointRef at) {
  const Level& level = edit.level();
  const auto index = static_cast<std::ptrdiff_t>(*indexOf(level, at));
  if (roadIn(level, at.road).isLoop()) {
    editComponent<RoadSettings>(edit, at.road, [&](RoadSettings& road) {
      std::rotate(road.waypoints.begin(), road.waypoints.begin() + index, road.waypoints.end());
      road.waypoints.push_back({{}, {}, road.waypoints[0].position});
      road.closed = false;
    });
    return at.road;
  }
  const Id second = edit.newId();
  const auto followEnd = [&](RoadSettings& road) {
    for (RoadLink& link : road.next) link.road = link.road == at.road && link.to == RoadEnd::End ? second : link.road;
  };
  editEvery<RoadSettings>(edit, followEnd);
  Entity rest = *valueAs<Entity>(edit.value(at.road));
  rest.id = second;
  rest.name = freeName(level, withoutNumber(rest.name));
  RoadSettings& tail = rest.edit<RoadSettings>();
  tail.waypoints.erase(tail.waypoints.begin(), tail.waypoints.begin() + index);
  tail.waypoints[0].id = {};
  tail.start = {};
  std::erase_if(tail.next, [](const RoadLink& link) { return link.from == RoadEnd::Start; });
  edit.put(std::move(rest));
  editComponent<RoadSettings>(edit, at.road, [&](RoadSettings& head) {
    head.waypoints.resize(index + 1);
    head.end = {};
    std::erase_if(head.next, [](const RoadLink& link) { return link.from == RoadEnd::End; });
  });
  if (const CentreLine line = traceRoad(level, at.road); !line.path.empty())
    renameArms(edit, network, at.road, second, line.waypoints[index]);
  return second;
}

void joinRoads(EditBuilder& edit, WaypointRef kept, WaypointRef taken) {
  const Level& level = edit.level();
  const RoadEnd end = *endOf(level, kept);
  const bool touch = glm::distance(positionOf(level, kept), positionOf(level, taken)) < 1;
  if (kept.road != taken.road && endOf(level, taken) == end) reverseRoad(edit, taken.road);
  // Remove the links from and to the two joined ends, which become inner waypoints.
  const auto isGone = [&](Id road, RoadEnd which) {
    return (road == kept.road && which == end) || (road == taken.road && which != end);
  };
  for (const auto& [road, name] : level.candidates(Target::Road)) {
    editComponent<RoadSettings>(edit, road, [&, owner = road](RoadSettings& settings) {
      std::erase_if(settings.next,
                    [&](const RoadLink& link) { return isGone(owner, link.from) || isGone(link.road, link.to); });
    });
  }
  const Value held = edit.value(taken.road);
  RoadSettings other = *valueAs<Entity>(held)->get<RoadSettings>();
  editComponent<RoadSettings>(edit, kept.road, [&](RoadSettings& road) {
    const auto isTwin = [&](const Waypoint& waypoint) { return touch && waypoint.id == taken.waypoint; };
    if (kept.road == taken.road) {
      if (road.waypoints.size() > 3) std::erase_if(road.waypoints, isTwin);
      road.closed = road.waypoints.size() > 2;
      return;
    }
    std::erase_if(other.waypoints, isTwin);
    for (Waypoint& waypoint : other.waypoints) {
      waypoint.position = waypointPosition(level, kept.road, level.world(taken.road).apply(flat(waypoint.position)),
                                           waypoint.position.y);
      if (std::ranges::count(road.waypoints, waypoint.id, &Waypoint::id) > 0) waypoint.id = {};
    }
    road.waypoints.insert(end == RoadEnd::End ? road.waypoints.end() : road.waypoints.begin(), other.waypoints.begin(),
                          other.waypoints.end());
    road.next.insert(road.next.end(), other.next.begin(), other.next.end());
    road.at(end) = other.at(end);
  });
  if (kept.road != taken.road) edit.replace(taken.road, kept.road);
}

bool toggleLink(EditBuilder& edit, WaypointRef a, WaypointRef b) {
  const Level& level = edit.level();
  bool possible = false;
  const auto linkOf = [&](WaypointRef from, WaypointRef to) {
    return RoadLink{{}, to.road, 1, *endOf(level, from), *endOf(level, to)};
  };
  const auto isLike = [](const RoadLink& link) {
    return [=](const RoadLink& other) {
      return other.road == link.road && other.from == link.from && other.to == link.to;
    };
  };
  const bool linked = std::ranges::any_of(roadIn(level, a.road).next, isLike(linkOf(a, b))) ||
                      std::ranges::any_of(roadIn(level, b.road).next, isLike(linkOf(b, a)));
  for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
    const RoadLink link = linkOf(from, to);
    const bool driven = (link.from == RoadEnd::End || roadIn(level, from.road).twoWay) &&
                        (link.to == RoadEnd::Start || roadIn(level, to.road).twoWay);
    possible = possible || linked || driven;
    editComponent<RoadSettings>(edit, from.road, [&](RoadSettings& road) {
      std::erase_if(road.next, isLike(link));
      if (driven && !linked) road.next.push_back(link);
    });
  }
  return possible;
}

Id editJunction(EditBuilder& edit, const RoadNetwork& network, const Junction& junction,
                const std::function<void(JunctionSettings&)>& modify) {
  const Level& level = edit.level();
  Entity entity = junction.entity ? *level.entity(junction.entity) : Entity();
  if (!junction.entity) entity.name = freeName(level, network.nameOf(junction));
  entity.position = rounded(level.world(entity.parent).unapply(junction.centre));
  JunctionSettings& settings = entity.edit<JunctionSettings>();
  settings.roads.clear();
  for (const Arm& arm : junction.arms) {
    if (std::ranges::count(settings.roads, arm.name.road) == 0) settings.roads.push_back(arm.name.road);
  }
  modify(settings);
  return edit.put(std::move(entity));
}

}  // namespace grouser
