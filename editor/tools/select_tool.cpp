#include "editor/tools/select_tool.h"

#include "editor/tools/picking.h"
#include "editor/tools/road_guides.h"
#include "simcore/roads/segment.h"

namespace grouser {

bool SelectTool::grabWaypoint(const Pointer& pointer) {
  if (document_.selection().size() != 1) return false;
  const Id road = document_.selection()[0];
  const std::vector<Vec3> points = waypointsOf(document_.level(), road);
  const auto nearest = std::ranges::min_element(points, {}, [&](const Vec3& point) { return pointer.pixelsTo(point); });
  if (nearest == points.end() || pointer.pixelsTo(*nearest) > grabPixels) return false;
  waypoint_ = document_.level().entity(road)->get<RoadSettings>()->waypoints[nearest - points.begin()].id;
  drag_ = {pointer, *nearest};
  return true;
}

std::optional<std::size_t> SelectTool::chosenWaypoint() const {
  const std::vector<Id>& selection = document_.selection();
  if (selection.size() != 1 || !document_.level().holds(Target::Road, selection[0])) return {};
  const std::vector<Waypoint>& waypoints = document_.level().entity(selection[0])->get<RoadSettings>()->waypoints;
  const auto found = std::ranges::find(waypoints, waypoint_, &Waypoint::id);
  if (found == waypoints.end()) return {};
  return found - waypoints.begin();
}

void SelectTool::press(const Pointer& pointer) {
  waypoint_ = {};
  if (grabWaypoint(pointer)) return;
  const Level& level = document_.level();
  const Pick hit = pick(document_.scene().frame(level), pointer.ray()).value_or(Pick());
  std::vector<Id> selection = document_.selection();
  std::erase_if(selection, [&](Id id) { return !level.entity(id); });
  if (pointer.shift) {
    if (hit.id && std::erase(selection, hit.id) == 0) selection.push_back(hit.id);
    return document_.select(selection);
  }
  if (!hit.id) return document_.select({});
  if (std::ranges::count(selection, hit.id) == 0) document_.select({hit.id});
  drag_ = {pointer, hit.point};
  for (const Id id : topmost(level, document_.selection())) drag_->origins[id] = level.world(id);
}

void SelectTool::move(const Pointer& pointer) {
  constexpr double shakePixels = 4;  // A click is not a drag.
  if (!drag_) return;
  drag_->moving = drag_->moving || glm::distance(pointer.pixel, drag_->start.pixel) > shakePixels;
  if (drag_->moving) dragTo(pointer);
}

void SelectTool::dragTo(const Pointer& pointer) {
  const Level& level = document_.level();
  const Terrain& terrain = *level.terrain();
  const auto heightOf = [&](const Vec3& point) { return point.y - terrain.groundAt(point).y; };
  // The grabbed point stays under the pointer, and as high above the ground as it was.
  const std::optional<Vec3> ground =
      pickGround(level, {pointer.ray().origin - upward * heightOf(drag_->grabbed), pointer.ray().direction});
  const bool turning = drag_->start.control && !chosenWaypoint();
  if (!ground && !turning) return;

  EditBuilder edit(level, chosenWaypoint() ? "Move waypoint" : turning ? "Turn" : "Move");
  if (const auto index = chosenWaypoint()) {
    const Id road = document_.selection()[0];
    edit.editEntity(road, [&](Entity& entity) {
      entity.edit<RoadSettings>().waypoints[*index].position = rounded(level.world(road).unapply(*ground));
    });
  }
  for (const auto& dragged : drag_->origins) {
    edit.editEntity(dragged.first, [&](Entity& entity) {
      Transform world = dragged.second;
      if (turning) {
        const Quat turn = headingRotation(glm::radians(std::round((pointer.pixel.x - drag_->start.pixel.x) / 2)));
        // A road's origin may be far from the road.
        if (entity.get<RoadSettings>()) world.position = drag_->grabbed + turn * (world.position - drag_->grabbed);
        world.rotation = turn * world.rotation;
      } else {
        world.position =
            terrain.groundAt(world.position + *ground - drag_->grabbed) + upward * heightOf(world.position);
      }
      if (vehicleKind(entity) != RigKind::None && std::abs(heightOf(world.position)) < 0.05) {
        world.rotation = standingOn(terrain.normalAt(world.position, 1.5), headingOf(world.rotation * forward));
      }
      entity.place(level.world(entity.parent).localOf(world));
    });
  }
  document_.extendGesture(edit.finish());
}

void SelectTool::release() {
  drag_.reset();
  document_.endGesture();
}

void SelectTool::leave() {
  drag_.reset();
  document_.cancelGesture();
}

bool SelectTool::key(ToolKey key) {
  if (key == ToolKey::Escape) {
    drag_ ? leave() : document_.select({});
    return true;
  }
  const std::optional<std::size_t> index = chosenWaypoint();
  if (key != ToolKey::Delete || !index) return false;
  const Id road = document_.selection()[0];
  if (waypointsOf(document_.level(), road).size() <= 2) return false;  // The whole road goes.
  EditBuilder edit(document_.level(), "Delete waypoint");
  edit.editEntity(road, [&](Entity& entity) {
    auto& waypoints = entity.edit<RoadSettings>().waypoints;
    waypoints.erase(waypoints.begin() + *index);
  });
  document_.apply(edit.finish());
  return true;
}

Frame SelectTool::frame() const {
  Frame frame = Tool::frame();
  if (const auto index = chosenWaypoint()) {
    addDot(frame.lines, waypointsOf(document_.level(), document_.selection()[0])[*index], selectionColour, 15);
  }
  return frame;
}

std::string SelectTool::hint() const {
  if (drag_ && drag_->moving) return "Esc cancels.";
  if (chosenWaypoint()) return "Drag the waypoint to move it, or press Delete.";
  return "Click selects, drag moves, Ctrl+drag turns.   Alt+drag orbits, middle drag pans, right button with WASD "
         "flies.";
}

}  // namespace grouser
