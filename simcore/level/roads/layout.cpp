// Each intersection claims an interval (a Cut) of both its roads. Overlapping cuts are merged, and union-find groups
// their intersections into one junction. The intervals that remain between cuts become stretches.
#include "simcore/level/roads/layout.h"

#include <map>
#include <set>
#include <tuple>

#include "simcore/level/geometry/mesh_islands.h"
#include "simcore/level/roads/auxiliary_lanes.h"
#include "simcore/level/roads/intersections.h"
#include "simcore/level/roads/passages.h"
#include "simcore/level/roads/sections.h"
#include "simcore/level/roads/turning_places.h"

namespace grouser {
namespace {

constexpr double shortestStretch = 2;
/// Where two junctions are close, their corners shrink down to this fraction before the junctions are merged.
constexpr double leastCorner = 0.55;

/// The part of a road that a junction takes.
struct Cut {
  int intersection = 0;
  std::array<double, 2> least{};  ///< The interval along the road, with the corners at their smallest.
  std::array<double, 2> wanted{};
  std::vector<std::pair<double, int>> contacts;  ///< Sorted (distance, intersection) pairs, without hand-made links.

  void take(const Cut& later, double lap) {
    least = {std::min(least[0], later.least[0] + lap), std::max(least[1], later.least[1] + lap)};
    wanted = {std::min(wanted[0], later.wanted[0] + lap), std::max(wanted[1], later.wanted[1] + lap)};
    for (const auto& [distance, index] : later.contacts) contacts.emplace_back(distance + lap, index);
    std::ranges::sort(contacts);
  }
};

class Layout {
 public:
  Layout(RoadNetwork& network, const Level& level)
      : network_(network),
        level_(level),
        intersections_(findIntersections(network)),
        groups_(intersections_.size()),
        cuts_(network.roads.size()) {}

  void run() {
    for (int index = 0; index < std::ssize(intersections_); ++index) {
      if (!intersections_[index].overpass) addCuts(index);
    }
    mergeCuts();
    flattenOverpasses();
    mergeCuts();
    matchSettings();
    makeRoomForSettings();
    makeRoomForHairpins();
    mergeCuts();
    addJunctions();
    for (int road = 0; road < std::ssize(cuts_); ++road) addStretches(road);
    for (const auto& [junction, gates] : gates_) inner_.findPassages(network_.junctions[junction], gates);
    addAuxiliaryLanes(network_);
    shapeSections(network_);
  }

 private:
  struct Cluster {
    Box box;  ///< The bounds of the cluster's intersection points.
    std::set<Id> roads;

    bool linked = false;
  };
  struct Claim {
    const Entity* entity;
    Vec3 centre;
    double distance;
  };

  int groupOf(int intersection) { return static_cast<int>(groups_.find(intersection)); }

  void addCuts(int intersection) {
    for (const RoadContact& contact : intersections_[intersection].contacts) addCut(intersection, contact);
  }

  /// Turns an overpass into a level crossing if both roads enter the same junction nearby, since both are then brought
  /// to that junction's plane.
  void flattenOverpasses() {
    constexpr double reach = 26;
    const auto isBy = [&](const Cut& cut, const RoadContact& contact) {
      return contact.distance > cut.wanted[0] - reach && contact.distance < cut.wanted[1] + reach;
    };
    for (int index = 0; index < std::ssize(intersections_); ++index) {
      Intersection& intersection = intersections_[index];
      if (!intersection.overpass) continue;
      for (const Cut& a : cuts_[intersection.contacts[0].road]) {
        for (const Cut& b : cuts_[intersection.contacts[1].road]) {
          if (isBy(a, intersection.contacts[0]) && isBy(b, intersection.contacts[1]) &&
              groupOf(a.intersection) == groupOf(b.intersection))
            intersection.overpass = false;
        }
      }
      if (!intersection.overpass) addCuts(index);
    }
  }

  void addCut(int intersection, const RoadContact& contact) {
    Cut cut{intersection};
    for (int side = 0; side < 2; ++side) {
      cut.least[side] =
          contact.distance + (2 * side - 1) * (contact.overlap[side] + leastCorner * contact.corner[side]);
      cut.wanted[side] = contact.distance + (2 * side - 1) * (contact.overlap[side] + contact.corner[side]);
    }
    if (!intersections_[intersection].byHand) cut.contacts = {{contact.distance, intersection}};
    cuts_[contact.road].push_back(cut);
  }

  void mergeCuts() {
    for (std::size_t road = 0; road < cuts_.size(); ++road) {
      std::ranges::stable_sort(cuts_[road], {}, [](const Cut& cut) { return cut.least[0]; });
      std::vector<Cut> merged;
      const auto absorbs = [&](const Cut& later, double lap) {
        if (merged.empty()) return false;
        // A stretch that leaves a junction and returns to it needs room for a car to wait, or else it is absorbed. A
        // road that loops back to the very same intersection is exempt, since cars turn round on it.
        const bool returns =
            lap == 0 && groupOf(later.intersection) == groupOf(merged.back().intersection) && !later.contacts.empty() &&
            !merged.back().contacts.empty() &&
            std::ranges::count(merged.back().contacts, later.contacts[0].second, &std::pair<double, int>::second) == 0;
        if (later.least[0] + lap - merged.back().least[1] >= (returns ? 12 : shortestStretch)) return false;
        groups_.join(later.intersection, merged.back().intersection);
        merged.back().take(later, lap);
        return true;
      };
      for (const Cut& cut : cuts_[road]) {
        if (!absorbs(cut, 0)) merged.push_back(cut);
      }
      const Road& whole = network_.roads[road];
      while (whole.loop && merged.size() > 1 && absorbs(merged[0], whole.centre.length())) merged.erase(merged.begin());
      cuts_[road] = std::move(merged);
    }
  }

  std::map<int, Cluster> clusters() {
    std::map<int, Cluster> all;
    for (int index = 0; index < std::ssize(intersections_); ++index) {
      if (intersections_[index].overpass) continue;
      Cluster& cluster = all[groupOf(index)];
      cluster.box.add(intersections_[index].point);
      cluster.linked = cluster.linked || intersections_[index].byHand;
      for (const RoadContact& contact : intersections_[index].contacts)
        cluster.roads.insert(network_.roads[contact.road].id());
    }
    return all;
  }

  /// Assigns each JunctionSettings entity to a junction. The roads that it names count before its position, so the
  /// settings stay with a junction that is dragged away.
  void matchSettings() {
    constexpr double reach = 25;
    const std::map<int, Cluster> all = clusters();
    std::multimap<Id, int> byRoad;
    for (const auto& [group, cluster] : all) {
      for (const Id road : cluster.roads) byRoad.emplace(road, group);
    }
    for (const auto& [id, entity] : level_.entities()) {
      const auto* settings = entity->get<JunctionSettings>();
      if (!settings) continue;
      const Vec3 position = level_.world(id).position;
      const auto needed = std::clamp<std::ptrdiff_t>(std::ssize(settings->roads), 1, 2);
      int best = -1;
      double least = infinity;
      const auto consider = [&](int group) {
        const Cluster& cluster = all.at(group);
        const double distance = levelDistance(position, glm::clamp(position, cluster.box.low, cluster.box.high));
        const bool named =
            std::ranges::count_if(settings->roads, [&](Id road) { return cluster.roads.contains(road); }) >= needed;
        const double cost = named ? distance : distance <= reach ? distance + 1e9 : infinity;
        if (cost < least) std::tie(least, best) = std::pair(cost, group);
      };
      for (const Id road : settings->roads) {
        for (auto [entry, last] = byRoad.equal_range(road); entry != last; ++entry) consider(entry->second);
      }
      for (auto entry = best < 0 || least >= 1e9 ? all.begin() : all.end(); entry != all.end(); ++entry)
        consider(entry->first);
      if (best >= 0 && (!claims_.contains(best) || least < claims_[best].distance))
        claims_[best] = {entity.get(), all.at(best).box.centre(), least};
    }
  }

  /// Lengthens the cuts of roundabouts, and of junctions with wider corners or with turn lanes.
  void makeRoomForSettings() {
    for (std::size_t road = 0; road < cuts_.size(); ++road) {
      const Road& whole = network_.roads[road];
      for (Cut& cut : cuts_[road]) {
        const auto claim = claims_.find(groupOf(cut.intersection));
        const auto* settings = claim == claims_.end() ? nullptr : claim->second.entity->get<JunctionSettings>();
        if (!settings) continue;
        if (settings->kind != JunctionKind::Roundabout) {
          const double corner = settings->cornerRadius - JunctionSettings::usualCornerRadius;
          const double lane = settings->turnLanes.empty() ? 0 : whole.settings->laneWidth;
          for (int side = 0; side < 2; ++side) {
            cut.least[side] += (2 * side - 1) * (lane + leastCorner * corner);
            cut.wanted[side] += (2 * side - 1) * (lane + corner);
          }
          continue;
        }
        const double setback = ringSetback(settings->radius);
        for (int side = 0; side < 2; ++side) {
          double& end = cut.least[side];
          for (int steps = 0; steps < 8 * setback &&
                              levelDistance(whole.centre.at(whole.wrapped(end)), claim->second.centre) < setback;
               ++steps)
            end += side - 0.5;
          cut.wanted[side] = end;
        }
      }
    }
  }

  /// Where just two roads meet at a sharp point, every car must turn back. The junction then reaches to where the roads
  /// are far enough apart for a car's turning circle.
  void makeRoomForHairpins() {
    constexpr double gapBetweenEdges = 6, furthest = 80, stride = 0.5;
    struct End {
      const Road* road;
      Cut* cut;
      int side;

      double sign() const { return 2 * side - 1; }
      double left() const { return side == 0 ? cut->wanted[0] : road->centre.length() - cut->wanted[1]; }
      Vec3 place() const { return road->centre.at(road->wrapped(cut->wanted[side])); }
      Vec3 outward() const { return road->centre.directionAt(road->wrapped(cut->wanted[side])) * sign(); }
    };
    std::map<int, std::vector<End>> arms;
    for (std::size_t road = 0; road < cuts_.size(); ++road) {
      for (Cut& cut : cuts_[road]) {
        for (const End& end : {End{&network_.roads[road], &cut, 0}, End{&network_.roads[road], &cut, 1}}) {
          if (end.road->loop || end.left() >= 1) arms[groupOf(cut.intersection)].push_back(end);
        }
      }
    }
    for (const auto& [group, ends] : arms) {
      if (ends.size() != 2 || ends[0].cut->contacts.empty()) continue;
      const End &a = ends[0], &b = ends[1];
      const RoadSettings &first = *a.road->settings, &second = *b.road->settings;
      if (!first.twoWay && !second.twoWay && a.side == b.side) continue;
      const auto isTight = [&] {
        const double across = std::abs(glm::dot(b.place() - a.place(), leftOf(a.outward())));
        return glm::dot(a.outward(), b.outward()) > std::cos(pi / 4) &&
               across < first.halfWidth() + second.halfWidth() + gapBetweenEdges;
      };
      const double reach = std::min({furthest, a.left() / 2, b.left() / 2});
      for (int step = 0; step * stride < reach && isTight(); ++step) {
        for (const End& end : ends) end.cut->least[end.side] = end.cut->wanted[end.side] += end.sign() * stride;
      }
    }
  }

  void addJunctions() {
    for (const auto& [group, cluster] : clusters()) {
      junctionOf_[group] = static_cast<int>(network_.junctions.size());
      Junction& junction = network_.junctions.emplace_back();
      junction.centre = cluster.box.centre();

      junction.compact = !cluster.linked && glm::length(flat(cluster.box.size())) < 8;
    }
    for (const auto& [group, claim] : claims_) {
      Junction& junction = network_.junctions[junctionOf_[groupOf(group)]];
      if (junction.settings.kind == JunctionKind::Roundabout) continue;
      junction.entity = claim.entity->id;
      junction.settings = *claim.entity->get<JunctionSettings>();
      if (junction.settings.kind == JunctionKind::Roundabout) junction.centre = claim.centre;
    }
  }

  void addStretches(int road) {
    const Road& whole = network_.roads[road];
    const std::vector<Cut>& cuts = cuts_[road];
    for (const Cut& cut : cuts) {
      const Vec2 span = whole.loop ? Vec2(cut.wanted[0], cut.wanted[1])
                                   : glm::clamp(Vec2(cut.wanted[0], cut.wanted[1]), 0.0, whole.centre.length());
      if (!cut.contacts.empty())
        network_.junctions[junctionOf_[groupOf(cut.intersection)]].inner.push_back({road, span.x, span.y});
      for (std::size_t i = 1; i < cut.contacts.size(); ++i) {
        const auto& [before, from] = cut.contacts[i - 1];
        const auto& [after, to] = cut.contacts[i];
        inner_.add(from, to, {road, before, after});
        if (whole.settings->twoWay || after - before < 3) inner_.add(to, from, {road, after, before});
      }
      // A small closed road may lie wholly within one junction.
      if (whole.loop && cuts.size() == 1 && !cut.contacts.empty() &&
          cut.least[0] + whole.centre.length() - cut.least[1] < shortestStretch) {
        const double after = cut.contacts[0].first + whole.centre.length();
        inner_.add(cut.contacts.back().second, cut.contacts[0].second, {road, cut.contacts.back().first, after});
        if (whole.settings->twoWay)
          inner_.add(cut.contacts[0].second, cut.contacts.back().second, {road, after, cut.contacts.back().first});
      }
    }
    if (!whole.loop || cuts.empty()) addStretch(road, nullptr, cuts.empty() ? nullptr : cuts.data(), 0);
    for (std::size_t i = 0; i < cuts.size(); ++i) {
      const bool last = i + 1 == cuts.size();
      addStretch(road, &cuts[i], last && !whole.loop ? nullptr : &cuts[(i + 1) % cuts.size()],
                 last && whole.loop ? whole.centre.length() : 0);
    }
  }

  void addStretch(int road, const Cut* before, const Cut* after, double lap) {
    const Road& whole = network_.roads[road];
    const Vec2 most(before ? before->least[1] : 0, after ? after->least[0] + lap : whole.centre.length());
    const Vec2 wanted(before ? before->wanted[1] : 0, after ? after->wanted[0] + lap : whole.centre.length());
    // Drop the stub of a road that overshoots another only slightly.
    const bool isStub = !before != !after;
    if (most.y - most.x < (before || after ? shortestStretch : 0) || (isStub && wanted.y - wanted.x < 1)) return;
    const double spare = most.y - most.x - shortestStretch;
    const double corners = (wanted.x - most.x) + (most.y - wanted.y);
    Vec2 span = glm::mix(most, wanted, corners > 0 ? std::clamp(spare / corners, 0.0, 1.0) : 0);

    const int index = static_cast<int>(network_.stretches.size());
    Stretch stretch{road};
    stretch.lanes = {whole.settings->lanes, whole.settings->backwardLanes()};
    stretch.loop = whole.loop && !before;
    for (int side = 0; side < 2 && !stretch.loop; ++side) {
      const Cut* cut = side == 0 ? before : after;
      if (cut) {
        stretch.junctions[side] = junctionOf_[groupOf(cut->intersection)];
      } else if (const std::optional<Vec3> place = turningPlaces_.claim(whole, side, span.y - span.x)) {
        stretch.junctions[side] = static_cast<int>(network_.junctions.size());
        Junction& turning = network_.junctions.emplace_back();
        turning.centre = *place;
        turning.turning = true;
        span[side] += (1 - 2 * side) * ringSetback(Junction::turningRadius);
      } else {
        continue;
      }
      std::vector<Arm>& arms = network_.junctions[stretch.junctions[side]].arms;
      if (cut && !cut->contacts.empty()) {
        const auto& [distance, intersection] = side == 0 ? cut->contacts.back() : cut->contacts[0];
        gates_[stretch.junctions[side]][static_cast<int>(arms.size())] = {intersection,
                                                                          {road, span[side] - side * lap, distance}};
      }
      for (Passage& piece : network_.junctions[stretch.junctions[side]].inner) {
        if (cut && piece.road == road && (side == 0 ? piece.to : piece.from) == cut->wanted[1 - side])
          (side == 0 ? piece.to : piece.from) = span[side] - side * lap;
      }
      arms.push_back({{{}, whole.id(), side == 0 ? RoadEnd::End : RoadEnd::Start}, index});
    }
    stretch.from = whole.wrapped(span.x);
    stretch.to = stretch.from + span.y - span.x;
    stretch.centre = whole.centre.part(stretch.from, stretch.to);
    if (stretch.centre.empty())
      stretch.centre = Path({whole.centre.at(stretch.from), whole.centre.at(stretch.from) + forward});
    network_.stretches.push_back(std::move(stretch));
  }

  RoadNetwork& network_;
  const Level& level_;
  std::vector<Intersection> intersections_;
  DisjointSets groups_;                 ///< Groups the intersections that form one junction.
  std::vector<std::vector<Cut>> cuts_;  ///< For each road.
  std::map<int, Claim> claims_;         ///< By group.
  std::map<int, int> junctionOf_;       ///< By group.
  InnerRoads inner_;
  TurningPlaces turningPlaces_{network_, *level_.terrain()};
  std::map<int, std::map<int, InnerRoads::Gate>> gates_;  ///< By junction and arm.
};

}  // namespace

void layOut(RoadNetwork& network, const Level& level) { Layout(network, level).run(); }

}  // namespace grouser
