// Files say the same link in up to three places: on either road, and in a junction. Many leave one out, so all three
// are gathered into hops from port to port, and a movement is a chain of hops.
#include "importers/opendrive/movements.h"

#include "importers/opendrive/cross_section.h"
#include "importers/opendrive/reference_line.h"
#include "simcore/core/limits.h"
#include "simcore/core/text.h"

namespace grouser::xodr {
namespace {

/// In metres. A signal that stands further from the end of its road is not for the junction there.
constexpr double signalReach = 30;

End endOfPort(int port) { return static_cast<End>(port % 2); }

/// Whether a signal is for the cars that drive toward `end`. Some programs get the orientation wrong, so lanes count
/// first.
bool appliesToward(const Road& road, const Signal& signal, End end) {
  if (signal.validity.empty()) return signal.orientation != (end == Finish ? -1 : 1);
  const auto covers = [&](End toward) {
    return std::ranges::any_of(signal.validity, [&](const std::array<int, 2>& range) {
      return road.endOfLane(1) == toward ? std::max(range[0], range[1]) > 0 : std::min(range[0], range[1]) < 0;
    });
  };
  return covers(end) && (!covers(otherEnd(end)) || signal.orientation != (end == Finish ? -1 : 1));
}

class MovementFinder {
 public:
  MovementFinder(const Document& document, const std::vector<bool>& kept)
      : document_(document), roads_(document.roads), kept_(kept), hops_(2 * roads_.size()) {
    for (std::size_t road = 0; road < roads_.size(); ++road) {
      roadIndex_[roads_[road].id] = road;
      const ReferenceLine line(roads_[road].planView);
      for (const End end : {Start, Finish}) {
        places_.push_back(line.at(roads_[road].sAt(end)).point);
        leaves_.push_back(std::ranges::any_of(sectionAt(portOf(road, end)).lanes, [&](const Lane& lane) {
          return isForCars(lane) && roads_[road].endOfLane(lane.id) == end;
        }));
      }
      for (const Signal& signal : roads_[road].signals) {
        if (!signal.type.empty()) signalTypes_[signal.id] = signal.type;
      }
    }
    for (int junction = 0; junction < std::ssize(document.junctions); ++junction)
      junctionIndex_[document.junctions[junction].id] = junction;
  }

  Result<RoadGraph> find() {
    for (int port = 0; port < std::ssize(hops_); ++port) addLink(port);
    for (int junction = 0; junction < std::ssize(document_.junctions); ++junction) {
      for (const Connection& connection : document_.junctions[junction].connections)
        addConnection(junction, connection);
    }
    for (int port = 0; port < std::ssize(hops_); ++port) signals_.push_back(signalsBefore(port));
    for (int port = 0; port < std::ssize(hops_); ++port) {
      if (kept_[port / 2] && !followHops(port))
        return failure("at an end of road " + inQuotes(roads_[port / 2].id) + ", " +
                       limits::exceededMessage(mostConnections, "connections"));
    }
    return std::move(graph_);
  }

 private:
  struct Hop {
    int junction = -1;
    double weight = 1;
    std::set<int> laneIds;  ///< Of the road that it leaves.
  };

  const LaneSection& sectionAt(int port) const {
    const std::vector<LaneSection>& sections = roads_[port / 2].sections;
    return endOfPort(port) == Start ? sections.front() : sections.back();
  }

  /// The port of a road that a link names, or else the one nearer to `near`.
  int portNear(std::size_t road, std::optional<End> contact, const Vec2& near) const {
    const auto distanceTo = [&](End end) { return glm::distance(places_[portOf(road, end)], near); };
    return portOf(road, contact.value_or(distanceTo(Start) <= distanceTo(Finish) ? Start : Finish));
  }

  /// Adds the hop between the lanes that a link joins, in the direction in which the lane at `port` is driven.
  Hop& addHop(int port, int lane, int otherPort, int otherLane) {
    const bool leaves = roads_[port / 2].endOfLane(lane) == endOfPort(port);
    Hop& hop = leaves ? hops_[port][otherPort] : hops_[otherPort][port];
    if (const int id = leaves ? lane : otherLane; id != 0) hop.laneIds.insert(id);
    return hop;
  }

  void addLink(int port) {
    const std::optional<Link>& link = roads_[port / 2].links[endOfPort(port)];
    if (!link || link->isJunction) return;
    if (!roadIndex_.contains(link->id)) return void(++graph_.brokenLinks);
    const int other = portNear(roadIndex_.at(link->id), link->contact, places_[port]);
    for (const Lane& lane : sectionAt(port).lanes) {
      if (isForCars(lane)) addHop(port, lane.id, other, endOfPort(port) == Start ? lane.predecessor : lane.successor);
    }
  }

  void addConnection(int junction, const Connection& connection) {
    if (!roadIndex_.contains(connection.incoming) || !roadIndex_.contains(connection.connecting))
      return void(++graph_.brokenLinks);
    const std::size_t incoming = roadIndex_.at(connection.incoming);
    const std::size_t connecting = roadIndex_.at(connection.connecting);
    const auto meets = [&](End end) {
      const std::optional<Link>& link = roads_[incoming].links[end];
      return link && link->isJunction && link->id == document_.junctions[junction].id;
    };
    const std::optional<End> end =
        meets(Start) == meets(Finish) ? std::nullopt : std::optional(meets(Start) ? Start : Finish);
    const int from = portNear(incoming, end, places_[portOf(connecting, connection.contact.value_or(Start))]);
    const int to = portNear(connecting, connection.contact, places_[from]);
    // A connection that lists no lanes is for all of them.
    for (const Lane& lane : sectionAt(from).lanes) {
      const auto link = std::ranges::find(connection.laneLinks, lane.id, [](const auto& ids) { return ids[0]; });
      const bool isListed = link != connection.laneLinks.end();
      if (!isForCars(lane) || (!isListed && !connection.laneLinks.empty())) continue;
      Hop& hop = addHop(from, lane.id, to, isListed ? (*link)[1] : 0);
      hop.junction = junction;
      hop.weight = extra(connection.extras, "weight").value_or(1);
    }
  }

  /// The signals that cars pass shortly before they leave by a port, or anywhere on a road that is not kept.
  Approach signalsBefore(int port) const {
    // OpenDRIVE's own catalogue has these heads for vehicles. R1-1 and R1-2 are the signs of the USA's MUTCD.
    static const std::set<std::string> lights{trafficLight, "1000009", "1000010", "1000011", "1000012", "1000020"};
    const Road& road = roads_[port / 2];
    Approach approach;
    for (const Signal& signal : road.signals) {
      const bool isNear = !kept_[port / 2] || std::abs(signal.s - road.sAt(endOfPort(port))) <= signalReach;
      if (!isNear || !appliesToward(road, signal, endOfPort(port))) continue;
      const auto referred = signalTypes_.find(signal.id);
      const std::string& type = signal.type.empty() && referred != signalTypes_.end() ? referred->second : signal.type;
      if (lights.contains(type)) approach.lights.insert(signal.id);
      approach.stops = approach.stops || type == stopSign || type == "R1-1";
      approach.givesWay = approach.givesWay || type == giveWaySign || type == "R1-2";
    }
    return approach;
  }

  /// Adds the movements from one port, and the signals along them. Fails if there are too many.
  bool followHops(int from) {
    const Road& road = roads_[from / 2];
    const std::vector<int> ids = lanesAt(road, road.sAt(endOfPort(from)))[endOfPort(from)].ids;
    Approach approach = signals_[from];
    std::map<int, Movement> found;
    std::size_t steps = 0;
    for (const auto& [first, hop] : hops_[from]) {
      std::set<int> seen;
      for (std::vector<Movement> open{{from, first, hop.junction, hop.weight}}; !open.empty();) {
        const Movement movement = open.back();
        open.pop_back();
        if (++steps > mostConnections) return false;
        if (kept_[movement.to / 2]) {
          Movement& known = found.try_emplace(movement.to, movement).first->second;
          for (int lane = 0; lane < std::ssize(ids); ++lane) {
            if (hop.laneIds.contains(ids[lane])) known.lanes.insert(lane + 1);
          }
          continue;
        }
        const int exit = movement.to ^ 1;
        if (!leaves_[exit] || !seen.insert(exit).second) continue;
        approach.lights.insert(signals_[exit].lights.begin(), signals_[exit].lights.end());
        approach.stops = approach.stops || signals_[exit].stops;
        approach.givesWay = approach.givesWay || signals_[exit].givesWay;
        const auto owner = junctionIndex_.find(roads_[exit / 2].junction);
        const int junction = owner == junctionIndex_.end() ? movement.junction : owner->second;
        for (const auto& [next, onward] : hops_[exit])
          open.push_back({from, next, junction < 0 ? onward.junction : junction, movement.weight});
      }
    }
    for (const auto& [to, movement] : found) graph_.movements.push_back(movement);
    graph_.approaches[from] = std::move(approach);
    return true;
  }

  const Document& document_;
  const std::vector<Road>& roads_;
  const std::vector<bool>& kept_;
  std::map<std::string, std::size_t> roadIndex_;
  std::map<std::string, int> junctionIndex_;
  std::map<std::string, std::string> signalTypes_;  ///< By id.
  // These are by port.
  std::vector<Vec2> places_;
  std::vector<bool> leaves_;  ///< Whether a lane leads out of its road there.
  std::vector<Approach> signals_;
  std::vector<std::map<int, Hop>> hops_;  ///< To each port that is entered next.
  RoadGraph graph_;
};

}  // namespace

Result<RoadGraph> findMovements(const Document& document, const std::vector<bool>& kept) {
  return MovementFinder(document, kept).find();
}

}  // namespace grouser::xodr
