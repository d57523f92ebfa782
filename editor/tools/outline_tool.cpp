#include "editor/tools/outline_tool.h"

#include "editor/tools/overlays.h"
#include "editor/tools/picking.h"
#include "simcore/level/geometry/outline.h"
#include "simcore/level/mission/combat_settings.h"
#include "simcore/view/mission_marks.h"

namespace grouser {

const FieldTable& ZoneToolSettings::fields() {
  static const FieldTable table{field("shape", &ZoneToolSettings::shape, "Of the next zone.")};
  return table;
}

const Entity* OutlineTool::edited() const {
  const Entity* entity =
      document_.selection().size() == 1 ? document_.level().entity(document_.selection()[0]) : nullptr;
  if (!entity || !points_.empty()) return nullptr;
  const auto* zone = entity->get<ZoneSettings>();
  const bool suits =
      draws_ == Draws::Zones ? zone && zone->shape == ZoneShape::Outline : !zone && entity->get<RouteSettings>();
  return suits ? entity : nullptr;
}

std::vector<Vec3> OutlineTool::handles() const {
  std::vector<Vec3> points = edited() ? markCorners(document_.level(), *edited()) : std::vector<Vec3>();
  for (Vec3& point : points) point = document_.scene().land().groundAt(point);
  return points;
}

int OutlineTool::handleAt(const Pointer& pointer) const {
  const std::vector<Vec3> points = handles();
  const auto nearest = std::ranges::min_element(points, {}, [&](const Vec3& point) { return pointer.pixelsTo(point); });
  return nearest != points.end() && pointer.pixelsTo(*nearest) < grabPixels ? static_cast<int>(nearest - points.begin())
                                                                            : -1;
}

void OutlineTool::changePoints(const std::string& label,
                               const std::function<void(std::vector<Vec3>&, const Transform&)>& modify) {
  EditBuilder edit(document_.level(), label);
  edit.editEntity(edited()->id, [&](Entity& entity) {
    modify(draws_ == Draws::Zones ? entity.edit<ZoneSettings>().points : entity.edit<RouteSettings>().points,
           document_.level().world(entity.id));
  });
  document_.extendGesture(edit.finish());
}

bool OutlineTool::insertPointAt(const Pointer& pointer) {
  const std::vector<Vec3> corners = handles();
  for (std::size_t i = 0; i < corners.size() && (i + 1 < corners.size() || isClosedMark(*edited())); ++i) {
    const Vec3 &from = corners[i], &to = corners[(i + 1) % corners.size()];
    const Vec3 nearest = glm::mix(from, to, nearestFraction(flat(from), flat(to), flat(*cursor_)));
    if (pointer.pixelsTo(document_.scene().land().groundAt(nearest)) > grabPixels) continue;
    dragged_ = static_cast<int>(i + 1);
    changePoints("Insert point", [&](std::vector<Vec3>& points, const Transform& world) {
      points.insert(points.begin() + dragged_, rounded(world.unapply(*cursor_)));
    });
    return true;
  }
  return false;
}

void OutlineTool::press(const Pointer& pointer) {
  move(pointer);
  if (!cursor_ || (dragged_ = handleAt(pointer)) >= 0 || insertPointAt(pointer)) return;
  if (points_.size() > 2 && pointer.pixelsTo(points_[0]) < grabPixels) return finish(true);
  if (!points_.empty() && pointer.pixelsTo(points_.back()) < grabPixels) return finish(false);
  points_.push_back(*cursor_);
}

void OutlineTool::move(const Pointer& pointer) {
  pointer_ = pointer;
  cursor_ = pickGround(document_.scene().frame(document_.level()), pointer.ray());
  if (dragged_ < 0 || dragged_ >= std::ssize(handles()) || !cursor_) return;
  changePoints("Move point", [&](std::vector<Vec3>& points, const Transform& world) {
    points[dragged_] = rounded(world.unapply(*cursor_));
  });
}

Entity OutlineTool::draggedZone() const {
  constexpr double smallest = 1;
  const Vec3 &from = points_[0], &to = cursor_.value_or(from);
  Entity entity;
  ZoneSettings& zone = entity.edit<ZoneSettings>();
  zone.shape = settings.shape;
  entity.position = rounded(from);
  if (pointer_.pixelsTo(from) < grabPixels) return entity;
  if (zone.shape == ZoneShape::Circle) {
    zone.radius = std::max(std::round(levelDistance(from, to) * 10) / 10, smallest);
    return entity;
  }
  // A box is square to the view, so that the drag spans its diagonal on the screen.
  const Quat turn = headingRotation(glm::radians(std::round(glm::degrees(headingOf(-pointer_.camera.axes()[2])))));
  const Vec3 size = glm::max(glm::round(glm::abs(glm::conjugate(turn) * (to - from)) * 10.0) / 10.0, smallest);
  zone.width = size.x;
  zone.length = size.z;
  entity.place({document_.scene().land().groundAt((from + to) / 2.0), turn});
  return entity;
}

void OutlineTool::release() {
  dragged_ = -1;
  document_.endGesture();
  if (!drawsPoints() && !points_.empty()) add(draggedZone());
}

void OutlineTool::finish(bool closed) {
  if (points_.size() < (draws_ == Draws::Zones ? 3 : 2)) return points_.clear();
  const Box bounds = boundsOf(points_);
  Entity entity;
  entity.position = rounded(draws_ == Draws::Zones ? bounds.centre() : points_[0]);
  for (Vec3& point : points_) point = rounded(point - entity.position);
  if (draws_ == Draws::Routes) {
    entity.edit<RouteSettings>() = {{}, points_, closed};
  } else {
    ZoneSettings& zone = entity.edit<ZoneSettings>() = {.shape = ZoneShape::Outline, .points = points_};
    zone.height += std::round(bounds.size().y / 2);
  }
  add(std::move(entity));
}

void OutlineTool::add(Entity entity) {
  points_.clear();
  const Level& level = document_.level();
  EditBuilder edit(level, draws_ == Draws::Zones ? "Draw zone" : "Draw route");
  entity.name = freeName(level, draws_ == Draws::Zones ? "Zone" : "Route");
  const Id id = edit.put(std::move(entity));
  for (const Id selected : document_.selection()) {
    if (draws_ == Draws::Zones) continue;
    edit.editEntity(selected, [&](Entity& vehicle) {
      if (!isVehicle(vehicleKind(vehicle))) return;
      OrdersSettings& orders = vehicle.edit<OrdersSettings>();
      orders.task = orders.task == Task::Patrol ? Task::Patrol : Task::Route;
      orders.route = id;
    });
  }
  document_.apply(edit.finish());
  document_.select({id});
}

bool OutlineTool::key(ToolKey key) {
  if (!points_.empty()) {
    key == ToolKey::Delete || !drawsPoints() ? points_.pop_back() : finish(false);
    return true;
  }
  const int handle = key == ToolKey::Delete ? handleAt(pointer_) : -1;
  if (handle < 0 || handles().size() <= (draws_ == Draws::Zones ? 3 : 2)) return false;
  changePoints("Delete point",
               [&](std::vector<Vec3>& points, const Transform&) { points.erase(points.begin() + handle); });
  document_.endGesture();
  return true;
}

void OutlineTool::leave() {
  document_.cancelGesture();
  dragged_ = -1;
  drawsPoints() ? finish(false) : points_.clear();
  cursor_.reset();
}

Frame OutlineTool::frame() const {
  Frame frame = Tool::frame();
  for (const Vec3& point : handles()) addDot(frame.lines, point, selectionColour, 11);
  if (points_.empty()) return frame;
  std::vector<Vec3> corners = points_;
  if (cursor_) corners.push_back(*cursor_);
  if (!drawsPoints()) {
    const Entity zone = draggedZone();
    corners = zone.get<ZoneSettings>()->outline();
    for (Vec3& corner : corners) corner = zone.local().apply(corner);
  }
  const std::vector<Vec3> line = drapedLine(corners, draws_ == Draws::Zones, document_.scene().land());
  for (std::size_t i = 1; i < line.size(); ++i) frame.lines.push_back({line[i - 1], line[i], selectionColour});
  for (const Vec3& point : points_) addDot(frame.lines, point, selectionColour, 9);
  return frame;
}

std::string OutlineTool::hint() const {
  if (!drawsPoints())
    return settings.shape == ZoneShape::Box ? "Drag from corner to corner, or click, to make a zone."
                                            : "Drag from the middle outward, or click, to make a zone.";
  if (!points_.empty()) return "Click the next point. Enter ends the line, and a click on its first point closes it.";
  if (edited())
    return "Drag a point or the line. Delete removes the point under the pointer. Click elsewhere to draw another.";
  return draws_ == Draws::Zones ? "Click the corners of a zone."
                                : "Click the points of a route. A vehicle that is selected gets orders to follow it.";
}

}  // namespace grouser
