#include "simcore/sim/road_problems.h"

#include <functional>
#include <set>

#include "simcore/core/text.h"
#include "simcore/level/car_settings.h"
#include "simcore/level/roads/reach.h"
#include "simcore/level/roads/segment.h"
#include "simcore/sim/controllers/controller.h"
#include "simcore/sim/controllers/traffic/navigation.h"
#include "simcore/sim/controllers/traffic/turning_limit.h"
#include "simcore/sim/controllers/vehicles/sized_vehicle.h"
#include "simcore/sim/traffic_fill.h"
#include "simcore/vehicle/steering.h"

namespace grouser {
namespace {

using Fix = std::function<void(EditBuilder&)>;

constexpr const char* deadEnds = "Dead ends";
constexpr const char* blockedEntries = "Entries where no car can enter";

template <class Modify>
Fix roadFix(Id id, Modify modify) {
  return [=](EditBuilder& edit) { edit.editEntity(id, [&](Entity& road) { modify(road.edit<RoadSettings>()); }); };
}

class RoadChecker {
 public:
  RoadChecker(std::vector<Problem>& found, const Level& level, const ModelLibrary& models, const RoadNetwork& network)
      : found_(found), level_(level), models_(models), network_(network) {}

  void run() {
    for (const auto& [id, entity] : level_.entities()) {
      if (entity->get<RoadSettings>() && !network_.findRoad(id))
        report("Roads that are too short", id, {}, "A road needs two waypoints a metre or more apart.");
      if (entity->get<DriverSettings>() && isVehicle(vehicleKind(*entity))) checkDriver(*entity);
      if (entity->get<JunctionSettings>() && std::ranges::count(network_.junctions, id, &Junction::entity) == 0) {
        report("Settings with no junction", id, level_.world(id).position,
               "It sets no junction, since none of its own is there.", "Delete it",
               [doomed = id](EditBuilder& edit) { edit.remove({doomed}); });
      }
    }
    for (const Road& road : network_.roads) checkLinks(road);
    for (const Junction& junction : network_.junctions) checkJunction(junction);
    checkReach();
    checkTurns();
    checkOverlaps();
    // Report dead ends last, since most are intended.
    for (const Stretch& stretch : network_.stretches) checkEnds(stretch);
  }

 private:
  void report(const char* kind, Id subject, std::optional<Vec3> place, const std::string& message,
              std::string remedy = {}, Fix fix = {}) {
    found_.push_back({Severity::Warning,
                      inQuotes(level_.entity(subject)->name) + ": " + message,
                      subject,
                      place,
                      std::move(remedy),
                      std::move(fix),
                      {},
                      kind});
  }

  /// A map is cut off at its edge and leaves out service roads, so its junctions lack arms that the real ones have.
  bool isFromMap(const Junction& junction) const {
    return std::ranges::all_of(junction.arms, [&](const Arm& arm) {
      return network_.roads[network_.stretches[arm.stretch].road].settings->fromMap;
    });
  }

  void checkDriver(const Entity& vehicle) {
    const Transform world = level_.world(vehicle.id);
    if (const std::optional<LanePlace> place = network_.locate(world.position, world.rotation * forward, laneReach)) {
      if (!canReachGoals(goalsOf(*vehicle.get<DriverSettings>(), network_, level_), network_.lanes[place->lane].way))
        report("Routes that no road follows", vehicle.id, world.position,
               "No road leads along its route or to its destination.");
      return;
    }
    const char* const kind = "Drivers far from any road";
    const std::string message = "No road is within " + formatNumber(laneReach) + " m, so it will stay parked.";
    const std::optional<LanePlace> place = network_.locate(world.position, Vec3(0), 30 * laneReach, false);
    if (!place) return report(kind, vehicle.id, world.position, message);
    Entity moved = vehicle;
    placeOnLane(moved, network_, *place);
    moved.place(level_.world(vehicle.parent).localOf(moved.local()));
    report(kind, vehicle.id, world.position, message, "Move it onto the nearest road",
           [moved](EditBuilder& edit) { edit.put(moved); });
  }

  /// The nearest point of another road within 25 m ahead of a dead end: the join that the user probably intended.
  std::optional<std::pair<const Road*, Vec3>> roadAhead(const Road& road, const DirectedPoint& end) const {
    double least = 25;
    std::set<const Road*> nearby;
    network_.marks.visitNear(end.point, 2 * least, [&](const LanePlace& mark) {
      nearby.insert(&network_.roadOf(network_.ways[network_.lanes[mark.lane].way]));
    });
    std::optional<std::pair<const Road*, Vec3>> nearest;
    for (const Road* other : nearby) {
      const Vec3 point = other->centre.at(other->centre.nearest(end.point));
      const double distance = glm::distance(point, end.point);
      if (other == &road || distance >= least || glm::dot(point - end.point, end.direction) < 0.3 * distance) continue;
      least = distance;
      nearest = {other, point};
    }
    return nearest;
  }

  void checkLinks(const Road& road) {
    for (const RoadLink& link : road.settings->next) {
      const Road* other = network_.findRoad(link.road);
      if (!other || isDriven(link, road, *other)) continue;
      report("Links that no car takes", road.id(), road.centre.at(link.from == RoadEnd::End ? road.centre.length() : 0),
             "Its link to " + inQuotes(other->entity->name) +
                 " runs against a one-way road or from a loop, so no car takes it.",
             "Remove the link",
             roadFix(road.id(), [index = &link - road.settings->next.data()](RoadSettings& settings) {
               settings.next.erase(settings.next.begin() + index);
             }));
    }
  }

  void checkEnds(const Stretch& stretch) {
    const Road& road = network_.roads[stretch.road];
    for (const RoadEnd end : {RoadEnd::Start, RoadEnd::End}) {
      const int side = static_cast<int>(end);
      const bool turns = stretch.junctions[side] >= 0 && network_.junctions[stretch.junctions[side]].turning;
      const FreeEnd& given = road.settings->at(end);
      const Vec3 point = road.centre.at(side * road.centre.length());
      if (stretch.loop || (stretch.junctions[side] >= 0 && !turns)) {
        if (given.carsPerHour > 0 && !stretch.loop &&
            levelDistance(stretch.centre.at(side * stretch.centre.length()), point) < 20)
          report(blockedEntries, road.id(), point,
                 "Its " + choiceName(end) + " meets another road, so no cars enter there by the hour.");
        continue;
      }
      if (given.carsPerHour > 0 && stretch.ways[side] < 0)
        report(blockedEntries, road.id(), point, "It is one-way, so no cars can enter at its end.");
      if (given.kind == DeadEnd::TurnRound && !turns)
        report("Ends where cars cannot turn round", road.id(), point,
               "Cars cannot turn round at its " + choiceName(end) + ": it must be two-way, 25 m long and no entry.");
      if (given.kind != DeadEnd::Auto || road.settings->fromMap || given.carsPerHour > 0 || stretch.ways[1 - side] < 0)
        continue;
      const std::string message =
          "Its " + choiceName(end) + " is a dead end, where cars " + (turns ? "turn round." : "leave the level.");
      if (const auto nearby =
              roadAhead(road, {point, road.centre.directionAt(side * road.centre.length()) * (2.0 * side - 1)})) {
        const Vec3& to = nearby->second;
        const double height = to.y - level_.terrain()->groundAt(to).y;
        const Waypoint added{{}, {}, waypointPosition(level_, road.id(), to, std::abs(height) < 1 ? 0 : height)};
        report(deadEnds, road.id(), point, message, "Join it to " + inQuotes(nearby->first->entity->name),
               roadFix(road.id(), [=](RoadSettings& settings) {
                 settings.waypoints.insert(side == 0 ? settings.waypoints.begin() : settings.waypoints.end(), added);
               }));
      } else {
        report(deadEnds, road.id(), point, message, "Keep it so", roadFix(road.id(), [=](RoadSettings& settings) {
                 settings.at(end).kind = turns ? DeadEnd::TurnRound : DeadEnd::Open;
               }));
      }
    }
  }

  void checkJunction(const Junction& junction) {
    if (junction.settings.kind == JunctionKind::Roundabout && !junction.isRound()) {
      report("Roundabouts with no room", junction.entity, junction.centre,
             "It cannot be a roundabout, since its roads overlap or cross again too near. Move them apart.");
    }
    if (junction.isRound() && junction.ringLanes() < junction.settings.ringLanes) {
      report("Roundabouts with no room", junction.entity, junction.centre,
             "It has one lane, since its radius leaves no room for a second. Raise the radius.");
    }
    for (int index = 0; index < std::ssize(junction.arms); ++index) {
      const Arm& arm = junction.arms[index];
      if (arm.in < 0) continue;
      checkTurnLanes(junction, arm);
      if (network_.ways[arm.in].isExit && !isFromMap(junction)) {
        report(deadEnds, arm.name.road, arm.mouth.centre,
               "It is a dead end: no turn leads on from it at " + network_.nameOf(junction) +
                   ", so cars leave the level there.");
      }
      if (arm.out >= 0 && network_.ways[arm.out].isEntry && !isFromMap(junction)) {
        report("Lanes that no turn enters", arm.name.road, arm.mouth.centre,
               "No turn leads onto it at " + network_.nameOf(junction) + ", so new cars enter the level there.");
      }
      const auto has = [&](const SignalPlan::Phase& phase) { return std::ranges::count(phase.arms, index) > 0; };
      if (junction.kind != JunctionKind::Lights || std::ranges::any_of(junction.signals.phases, has)) continue;
      report("Lights that are always red", junction.entity, arm.mouth.centre,
             network_.nameOf(arm) + " is in no phase, so its light is always red.", "Give it a phase",
             [id = junction.entity, name = arm.name](EditBuilder& edit) {
               edit.editEntity(
                   id, [&](Entity& entity) { entity.edit<JunctionSettings>().phases.emplace_back().arms = {name}; });
             });
    }
  }

  void checkTurnLanes(const Junction& junction, const Arm& arm) {
    const Auxiliary& built = network_.stretches[arm.stretch].auxiliary[arm.name.toward == RoadEnd::End];
    for (const TurnLane& wanted : junction.settings.turnLanes) {
      if (wanted.arm != arm.name || (wanted.side == network_.side ? built.kerbside : built.offside)) continue;
      report("Turn lanes with no room", junction.entity, arm.mouth.centre,
             network_.nameOf(arm) + " is too short for its turn lane, so it has none. Lengthen the road.");
    }
  }

  void checkReach() {
    if (network_.ways.empty()) return;
    const Reach reach = findReach(network_);
    const char* const kind = "Unreachable roads";
    std::set<int> named;
    for (const Stretch& stretch : network_.stretches) {
      const Road& road = network_.roads[stretch.road];
      if (road.settings->fromMap) continue;
      const Vec3 middle = stretch.centre.at(stretch.centre.length() / 2);
      if (reach.group[stretch.road] != reach.main) {
        if (named.insert(-1 - reach.group[stretch.road]).second)
          report(kind, road.id(), middle, "It is unreachable: no road joins it to the rest.");
      } else if (std::ranges::none_of(stretch.ways, [&](int way) { return way >= 0 && reach.reached[way]; }) &&
                 named.insert(stretch.road).second) {
        const Fix fix =
            road.settings->twoWay ? Fix() : roadFix(road.id(), [](RoadSettings& settings) { settings.twoWay = true; });
        report(kind, road.id(), middle, "It is unreachable: no turn leads onto it.", fix ? "Make it two-way" : "", fix);
      }
    }
  }

  /// The limit of the AI-driven car that needs the widest circle, and that car's name.
  std::pair<TurningLimit, std::string> widestTurner() const {
    std::pair<TurningLimit, std::string> widest;
    const auto consider = [&](const Entity& car, const std::string& name) {
      const std::optional<SizedVehicle> sized = sizeVehicle(car, models_.appearance(level_, car));
      if (!sized || sized->kind != BodyKind::Car) return;
      const SteeringGeometry steering(sized->spec.wheels);
      const double lock = std::get<CarDrivelineSpec>(sized->spec.driveline).steeringLock;
      const TurningLimit limit(steering.wheelbase / std::tan(lock), guideOf(sized->spec) - steering.pivot);
      if (limit.circle > widest.first.circle) widest = {limit, name};
    };
    for (const auto& [id, entity] : level_.entities()) {
      if (entity->get<DriverSettings>()) consider(*entity, entity->name);
    }
    if (!wantsTraffic(level_, network_)) return widest;
    Random random(0);
    for (const TrafficModel& entry : trafficModels(level_, models_)) {
      consider(makeTrafficCar(level_, models_, {entry}, random), level_.asset(entry.asset)->name);
    }
    return widest;
  }

  void checkTurns() {
    const auto [limit, vehicle] = widestTurner();
    std::set<int> named;
    for (const Lane& lane : network_.lanes) {
      const Way& way = network_.ways[lane.way];
      if (limit.allows(lane) || !named.insert(lane.isConnector() ? -1 - lane.junction : way.stretch).second) continue;
      const auto cell = static_cast<double>(std::ranges::max_element(lane.bends) - lane.bends.begin());
      const std::string what =
          lane.isConnector() ? "A turn from it at " + network_.nameOf(network_.junctions[lane.junction]) : "A bend";
      report("Bends and turns that are too tight", network_.roadOf(way).id(),
             lane.path.at((cell + 0.5) * Lane::bendSpacing),
             what + " is too tight for " + inQuotes(vehicle) + ": its radius is " + formatNumber(1 / lane.tightest, 1) +
                 " m, and " + formatNumber(limit.radiusFor(lane), 1) + " m is needed. Move the waypoints apart.");
    }
  }

  /// Warns of lanes that overlap outside a junction, where no right-of-way rule keeps cars apart.
  void checkOverlaps() {
    const auto partOf = [&](const Lane& lane) {
      return lane.isConnector() ? -1 - lane.junction : network_.ways[lane.way].stretch;
    };
    const auto adjoins = [&](const Lane& lane, const Lane& connector, const Vec3& point) {
      if (lane.isConnector() || !connector.isConnector()) return false;
      return std::ranges::any_of(network_.junctions[connector.junction].arms, [&](const Arm& arm) {
        return arm.stretch == partOf(lane) && levelDistance(arm.mouth.centre, point) < arm.mouth.halfWidth + 4;
      });
    };
    std::set<std::pair<Id, Id>> named;
    for (const Lane& lane : network_.lanes) {
      for (int mark = 0; mark * RoadNetwork::markSpacing < lane.path.length(); ++mark) {
        const Vec3 point = lane.path.at(mark * RoadNetwork::markSpacing);
        network_.marks.visitNear(point, 2 * RoadNetwork::markSpacing, [&](const LanePlace& place) {
          const Lane& other = network_.lanes[place.lane];
          if (partOf(other) <= partOf(lane)) return;
          const Vec3 nearest =
              other.path.at(other.path.nearest(point, place.distance, place.distance + RoadNetwork::markSpacing));
          if (levelDistance(nearest, point) > 0.85 * std::min(lane.width, other.width) ||
              std::abs(nearest.y - point.y) > 3.5)
            return;
          if (adjoins(lane, other, point) || adjoins(other, lane, point) ||
              (lane.isConnector() && other.isConnector() && sharesStub(lane, other)))
            return;
          const Road& road = network_.roadOf(network_.ways[lane.way]);
          const Road& overlapped = network_.roadOf(network_.ways[other.way]);
          if (!named.insert(std::minmax({road.id(), overlapped.id()})).second) return;
          report("Roads that overlap without a junction", road.id(), point,
                 "It runs into " + inQuotes(overlapped.entity->name) +
                     " where they have no junction, so cars may collide. Move them apart, or raise one 4 m above the "
                     "other.");
        });
      }
    }
  }

  /// Whether two connectors' junctions are the ends of one very short stretch.
  bool sharesStub(const Lane& a, const Lane& b) const {
    return std::ranges::any_of(network_.junctions[a.junction].arms, [&](const Arm& arm) {
      const Stretch& stretch = network_.stretches[arm.stretch];
      return stretch.centre.length() < 4 && std::ranges::count(stretch.junctions, b.junction) > 0;
    });
  }

  std::vector<Problem>& found_;
  const Level& level_;
  const ModelLibrary& models_;
  const RoadNetwork& network_;
};

}  // namespace

void findRoadProblems(std::vector<Problem>& found, const Level& level, const ModelLibrary& models,
                      const RoadNetwork& network) {
  RoadChecker(found, level, models, network).run();
}

}  // namespace grouser
