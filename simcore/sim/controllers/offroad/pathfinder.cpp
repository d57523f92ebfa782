#include "simcore/sim/controllers/offroad/pathfinder.h"

#include <queue>

#include "simcore/sim/physics/queries.h"

namespace grouser {

namespace {

/// Tracks climb a slope of 60%, and tyres one of about 40%. These leave some grip for steering.
double steepestFor(const VehicleSpec& spec) { return spec.isTracked() ? 0.5 : 0.35; }

}  // namespace

double noseOf(const VehicleSpec& spec) {
  double nose = spec.bounds.high.z;
  for (const MountSpec& mount : spec.mounts) {
    if (!mount.hull.empty()) nose = std::max(nose, mount.pivot.z + mount.length);
  }
  return nose;
}

Pathfinder::Pathfinder(const PhysicsWorld& physics, const Body& vehicle, std::function<bool(const Body&)> isObstacle)
    : physics_(physics), vehicle_(vehicle), isObstacle_(std::move(isObstacle)), start_(vehicle.pose().position) {
  const Vec3 size = vehicle.gear()->spec().bounds.size();
  halfWidth_ = 0.65 * size.x;
  halfLength_ = std::max({0.6 * size.z, 1.5 * halfWidth_, noseOf(vehicle.gear()->spec())});
  side_ = std::clamp(0.5 * size.x, 0.2, 3.0);
}

bool Pathfinder::isNearCliff(const Vec3& place, double distance) const {
  const VehicleSpec& spec = vehicle_.gear()->spec();
  return std::ranges::any_of(std::array{Vec3(1, 0, 1), Vec3(1, 0, -1), Vec3(-1, 0, 1), Vec3(-1, 0, -1)},
                             [&](const Vec3& way) {
                               const double rise = physics_.ground().land.groundAt(place + way * distance).y - place.y;
                               return std::abs(rise) > steepestFor(spec) * distance * glm::length(way) + spec.belly;
                             });
}

Pathfinder::Room Pathfinder::roomAt(const Vec3& place) const {
  const VehicleSpec& spec = vehicle_.gear()->spec();
  const Land& land = physics_.ground().land;
  const Vec3 normal = land.normalAt(place, side_);
  if (!land.terrain->covers(place) || glm::length(flat(normal)) > steepestFor(spec) * normal.y ||
      isNearCliff(place, halfWidth_))
    return Room::None;
  const Transform frame{place, standingOn(normal, 0)};
  const double low = std::max(spec.belly, 0.05), high = std::max(vehicle_.localBounds().size().y, 2 * low);
  const Box wide{{-halfLength_, low, -halfLength_}, {halfLength_, high, halfLength_}};
  const Box narrow{{-halfWidth_, low, -halfWidth_}, {halfWidth_, high, halfWidth_}};
  Room room = isNearCliff(place, halfLength_) ? Room::Tight : Room::Open;
  const auto probe = [&](const Body& body) {
    if (room == Room::None || &body == &vehicle_ || !isObstacle_(body)) return;
    // A character's capsule has no faces.
    if (body.setup().isWalker && body.bounds().touches(narrow.transformed(frame.matrix()))) room = Room::None;
    visitSurfaceWithin(body, frame, wide, [&](const Vec3&) { room = std::max(room, Room::Tight); });
    if (room == Room::Tight) visitSurfaceWithin(body, frame, narrow, [&](const Vec3&) { room = Room::None; });
  };
  physics_.visitBodies(wide.transformed(frame.matrix()), std::cref(probe));
  return room;
}

Pathfinder::Cell& Pathfinder::cellAt(const Vec3& near) {
  const Vec3 index = glm::round(flat(near - start_) / side_);
  const auto key = static_cast<std::int64_t>(index.x) * (std::int64_t{1} << 32) + static_cast<std::int64_t>(index.z);
  const auto [entry, isNew] = cells_.try_emplace(key);
  Cell& cell = entry->second;
  if (!isNew) return cell;
  cell.place = physics_.ground().land.groundAt(flat(start_) + index * side_ + upward * near.y);
  cell.room = roomAt(cell.place);
  // The vehicle may stand closer to a wall than the margin allows, and must be able to leave.
  if (cell.room == Room::None && index == Vec3(0)) cell.room = Room::Tight;
  return cell;
}

Pathfinder::Room Pathfinder::worstAlong(const Vec3& from, const Vec3& to) {
  const double steps = std::ceil(glm::length(flat(to - from)) / (0.7 * side_));
  Room worst = Room::Open;
  double height = from.y;
  for (int i = 1; i <= steps && worst != Room::None; ++i) {
    const Cell& cell = cellAt(flat(glm::mix(from, to, i / steps)) + upward * height);
    height = cell.place.y;
    worst = std::max(worst, cell.room);
  }
  return worst;
}

double Pathfinder::reachOf(const Vec3& goal) {
  constexpr double largestSolid = 40;  // A larger mesh is a whole town, whose bounds say nothing.
  const Vec3 place = physics_.ground().land.groundAt(goal);
  double reach = roomAt(place) == Room::None ? 2 * halfLength_ : 0;
  physics_.visitBodies(Box{place, place + upward}, [&](const Body& body) {
    const double across = glm::length(flat(body.localBounds().size()));
    const Vec3 own = (place - body.centreOfMass()) * body.axes();
    const bool holdsGoal = flat(glm::clamp(own, body.localBounds().low, body.localBounds().high)) == flat(own);
    if (&body != &vehicle_ && isObstacle_(body) && holdsGoal && across < largestSolid)
      reach = std::max(reach, across / 2 + 2 * halfLength_);
  });
  return reach;
}

std::vector<Vec3> Pathfinder::findPath(const Vec3& goal) {
  constexpr std::size_t mostCells = 30'000;
  constexpr double tightCost = 3;
  constexpr double greed = 1.4;  // A weighted estimate gives up a little length for a much smaller search.
  constexpr double furthestLine = 2000;
  const double reach = std::max(reachOf(goal), side_);
  const auto distanceLeft = [&](const Vec3& place) { return glm::length(flat(goal - place)); };
  if (distanceLeft(start_) < furthestLine && worstAlong(start_, goal) == Room::Open) return {start_, goal};

  // The serial number settles ties, so that the result does not depend on addresses.
  using Entry = std::tuple<double, std::size_t, Cell*>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  std::size_t serial = 0;
  Cell* nearest = &cellAt(start_);
  nearest->cost = 0;
  open.emplace(0, serial++, nearest);
  for (std::size_t closed = 0; !open.empty() && closed < mostCells && distanceLeft(nearest->place) > reach;) {
    Cell& cell = *std::get<Cell*>(open.top());
    open.pop();
    if (std::exchange(cell.isClosed, true)) continue;
    ++closed;
    if (distanceLeft(cell.place) < distanceLeft(nearest->place)) nearest = &cell;
    for (int i = 0; i < 9; ++i) {
      const glm::ivec3 offset(i % 3 - 1, 0, i / 3 - 1);
      const Vec3 step = Vec3(offset) * side_;
      Cell& next = cellAt(cell.place + step);
      const double cost = cell.cost + glm::length(step) * (next.room == Room::Tight ? tightCost : 1);
      if (next.room == Room::None || next.isClosed || cost >= next.cost) continue;
      next.cost = cost;
      next.before = &cell;
      open.emplace(cost + greed * distanceLeft(next.place), serial++, &next);
    }
  }
  std::vector<Vec3> places;
  for (const Cell* cell = nearest; cell; cell = cell->before) places.push_back(cell->place);
  std::ranges::reverse(places);
  if (distanceLeft(places.back()) <= side_) {
    places.push_back(goal);
  } else if (distanceLeft(places.back()) > reach) {
    // The last cell has room for the vehicle's width, but its nose would be in what blocks the way.
    const Vec3 last = places.back();
    while (places.size() > 1 && glm::distance(places.back(), last) < halfLength_) places.pop_back();
  }
  return straightened(places);
}

/// String pulling: each corner leads to the furthest cell that it can reach over open ground.
std::vector<Vec3> Pathfinder::straightened(const std::vector<Vec3>& cells) {
  constexpr std::size_t longestPull = 60;  // In cells, so that the cost does not grow as the square of the length.
  std::vector<Vec3> corners{cells[0]};
  for (std::size_t from = 0; from + 1 < cells.size();) {
    std::size_t to = from + 1;
    while (to + 1 < cells.size() && to < from + longestPull && worstAlong(cells[from], cells[to + 1]) == Room::Open)
      ++to;
    corners.push_back(cells[from = to]);
  }
  return corners;
}

}  // namespace grouser
