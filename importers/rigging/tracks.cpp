#include "importers/rigging/tracks.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "simcore/level/geometry/pieces.h"

namespace grouser {

namespace {

class TrackFinder {
 public:
  TrackFinder(Survey& survey, Side side) : survey_(survey), side_(side), radius_(survey.radius) {
    for (const WheelStation& station : survey.stations) {
      if (station.side() != side) continue;
      top_ = std::max(top_, station.disc.hub.y + station.disc.radius);
      if (station.disc.roundness > 0) discs_.insert(station.islands.begin(), station.islands.end());
      if (!station.road) continue;
      for (const double sign : {-0.5, 0.5}) row_.add(station.disc.hub + leftward * (sign * station.disc.width));
    }
    findBottomRun();
  }

  bool found() const { return static_cast<double>(covered_.count()) >= 0.8 * bins; }

  /// Adds a cut for each island under the wheels that is more than this side's track.
  void cutFused(Rig& rig) const {
    for (const int index : seeds_) {
      const MeshIsland& island = survey_.islands[index];
      if (isOneSided(island)) continue;
      Box belt = run_;
      const double slack = 0.02 * run_.size().x;
      for (const Vec3& point : island.points) {
        const bool atEdge = std::abs(point.x - (side_ == Side::Left ? run_.high.x : run_.low.x)) < slack;
        if (atEdge && point.y < std::max(top_ + radius_, 0.22 * row_.size().z)) belt.add(point);
      }
      RigPiece cut = pieceAround(rig, "track", survey_.pathOf(index),
                                 belt.grown(slack).transformed(glm::inverse(survey_.fromModel)), 0);
      cut.cut = true;
      rig.pieces.push_back(std::move(cut));
    }
  }

  void claim() {
    std::vector<int> near = survey_.withRole(Role::Hull);
    const Box room{Vec3(run_.low.x, -infinity, -infinity) - 0.15 * run_.size().x,
                   Vec3(run_.high.x, top_ + 2.5 * radius_, infinity) + 0.15 * run_.size().x};
    std::erase_if(near,
                  [&](int island) { return discs_.contains(island) || !room.holds(survey_.islands[island].box); });
    // A belt bends only about X, so all its links span the same range of X. Collect one example of each kind of link.
    std::vector<const MeshIsland*> kinds;
    const auto isLike = [&](const MeshIsland& a, const MeshIsland& b) {
      const double slack = 0.02 * run_.size().x;
      return std::abs(a.box.low.x - b.box.low.x) < slack && std::abs(a.box.high.x - b.box.high.x) < slack &&
             (isNear(a.area, b.area, 0.1) || (a.node == b.node && a.box.size().x > 0.9 * run_.size().x &&
                                              !isWheelPart(b) && b.box.high.y < top_ + 0.7 * radius_));
    };
    for (const int index : near) {
      const MeshIsland& island = survey_.islands[index];
      const auto isKnown = [&](const MeshIsland* kind) { return isLike(*kind, island); };
      const bool onRun = island.box.low.y < 0.1 * radius_ && island.box.high.y < 0.8 * radius_ && !isWheelPart(island);
      if ((seeds_.contains(index) || onRun) && std::ranges::none_of(kinds, isKnown)) kinds.push_back(&island);
    }
    for (const int index : seeds_) {
      if (isOneSided(survey_.islands[index])) take(index);
    }
    for (const int index : near) {
      if (std::ranges::any_of(kinds, [&](const MeshIsland* kind) { return isLike(*kind, survey_.islands[index]); }))
        take(index);
    }
    claimRestOfNodes(near);
  }

 private:
  static constexpr std::size_t bins = 40;

  bool isOneSided(const MeshIsland& island) const {
    return island.box.low.x * island.box.high.x > 0 && island.box.size().x < 2 * std::max(run_.size().x, row_.size().x);
  }

  bool isWheelPart(const MeshIsland& island) const {
    return std::ranges::any_of(survey_.stations, [&](const WheelStation& station) {
      const auto isInside = [&](const Vec3& point) { return station.reach(point) < 1.02 * station.disc.radius; };
      return station.side() == side_ && station.disc.roundness > 0 && std::ranges::all_of(island.points, isInside);
    });
  }

  void take(int island) {
    survey_.roles[island] = {Role::Track, indexOf(side_)};
    survey_.gear.add(survey_.islands[island].box);
  }

  /// Finds the track's bottom run: the triangles at ground level under the road wheels. Records in covered_ how much of
  /// the row's length they cover.
  void findBottomRun() {
    for (const int index : survey_.withRole(Role::Hull)) {
      const MeshIsland& island = survey_.islands[index];
      const bool isGround = island.box.high.y < 0.15 * radius_ && island.box.size().x > 0.8 * survey_.gear.size().x;
      const bool isCrate = island.points.size() == 8 && island.box.low.x * island.box.high.x < 0;
      const bool isDisc = discs_.contains(index) && island.box.size().z < 0.7 * row_.size().z;
      if (island.box.low.y > 0.12 * radius_ || isGround || isCrate || isDisc || isWheelPart(island)) continue;
      for (const Corners& corners : island.triangles) {
        Box box;
        for (const std::uint32_t corner : corners) box.add(island.points[corner]);
        const bool under =
            box.high.x > row_.low.x && box.low.x < row_.high.x && box.high.z > row_.low.z && box.low.z < row_.high.z;
        if (!under || box.high.y > 0.2 * radius_ || box.low.y > 0.12 * radius_ || box.low.x * box.high.x < 0) continue;
        seeds_.insert(index);
        run_.add(box);
        for (std::size_t bin = binAt(box.low.z); bin <= binAt(box.high.z); ++bin) covered_.set(bin);
      }
    }
  }

  std::size_t binAt(double z) const {
    return static_cast<std::size_t>(std::clamp((z - row_.low.z) / row_.size().z * bins, 0.0, bins - 1.0));
  }

  /// If most of a node's area is track, claims its other islands in `near` as track too, except for wheel parts.
  void claimRestOfNodes(const std::vector<int>& near) {
    std::map<int, Vec2> areas;  // For each node: (area of track, total area) on this side.
    for (int i = 0; i < std::ssize(survey_.islands); ++i) {
      const MeshIsland& island = survey_.islands[i];
      const bool isTrack = survey_.roles[i].role == Role::Track;
      if (island.box.centre().x * signOf(side_) > -0.1 * radius_)
        areas.try_emplace(island.node, 0).first->second += Vec2(isTrack, 1) * island.area;
    }
    for (const int index : near) {
      const MeshIsland& island = survey_.islands[index];
      if (areas[island.node].x > 0.65 * areas[island.node].y && !isWheelPart(island)) take(index);
    }
  }

  Survey& survey_;
  Side side_;
  double radius_;
  double top_ = 0;  ///< The height of the top of the highest wheel.
  Box row_;         ///< The bounds of the road wheels' axles.
  Box run_;
  std::set<int> discs_;
  std::set<int> seeds_;
  std::bitset<bins> covered_;
};

/// The left track's islands in the middle half of its bottom run.
std::vector<int> bottomRunOf(const Survey& survey) {
  std::vector<int> run = survey.withRole(Role::Track);
  std::erase_if(run, [&](int island) {
    const Box& box = survey.islands[island].box;
    return box.low.x < 0 || box.high.y > survey.radius || std::abs(box.centre().z) > 0.25 * survey.gear.size().z;
  });
  return run;
}

}  // namespace

bool findTracks(Survey& survey) {
  std::array finders{TrackFinder(survey, Side::Left), TrackFinder(survey, Side::Right)};
  if (!finders[0].found() || !finders[1].found()) return false;
  for (TrackFinder& finder : finders) finder.claim();
  return true;
}

void cutFusedTracks(Survey& survey, Rig& rig) {
  for (const Side side : bothSides) {
    if (const TrackFinder finder(survey, side); finder.found()) finder.cutFused(rig);
  }
}

std::optional<ModelledLink> findLink(const Survey& survey) {
  const std::vector<int> run = bottomRunOf(survey);
  if (run.size() < 4) return {};
  const MeshIsland& largest =
      survey.islands[*std::ranges::max_element(run, {}, [&](int island) { return survey.islands[island].area; })];
  std::vector<double> places;
  for (const int index : run) {
    const MeshIsland& island = survey.islands[index];
    if (isNear(island.area, largest.area, 0.05) &&
        std::abs(island.box.centre().x - largest.box.centre().x) < 0.02 * largest.box.size().x)
      places.push_back(island.box.centre().z);
  }
  if (places.size() < 4) return {};
  std::sort(places.begin(), places.end());
  ModelledLink link{{}, (places.back() - places[0]) / static_cast<double>(places.size() - 1)};
  const double start = places[places.size() / 2] - 0.47 * link.pitch;
  for (const int index : run) {
    const double along = survey.islands[index].box.centre().z - start;
    if (along >= 0 && along < link.pitch) link.islands.push_back(index);
  }
  // Cleats on a continuous band are not links: copies of one cleat would have nothing to join them.
  const auto isBand = [&](int island) { return survey.islands[island].box.size().z > 4 * link.pitch; };
  const bool oneNode = std::ranges::all_of(
      link.islands, [&](int island) { return survey.islands[island].node == survey.islands[link.islands[0]].node; });
  if (!oneNode || std::ranges::any_of(survey.withRole(Role::Track), isBand)) return {};
  return link;
}

bool hasCleats(const Survey& survey) {
  std::set<long> places;
  double deepest = 0;
  for (const int index : survey.withRole(Role::Track)) {
    const MeshIsland& island = survey.islands[index];
    for (const Corners& corners : island.triangles) {
      const Vec3& a = island.points[corners[0]];
      const Vec3 normal = unitOr(glm::cross(island.points[corners[1]] - a, island.points[corners[2]] - a), upward);
      if (std::abs(normal.z) < 0.5 || a.y > 0.3 * survey.radius || std::abs(a.z) > 0.25 * survey.gear.size().z)
        continue;
      places.insert(std::lround(a.z / (0.2 * survey.radius)));
      deepest = std::max(deepest, std::abs(a.y - island.points[corners[1]].y));
    }
  }
  return places.size() >= 6 && deepest > 0.02 * survey.radius;
}

}  // namespace grouser
