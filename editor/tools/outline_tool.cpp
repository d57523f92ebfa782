#include "editor/tools/outline_tool.h"

#include "editor/document/landscape_commands.h"
#include "editor/tools/overlays.h"
#include "editor/tools/picking.h"
#include "simcore/level/geometry/outline.h"
#include "simcore/level/landscape/rows.h"
#include "simcore/level/landscape/waters.h"
#include "simcore/level/mission/combat_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/view/mission_marks.h"

namespace grouser {

const FieldTable& ZoneToolSettings::fields() {
  static const FieldTable table{field("shape", &ZoneToolSettings::shape, "Of the next zone.")};
  return table;
}

const FieldTable& WaterToolSettings::fields() {
  using S = WaterToolSettings;
  static const FieldTable table{field("kind", &S::kind, "What is drawn next."),
                                field("depth", &S::depth, "How deep its bed is dug.").in("m").range(0.1, 200),
                                field("width", &S::width, "Of a river.").in("m").range(1, 500)};
  return table;
}

const FieldTable& RowToolSettings::fields() {
  static const FieldTable table{
      field("style", &RowToolSettings::style, "Models repeats the model that is selected."),
      field("curved", &RowToolSettings::curved, "A smooth curve through the points, or straight lines.")};
  return table;
}

const Entity* OutlineTool::edited() const {
  const Entity* entity =
      document_.selection().size() == 1 ? document_.level().entity(document_.selection()[0]) : nullptr;
  if (!entity || !points_.empty()) return nullptr;
  const auto* zone = entity->get<ZoneSettings>();
  const bool suits =
      draws_ == Draws::Zones ? zone && zone->shape == ZoneShape::Outline : !zone && entity->get<RouteSettings>();
  if (draws_ == Draws::Water) return !zone && entity->get<WaterSettings>() ? entity : nullptr;
  if (draws_ == Draws::Rows) return !zone && entity->get<RowSettings>() ? entity : nullptr;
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
  edit.editEntity(edited()->id,
                  [&](Entity& entity) { modify(editMarkPoints(entity), document_.level().world(entity.id)); });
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
      points.insert(points.begin() + dragged_,
                    rounded(flat(world.unapply(*cursor_)) + upward * points[dragged_ - 1].y));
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
    points[dragged_] = rounded(flat(world.unapply(*cursor_)) + upward * points[dragged_].y);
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
  if (std::exchange(dragged_, -1) >= 0 && draws_ == Draws::Water) {
    // The bed follows the outline, within the same undo step.
    EditBuilder edit(document_.level(), "Move point");
    digBeds(document_, edit);
    document_.extendGesture(edit.finish());
  }
  document_.endGesture();
  if (!drawsPoints() && !points_.empty()) add(draggedZone());
}

void OutlineTool::finish(bool closed) {
  if (points_.size() < (drawsAreas() ? 3 : 2)) return points_.clear();
  const Box bounds = boundsOf(points_);
  Entity entity;
  entity.position = rounded(draws_ == Draws::Zones ? bounds.centre() : points_[0]);
  for (Vec3& point : points_) point = rounded(point - entity.position);
  if (draws_ == Draws::Water) {
    entity.edit<WaterSettings>() = {
        .kind = water.kind, .points = std::exchange(points_, {}), .width = water.width, .depth = water.depth};
    return addWater(document_, std::move(entity));
  }
  if (draws_ == Draws::Rows) {
    entity.components = drawnRow(closed).components;
  } else if (draws_ == Draws::Routes) {
    entity.edit<RouteSettings>() = {{}, points_, closed};
  } else {
    ZoneSettings& zone = entity.edit<ZoneSettings>() = {.shape = ZoneShape::Outline, .points = points_};
    zone.height += std::round(bounds.size().y / 2);
  }
  add(std::move(entity));
}

Entity OutlineTool::drawnRow(bool closed) const {
  Entity entity;
  RowSettings& drawn = makeRow(entity, row.style);
  drawn.points = points_;
  drawn.curved = row.curved;
  drawn.closed = closed;
  const std::shared_ptr<const RiggedModel> model =
      document_.models().find(document_.level(), document_.selectedAsset());
  if (row.style != RowStyle::Models || !model) return entity;
  drawn.model = document_.selectedAsset();
  drawn.spacing = std::clamp(std::ceil(1.25 * model->chassis.bounds.size().x), 0.2, 1000.0);
  if (document_.level().asset(drawn.model)->path == sampleTreePath)
    entity.edit<BreakableSettings>().strength = BreakableSettings::treeStrength;
  return entity;
}

void OutlineTool::add(Entity entity) {
  points_.clear();
  const Level& level = document_.level();
  std::string name = draws_ == Draws::Zones ? "zone" : draws_ == Draws::Routes ? "route" : choiceName(row.style);
  EditBuilder edit(level, "Draw " + name);
  name[0] = static_cast<char>(std::toupper(name[0]));
  entity.name = freeName(level, name);
  const Id id = edit.put(std::move(entity));
  for (const Id selected : document_.selection()) {
    if (draws_ != Draws::Routes) continue;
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
  if (handle < 0 || handles().size() <= (isClosedMark(*edited()) ? 3 : 2)) return false;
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
  if (draws_ == Draws::Water || (draws_ == Draws::Rows && row.curved)) corners = curveThrough(corners, drawsAreas());
  const std::vector<Vec3> line = drapedLine(corners, drawsAreas(), document_.scene().land());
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
  if (draws_ == Draws::Water)
    return drawsAreas() ? "Click round the shore of a lake. The sea is under Level > Sea."
                        : "Click along the middle of a river.";
  if (draws_ == Draws::Rows)
    return "Click the points of a row. To line a road, select it and choose Roads > Line with.";
  return draws_ == Draws::Zones ? "Click the corners of a zone."
                                : "Click the points of a route. A vehicle that is selected gets orders to follow it.";
}

}  // namespace grouser
