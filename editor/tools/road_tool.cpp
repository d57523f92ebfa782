#include "editor/tools/road_tool.h"

#include "editor/document/road_commands.h"
#include "editor/tools/overlays.h"
#include "editor/tools/picking.h"
#include "simcore/level/roads/segment.h"

namespace grouser {

std::optional<WaypointRef> RoadTool::tip() const {
  if (!document_.level().holds(Target::Road, drawn_)) return {};
  const RoadSettings& road = *document_.level().entity(drawn_)->get<RoadSettings>();
  if (road.waypoints.empty() || road.isLoop()) return {};
  return WaypointRef{drawn_, (drawnEnd_ == RoadEnd::End ? road.waypoints.back() : road.waypoints.front()).id};
}

std::optional<Vec3> RoadTool::anchor() const {
  if (tip()) return positionOf(document_.level(), *tip());
  return first_ ? std::optional(first_->point) : std::nullopt;
}

bool RoadTool::exists(const RoadSpot& spot) const {
  if (spot.waypoint) return indexOf(document_.level(), {spot.road, spot.waypoint}).has_value();
  return !spot.road || document_.scene().findRoad(spot.road);
}

bool RoadTool::isPath() const {
  const Id road = press_ && press_->dragging ? press_->grabbed.road : drawn_;
  const Level& level = document_.level();
  return !(level.holds(Target::Road, road) ? *level.entity(road)->get<RoadSettings>() : pen.style).surface;
}

int RoadTool::turnUnder(const TurnHandles& turns, const Pointer& pointer) const {
  if (turns.all().empty() || anchor() || pointer.shift || pointer.control) return -1;
  return waypointUnder(document_, pointer) ? -1 : turns.under(pointer);
}

void RoadTool::press(const Pointer& pointer) {
  pointer_ = pointer;
  press_ = {pointer, spotUnder(document_, pointer, pen.grid, isPath())};
}

void RoadTool::move(const Pointer& pointer) {
  pointer_ = pointer;
  if (!press_) return;
  if (!press_->dragging && glm::distance(pointer.pixel, press_->start.pixel) > dragThresholdPixels) {
    // While drawing a road, treat a drag as a click with a slipped hand, unless it began on a waypoint.
    if (anchor() && !(press_->spot && press_->spot->waypoint)) return;
    startDrag();
  }
  if (press_->dragging && !press_->origins.empty()) drag(pointer);
}

void RoadTool::release() {
  if (!press_) return;
  const Press done = *std::exchange(press_, {});
  document_.endGesture();
  const TurnHandles turns(document_);
  if (const int turn = done.dragging ? -1 : turnUnder(turns, done.start); turn >= 0) return turns.click(turn);
  if (!done.dragging && done.spot && exists(*done.spot)) click(*done.spot, done.start);
  if (done.dragging && done.origins.empty()) chooseWithin(done.start, *pointer_);
}

void RoadTool::click(const RoadSpot& spot, const Pointer& pointer) {
  const WaypointRef ref{spot.road, spot.waypoint};
  if (pointer.shift && spot.waypoint) {
    stopDrawing();
    return choose(ref, true);
  }
  // Clicking the last waypoint again stops drawing, so a double click ends a road.
  if (anchor()) return pointer.pixelsTo(*anchor()) < grabPixels ? stopDrawing() : draw(spot);
  stopDrawing();
  if (!spot.road || pointer.control) {
    first_ = spot;
    return document_.select({});
  }
  if (spot.waypoint) {
    choose(ref, false);
    const std::optional<RoadEnd> end = endOf(document_.level(), ref);
    if (end && document_.chosenWaypoints().size() == 1) std::tie(drawn_, drawnEnd_) = std::pair(ref.road, *end);
  } else if (spot.inJunction) {
    document_.chooseJunction(spot.point);
  } else {
    EditBuilder edit(document_.level(), "Insert waypoint");
    const WaypointRef added = insertWaypoint(edit, spot.road, spot.point);
    document_.apply(edit.finish());
    document_.chooseWaypoints({added});
  }
}

void RoadTool::draw(const RoadSpot& spot) {
  const Level& level = document_.level();
  const std::optional<WaypointRef> from = tip();
  const WaypointRef onto{spot.road, spot.waypoint};
  const bool closes = from && spot.road == drawn_ && endOf(level, onto);
  EditBuilder edit(level, closes ? "Close loop" : from ? "Add waypoint" : "Draw road");
  if (closes) {
    joinRoads(edit, onto, *from);
    document_.apply(edit.finish());
    return stopDrawing();
  }
  // Where the new road meets another, insert a waypoint in the other too, so that the two are dragged together.
  const auto meet = [&](const RoadSpot& place) {
    if (place.road && !place.waypoint && exists(place)) insertWaypoint(edit, place.road, place.point);
  };
  if (!from) {
    if (first_->road != spot.road) meet(*first_);
    Entity road;
    road.name = freeName(level, "Road");
    road.edit<RoadSettings>() = pen.style;
    road.edit<RoadSettings>().waypoints = {{{}, {}, waypointPosition(level, {}, first_->point, first_->height)}};
    drawn_ = edit.put(std::move(road));
    drawnEnd_ = RoadEnd::End;
    first_.reset();
  }
  meet(spot);
  const Waypoint added{{}, edit.newId(), waypointPosition(level, drawn_, spot.point, spot.height)};
  edit.editEntity(drawn_, [&](Entity& road) {
    std::vector<Waypoint>& waypoints = road.edit<RoadSettings>().waypoints;
    waypoints.insert(drawnEnd_ == RoadEnd::End ? waypoints.end() : waypoints.begin(), added);
  });
  const bool arrives = endOf(level, onto).has_value();
  document_.apply(edit.finish());
  document_.chooseWaypoints({{drawn_, added.id}});
  if (arrives) stopDrawing();
}

void RoadTool::choose(WaypointRef ref, bool toggle) {
  std::vector<WaypointRef> chosen = toggle ? document_.chosenWaypoints() : std::vector<WaypointRef>();
  const bool removes = std::ranges::count(chosen, ref) > 0;
  for (const WaypointRef& other : waypointsAt(document_.level(), document_.scene().waypoints(), ref)) {
    std::erase(chosen, other);
    if (!removes) chosen.push_back(other);
  }
  document_.chooseWaypoints(chosen);
}

void RoadTool::startDrag() {
  const Level& level = document_.level();
  press_->dragging = true;
  stopDrawing();
  if (!press_->spot || !press_->spot->road || !exists(*press_->spot)) return;
  const RoadSpot& spot = *press_->spot;
  WaypointRef ref{spot.road, spot.waypoint};
  if (!spot.waypoint) {
    EditBuilder edit(level, "Insert waypoint");
    ref = insertWaypoint(edit, spot.road, spot.point);
    document_.extendGesture(edit.finish());
  }
  if (std::ranges::count(document_.chosenWaypoints(), ref) == 0) choose(ref, press_->start.shift);
  press_->grabbed = ref;
  for (const WaypointRef& chosen : document_.chosenWaypoints()) {
    // Coincident waypoints of other roads move too. Shift moves only the grabbed one, which detaches it.
    for (const WaypointRef& moved :
         press_->start.shift ? std::vector{ref} : waypointsAt(level, document_.scene().waypoints(), chosen)) {
      const Vec3 point = positionOf(level, moved);
      press_->origins[moved] = flat(point) + upward * (point.y - level.terrain()->groundAt(point).y);
    }
  }
}

void RoadTool::drag(const Pointer& pointer) {
  const Level& level = document_.level();
  const Vec3 origin = press_->origins[press_->grabbed];
  std::vector<WaypointRef> moving;
  moving.reserve(press_->origins.size());
  for (const auto& [ref, place] : press_->origins) moving.push_back(ref);
  Vec3 step(0);
  if (press_->start.control) {
    const double metresPerPixel =
        pointer.camera.pixelSize(pointer.screen) * glm::distance(pointer.camera.eye, press_->spot->point);
    const double notch = 0.25;
    step.y =
        std::round((origin.y + (press_->start.pixel.y - pointer.pixel.y) * metresPerPixel) / notch) * notch - origin.y;
  } else if (const std::optional<RoadSpot> spot = spotUnder(document_, pointer, pen.grid, isPath(), moving);
             spot && (spot->road || isPath())) {
    step = flat(spot->point) + upward * spot->height - origin;
  } else {
    // Keep the waypoint under the pointer, at its original height above the terrain.
    const Ray ray{pointer.ray().origin - upward * origin.y, pointer.ray().direction};
    const std::optional<double> distance = level.terrain()->intersect(ray);
    if (!distance) return;
    step = flat((pen.grid > 0 ? glm::round(ray.at(*distance) / pen.grid) * pen.grid : ray.at(*distance)) - origin);
  }
  EditBuilder edit(level, press_->start.control ? "Raise waypoints" : "Move waypoints");
  for (const auto& [ref, place] : press_->origins) moveWaypoint(edit, ref, place + step, place.y + step.y);
  document_.extendGesture(edit.finish());
}

void RoadTool::chooseWithin(const Pointer& from, const Pointer& to) {
  const Level& level = document_.level();
  std::vector<WaypointRef> chosen = from.shift ? document_.chosenWaypoints() : std::vector<WaypointRef>();
  for (const auto& [road, name] : level.candidates(Target::Road)) {
    const std::vector<Vec3> points = waypointsOf(level, road);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const std::optional<Vec2> seen = to.camera.project(points[i], to.screen);
      const WaypointRef ref{road, level.entity(road)->get<RoadSettings>()->waypoints[i].id};
      const bool within =
          seen && glm::clamp(*seen, glm::min(from.pixel, to.pixel), glm::max(from.pixel, to.pixel)) == *seen;
      if (within && std::ranges::count(chosen, ref) == 0) chosen.push_back(ref);
    }
  }
  document_.chooseWaypoints(chosen);
}

bool RoadTool::key(ToolKey key) {
  if (key == ToolKey::Delete) {
    if (document_.chosenWaypoints().empty()) return false;
    deleteChosen(document_);
    if (tip()) document_.chooseWaypoints({*tip()});
    return true;
  }
  if (anchor() || press_) {
    leave();
    return true;
  }
  if (key != ToolKey::Escape || document_.selection().empty()) return false;
  document_.select({});
  return true;
}

void RoadTool::stopDrawing() {
  first_.reset();
  drawn_ = {};
}

void RoadTool::leave() {
  stopDrawing();
  if (std::exchange(press_, {})) document_.cancelGesture();
}

Frame RoadTool::frame() const {
  Frame frame = Tool::frame();
  if (first_) addDot(frame.lines, first_->point, selectionColour, 12);
  const TurnHandles turns(document_);
  const int turn = pointer_ ? turnUnder(turns, *pointer_) : -1;
  const bool isDragging = press_ && press_->dragging;
  if (!anchor() && !isDragging) turns.draw(frame, turn);
  if (!pointer_ || (turn >= 0 && !isDragging)) return frame;
  if (isDragging) {
    const Vec2 a = press_->start.pixel;
    const Vec2 b = pointer_->pixel;
    const std::array corners{a, Vec2(a.x, b.y), b, Vec2(b.x, a.y)};
    const auto seenAt = [&](int i) {
      return pointer_->camera.rayThrough(corners[i % 4], pointer_->screen)
          .at(glm::distance(pointer_->camera.eye, pointer_->camera.target));
    };
    for (int i = 0; i < 4 && press_->origins.empty(); ++i)
      frame.lines.push_back({seenAt(i), seenAt(i + 1), Colour(), 1});
    return frame;
  }
  const std::optional<RoadSpot> spot = spotUnder(document_, *pointer_, pen.grid, isPath());
  if (spot)
    addDot(frame.lines, spot->point, spot->road ? linkColour : Colour(), spot->waypoint ? 16 : spot->road ? 10 : 5);
  if (spot && anchor()) frame.lines.push_back({*anchor(), spot->point, Colour(), 1.5F});
  return frame;
}

std::string RoadTool::hint() const {
  if (press_ && press_->dragging) return "Esc cancels.";
  if (anchor())
    return "Click to add a waypoint, on a road to meet it, or on the other end to close a loop. Enter or Esc ends the "
           "road.";
  if (const TurnHandles turns(document_); !turns.all().empty() && pointer_) {
    const int turn = turnUnder(turns, *pointer_);
    if (turn >= 0 || document_.chosenWaypoints().empty()) return turns.hint(turn);
  }
  return "Click the ground to start a road, or an end to extend it. Ctrl+click branches. Drag moves waypoints, and "
         "Ctrl+drag raises them.";
}

}  // namespace grouser
