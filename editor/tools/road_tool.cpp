#include "editor/tools/road_tool.h"

#include "editor/tools/picking.h"
#include "editor/tools/road_guides.h"
#include "simcore/roads/segment.h"

namespace grouser {

Id RoadTool::roadAt(const Pointer& pointer, bool start) const {
  Id nearest;
  double least = grabPixels;
  for (const auto& [id, name] : document_.level().candidates(Target::Road)) {
    const std::vector<Vec3> points = waypointsOf(document_.level(), id);
    const double pixels = points.empty() ? infinity : pointer.pixelsTo(start ? points.front() : points.back());
    if (pixels >= least) continue;
    least = pixels;
    nearest = id;
  }
  return nearest;
}

std::optional<Vec3> RoadTool::anchor() const {
  const std::vector<Vec3> points = waypointsOf(document_.level(), from_);
  return points.empty() ? first_ : points.back();
}

void RoadTool::press(const Pointer& pointer) {
  pointer_ = pointer;
  const std::optional<Vec3> at = anchor();
  if (!at) leave();
  if (const Id target = roadAt(pointer, true); at && target) return linkTo(target);
  // So a double click ends a segment.
  if (at && pointer.pixelsTo(*at) < grabPixels) return leave();
  if (const Id road = roadAt(pointer, false); !at && road) {
    from_ = road;
    extending_ = pointer.shift;
    return document_.select({road});
  }
  const std::optional<Vec3> ground = pickGround(document_.level(), pointer.ray());
  if (ground && at) {
    addWaypoint(*ground);
  } else if (ground) {
    first_ = ground;
  }
}

void RoadTool::addWaypoint(const Vec3& point) {
  const Level& level = document_.level();
  EditBuilder edit(level, extending_ ? "Add waypoint" : "Draw road");
  if (extending_) {
    edit.editEntity(from_, [&](Entity& road) {
      road.edit<RoadSettings>().waypoints.push_back({{}, {}, rounded(level.world(from_).unapply(point))});
    });
    return document_.apply(edit.finish());
  }
  Entity road;
  road.name = freeName(level, "Road");
  RoadSettings& settings = road.edit<RoadSettings>();
  Vec3 start = *anchor();
  if (const Path before = centreLine(level, from_); !before.empty()) {
    // It starts a little way on, which leaves room for a car to turn in.
    const double room = std::min(5.0, glm::distance(point, start) / 4);
    start += before.directionAt(before.length()) * room;
    start = level.terrain()->groundAt(start + unitOr(flat(point - start), Vec3(0)) * room);
    settings.width = level.entity(from_)->get<RoadSettings>()->width;
    settings.speedLimit = level.entity(from_)->get<RoadSettings>()->speedLimit;
  }
  settings.waypoints = {{{}, {}, rounded(start)}, {{}, {}, rounded(point)}};
  const Id id = edit.put(std::move(road));
  edit.editEntity(from_, [&](Entity& before) { before.edit<RoadSettings>().next.push_back({{}, id}); });
  document_.apply(edit.finish());
  document_.select({id});
  first_.reset();
  from_ = id;
  extending_ = true;
}

void RoadTool::linkTo(Id target) {
  if (first_) {
    const Vec3 start = waypointsOf(document_.level(), target).front();
    addWaypoint(document_.level().terrain()->groundAt(
        glm::mix(start, *first_, std::min(0.3, 8 / glm::distance(start, *first_)))));
  }
  const bool linked = document_.level().entity(from_)->get<RoadSettings>()->leadsTo(target);
  EditBuilder edit(document_.level(), linked && !extending_ ? "Unlink roads" : "Link roads");
  edit.editEntity(from_, [&](Entity& road) {
    std::vector<RoadLink>& next = road.edit<RoadSettings>().next;
    if (!linked) next.push_back({{}, target});
    if (linked && !extending_) std::erase_if(next, [&](const RoadLink& link) { return link.road == target; });
  });
  document_.apply(edit.finish());
  leave();
}

bool RoadTool::key(ToolKey key) {
  if (key == ToolKey::Delete || !anchor()) return false;
  leave();
  return true;
}

void RoadTool::leave() {
  first_.reset();
  from_ = {};
  extending_ = false;
}

Frame RoadTool::frame() const {
  const Level& level = document_.level();
  Frame frame = document_.scene().frame(level);
  for (const auto& [id, name] : level.candidates(Target::Road)) {
    addRoadGuides(frame.lines, level, id, std::ranges::count(document_.selection(), id) ? selectionColour : roadColour);
  }
  if (first_) addDot(frame.lines, *first_, roadStartColour, 12);
  if (!pointer_) return frame;
  const std::optional<Vec3> at = anchor();
  std::optional<Vec3> next = pickGround(level, pointer_->ray());
  if (const Id snapped = roadAt(*pointer_, at.has_value())) {
    next = at ? waypointsOf(level, snapped).front() : waypointsOf(level, snapped).back();
    addDot(frame.lines, *next, linkColour, 17);
  }
  if (at && next) frame.lines.push_back({*at, *next, Colour(), 1.5F});
  return frame;
}

std::string RoadTool::hint() const {
  if (!anchor())
    return "Click the ground to start a road, or a red end to go on from it. Shift+click an end to lengthen its road.";
  if (first_ || extending_)
    return "Click to add a waypoint. Click a green start to link to it. Enter or Esc ends the segment.";
  return "Click a green start to link or unlink it, or the ground to draw a next segment. Esc cancels.";
}

}  // namespace grouser
