#include "editor/tools/turn_handles.h"

#include "editor/document/junction_edits.h"
#include "editor/tools/overlays.h"
#include "simcore/level/roads/intersections.h"
#include "simcore/level/roads/junction_rules.h"

namespace grouser {
namespace {

constexpr Colour allowedColour = rgb(0x59e07b);
constexpr Colour bannedColour = rgb(0xff6257);
constexpr Colour unusedColour = rgb(0x9aa3ad);
/// The room between handles, in metres, at which they can be told apart in a view of the whole junction.
constexpr double handleSpacing = 3;

/// The line that a banned turn would take.
Path pathOfBannedTurn(const RoadNetwork& network, const Junction& junction, int from, int to) {
  const Arm& a = junction.arms[from];
  const Arm& b = junction.arms[to];
  const bool crosses = from == to || signOf(network.side) * turnAngle(junction, from, to) < -pi / 4;
  const auto laneOf = [&](int way) -> const Path& {
    return network.lanes[network.ways[way].firstLane + (crosses ? network.ways[way].lanes - 1 : 0)].path;
  };
  const DirectedPoint start{laneOf(a.in).points().back(), -a.outward()};
  const DirectedPoint end{laneOf(b.out).points().front(), b.outward()};
  std::vector<Vec3> points;
  if (junction.isRound()) {
    appendRingRoute(points, junction.ring(network.side), start, a.mouth.centre, end, b.mouth.centre);
  } else {
    appendTurn(points, start, end, junctionLead);
  }
  for (Vec3& point : points) point = junction.onPlane(point);
  const Path path(points);
  return path.empty() ? Path({start.point, start.point + start.direction}) : path;
}

double pixelsToPath(const Pointer& pointer, const Path& path) {
  double least = infinity;
  std::optional<Vec3> before;
  const Vec3 pixel(pointer.pixel, 0);
  for (const Vec3& point : path.points()) {
    const std::optional<Vec2> seen = pointer.camera.project(point, pointer.screen);
    const std::optional<Vec3> now = seen ? std::optional(Vec3(*seen, 0)) : std::nullopt;
    if (before && now)
      least = std::min(least, glm::distance(pixel, glm::mix(*before, *now, nearestFraction(*before, *now, pixel))));
    before = now;
  }
  return least;
}

/// Whether the pointer is over the short label that is drawn above a point.
bool isOverLabel(const Pointer& pointer, const Vec3& point) {
  constexpr Vec2 halfSize(24, 9);
  constexpr Vec2 above(0, -16);
  const std::optional<Vec2> seen = pointer.camera.project(point, pointer.screen);
  return seen && glm::all(glm::lessThan(glm::abs(*seen + above - pointer.pixel), halfSize));
}

}  // namespace

TurnHandles::TurnHandles(Document& document) : document_(document) {
  const Junction* junction = document.chosenJunction();
  if (!junction || !junction->isCrossing()) return;
  const RoadNetwork& network = document.scene().networkAt(junction->centre);
  for (int from = 0; from < std::ssize(junction->arms); ++from) {
    if (junction->arms[from].in < 0) continue;
    for (int to = 0; to < std::ssize(junction->arms); ++to) {
      if (usualWeight(network, *junction, from, to)) addTurn(network, *junction, from, to);
    }
    addLanes(network, *junction, from);
    addExtraLanes(network, *junction, from);
  }
}

void TurnHandles::addTurn(const RoadNetwork& network, const Junction& junction, int from, int to) {
  TurnHandle handle{TurnHandle::WholeTurn, from, to};
  for (const int connector : connectorsOf(network, junction, from, to))
    handle.paths.push_back(network.lanes[connector].path);
  handle.isOn = turnWeight(network, junction, from, to).value_or(0) > 0;
  if (handle.paths.empty()) handle.paths.push_back(pathOfBannedTurn(network, junction, from, to));
  // The dot takes the first place that is clear of the others, and of the centre, where the junction is clicked.
  const Path& path = handle.paths.front();
  double most = -1;
  for (const double share : {0.35, 0.45, 0.25, 0.55, 0.65, 0.75, 0.85}) {
    const Vec3 point = path.at(share * path.length());
    double room = std::min(handleSpacing, levelDistance(point, junction.centre));
    for (const TurnHandle& other : handles_) room = std::min(room, levelDistance(point, other.point));
    if (room <= most) continue;
    most = room;
    handle.point = point;
    handle.direction = path.directionAt(share * path.length());
  }
  handles_.push_back(std::move(handle));
}

/// A table on the approach, with a column for each lane and a row for each turn.
void TurnHandles::addLanes(const RoadNetwork& network, const Junction& junction, int from) {
  const Way& way = network.ways[junction.arms[from].in];
  int row = 0;
  for (int to = 0; way.lanes > 1 && to < std::ssize(junction.arms); ++to) {
    const std::vector<int> lanes = lanesOfTurn(network, junction, from, to);
    if (lanes.empty()) continue;
    const double setback = ++row * handleSpacing;
    for (int lane = 1; lane <= way.lanes; ++lane) {
      const Path& path = network.lanes[way.firstLane + lane - 1].path;
      handles_.push_back({TurnHandle::LaneOfTurn,
                          from,
                          to,
                          lane,
                          {},
                          std::ranges::count(lanes, lane) > 0,
                          path.at(path.length() - setback),
                          junction.arms[to].outward()});
    }
  }
}

void TurnHandles::addExtraLanes(const RoadNetwork& network, const Junction& junction, int arm) {
  constexpr double setback = 14;
  const Way& way = network.ways[junction.arms[arm].in];
  for (const Side side : bothSides) {
    if (!offersTurnLane(network, junction, arm, side)) continue;
    const Lane& lane = network.lanes[way.firstLane + (side == network.side ? 0 : way.lanes - 1)];
    const double distance = std::max(lane.path.length() - setback, 0.0);
    const Vec3 point = lane.path.at(distance) + leftOf(lane.path.directionAt(distance)) * (signOf(side) * lane.width);
    handles_.push_back({TurnHandle::ExtraLane, arm, arm, 0, side, turnLaneOf(junction, arm, side) != nullptr, point});
  }
}

int TurnHandles::under(const Pointer& pointer) const {
  constexpr double linePixels = 4;
  // From so far off that the handles run together, a click could not tell them apart.
  const auto isDistinct = [&](const TurnHandle& handle) {
    return handleSpacing >
           linePixels * 2 * pointer.camera.pixelSize(pointer.screen) * glm::distance(pointer.camera.eye, handle.point);
  };
  int nearest = -1;
  double least = infinity;
  for (int index = 0; index < std::ssize(handles_); ++index) {
    const TurnHandle& handle = handles_[index];
    if (!isDistinct(handle)) continue;
    double cost = pointer.pixelsTo(handle.point);
    if (cost > grabPixels) cost = infinity;
    if (handle.kind == TurnHandle::ExtraLane && isOverLabel(pointer, handle.point)) cost = std::min(cost, grabPixels);
    for (const Path& path : handle.paths) {
      // Any dot within reach comes before any line.
      if (const double pixels = pixelsToPath(pointer, path); pixels < linePixels)
        cost = std::min(cost, grabPixels + pixels);
    }
    if (cost < least) std::tie(least, nearest) = std::pair(cost, index);
  }
  return nearest;
}

void TurnHandles::click(int index) const {
  const TurnHandle& handle = handles_.at(index);
  switch (handle.kind) {
    case TurnHandle::WholeTurn:
      return changeChosenJunction(document_, handle.isOn ? "Ban turn" : "Allow turn",
                                  [&](JunctionEditor& editor) { editor.toggleTurn(handle.from, handle.to); });
    case TurnHandle::LaneOfTurn:
      return changeChosenJunction(document_, "Change a turn's lanes", [&](JunctionEditor& editor) {
        editor.toggleLane(handle.from, handle.to, handle.lane);
      });
    case TurnHandle::ExtraLane:
      return changeChosenJunction(document_, handle.isOn ? "Remove turn lane" : "Add turn lane",
                                  [&](JunctionEditor& editor) { editor.toggleTurnLane(handle.from, handle.side); });
  }
}

std::string TurnHandles::hint(int index) const {
  if (index < 0 || index >= std::ssize(handles_))
    return "Click an arrow in the junction to ban or allow a turn, one on a lane to choose the turn's lanes, or + to "
           "add a turn lane.";
  const TurnHandle& handle = handles_[index];
  if (handle.kind == TurnHandle::ExtraLane)
    return std::string("Click to ") + (handle.isOn ? "remove the " : "add a ") + choiceName(handle.side) +
           "-turn lane on " + armLetter(handle.from) + ".";
  return std::string("Click to ") + (handle.isOn ? "ban" : "allow") + " the turn from " + armLetter(handle.from) +
         " to " + armLetter(handle.to) +
         (handle.kind == TurnHandle::LaneOfTurn ? " in lane " + std::to_string(handle.lane) + "." : ".");
}

void TurnHandles::draw(Frame& frame, int hovered) const {
  constexpr double headSize = 1.1;
  const auto drawOne = [&](const TurnHandle& handle, bool isHovered) {
    const Colour colour = isHovered                              ? Colour()
                          : handle.kind == TurnHandle::ExtraLane ? roadColour
                          : handle.isOn                          ? allowedColour
                          : handle.kind == TurnHandle::WholeTurn ? bannedColour
                                                                 : unusedColour;
    for (const Path& path : handle.paths) {
      addPath(frame.lines, path, colour, isHovered ? 3.5F : 1.5F);
      addChevron(frame.lines, path.points().back(), path.directionAt(path.length()), headSize, colour);
    }
    addDot(frame.lines, handle.point, colour, isHovered ? 13 : 9);
    if (handle.kind == TurnHandle::ExtraLane) {
      frame.labels.push_back({handle.point, (handle.isOn ? "− " : "+ ") + choiceName(handle.side), colour});
      return;
    }
    const Vec3 tip = handle.point + handle.direction * (1.3 * headSize);
    frame.lines.push_back({handle.point, tip, colour});
    addChevron(frame.lines, tip, handle.direction, 0.7 * headSize, colour);
  };
  for (int index = 0; index < std::ssize(handles_); ++index) {
    if (index != hovered) drawOne(handles_[index], false);
  }
  if (hovered >= 0 && hovered < std::ssize(handles_)) drawOne(handles_[hovered], true);
}

}  // namespace grouser
