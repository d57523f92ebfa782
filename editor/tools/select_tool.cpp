#include "editor/tools/select_tool.h"

#include "editor/document/arrange.h"
#include "editor/document/prefabs.h"
#include "editor/tools/overlays.h"
#include "editor/tools/road_picking.h"
#include "editor/tools/turn_handles.h"
#include "simcore/level/mission/course_settings.h"
#include "simcore/level/mission/rule_settings.h"

namespace grouser {
namespace {

/// Whether an entity is only a rule or a race, which have no place to move.
bool isPlaceless(const Entity& entity) {
  return entity.components.size() == 1 && (entity.get<RuleSettings>() || entity.get<RaceSettings>());
}

}  // namespace

std::optional<TransformGizmo> SelectTool::gizmo() const {
  const Level& level = document_.level();
  Box places;
  Transform pivot;
  for (const Id id : selectedTops(document_)) {
    if (level.inherits(id, &Entity::locked) || level.inherits(id, &Entity::hidden) ||
        level.entity(id)->get<FollowCameraSettings>() || level.entity(id)->get<JunctionSettings>() ||
        isPlaceless(*level.entity(id)))
      continue;
    pivot = level.world(id);
    // The origin of a road, an imported model or a group may be far from its geometry, so use the bounds in that case.
    Box seen;
    for (const Id below : level.subtree(id)) seen.add(document_.scene().boundsOf(below));
    const bool apart = !seen.empty() && (level.entity(id)->get<RoadSettings>() ||
                                         !seen.grown(1).holds({pivot.position, pivot.position}));
    places.add(apart ? Vec3(seen.centre().x, seen.low.y, seen.centre().z) : pivot.position);
  }
  if (places.empty()) return {};
  return TransformGizmo(options, {places.centre(), pivot.rotation}, view_);
}

Pick SelectTool::pickAt(const Pointer& pointer) const {
  const Level& level = document_.level();
  const auto isFree = [&](Id id) { return !level.inherits(id, &Entity::locked); };
  Pick hit = pick(document_.scene().frame(level), pointer.ray(), isFree).value_or(Pick{{}, Vec3(1e9)});
  // A road without a surface has no mesh to hit, so look for one at the point that the ray did hit.
  if (!level.entity(hit.id)) hit.id = roadAt(document_.scene().networkAt(hit.point), hit.point);
  if (!isFree(hit.id)) hit.id = {};
  // A copy of a prefab is taken whole, until one of its parts is selected in the outliner.
  const Id top = topOfCopy(level, hit.id);
  const auto isPart = [&](Id id) { return id != top && topOfCopy(level, id) == top; };
  if (top != hit.id && std::ranges::none_of(document_.selection(), isPart)) hit.id = top;
  return hit;
}

void SelectTool::grab(const Pointer& pointer, const Vec3& point) {
  drag_ = {pointer, pointer, point, document_.scene().land()};
  for (const Id id : selectedTops(document_)) {
    if (!document_.level().inherits(id, &Entity::locked)) drag_->origins[id] = document_.level().world(id);
  }
}

void SelectTool::press(const Pointer& pointer) {
  view_ = pointer;
  const std::optional<TransformGizmo> handles = gizmo();
  hover_.handle = handles && !pointer.shift ? handles->handleAt(pointer) : -1;
  if (hover_.handle >= 0) {
    grab(pointer, Vec3(0));
    drag_->gizmo = handles;
    return;
  }
  const TurnHandles turns(document_);
  if (const int turn = pointer.shift ? -1 : turns.under(pointer); turn >= 0) {
    turns.click(turn);
    hover_.turn = TurnHandles(document_).under(pointer);
    return;
  }
  const Level& level = document_.level();
  const Pick hit = pickAt(pointer);
  const RoadNetwork& network = document_.scene().networkAt(hit.point);
  const int junction =
      level.entity(hit.id) && !level.entity(hit.id)->get<RoadSettings>() ? -1 : network.junctionAt(hit.point);
  if (junction >= 0 && network.junctions[junction].isCrossing() && !pointer.shift)
    return document_.chooseJunction(hit.point);
  std::vector<Id> selection = document_.selection();
  std::erase_if(selection, [&](Id id) { return !level.entity(id); });
  if (!hit.id) {
    drag_ = {.start = pointer, .now = pointer, .kept = pointer.shift ? selection : std::vector<Id>()};
    return document_.select(drag_->kept);
  }
  if (pointer.shift) {
    if (std::erase(selection, hit.id) == 0) selection.push_back(hit.id);
    return document_.select(selection);
  }
  // A selected group is dragged by any of its members.
  const auto holds = [&](Id id) {
    return id == hit.id || (level.entity(id)->components.empty() && std::ranges::count(level.subtree(id), hit.id) > 0);
  };
  if (std::ranges::none_of(selection, holds)) document_.select({hit.id});
  hover_.entity = hit.id;
  grab(pointer, hit.point);
}

void SelectTool::move(const Pointer& pointer) {
  view_ = pointer;
  if (!drag_) {
    const std::optional<TransformGizmo> handles = gizmo();
    hover_ = {{}, handles ? handles->handleAt(pointer) : -1};
    if (hover_.handle < 0) hover_.turn = TurnHandles(document_).under(pointer);
    if (hover_.handle < 0 && hover_.turn < 0) hover_.entity = pickAt(pointer).id;
    return;
  }
  drag_->now = pointer;
  drag_->moving = drag_->moving || glm::distance(pointer.pixel, drag_->start.pixel) > dragThresholdPixels;
  if (drag_->moving) drag_->origins.empty() ? selectInBox() : moveGrabbed();
}

void SelectTool::selectInBox() {
  const Vec2 low = glm::min(drag_->start.pixel, drag_->now.pixel);
  const Vec2 high = glm::max(drag_->start.pixel, drag_->now.pixel);
  std::vector<Id> selection = drag_->kept;
  const std::set<Id> kept(selection.begin(), selection.end());
  for (const auto& [id, entity] : document_.level().entities()) {
    const Box box = document_.scene().boundsOf(id);
    const auto isIn = [&](const Vec3& point) {
      const std::optional<Vec2> seen = view_.camera.project(point, view_.screen);
      return seen && *seen == glm::clamp(*seen, low, high);
    };
    // A road is long, so its centre is not enough: both corners of its bounds must be in the box too.
    const bool within =
        !box.empty() && isIn(box.centre()) && (!entity->get<RoadSettings>() || (isIn(box.low) && isIn(box.high)));
    if (within && !document_.level().inherits(id, &Entity::locked) && !kept.contains(id)) selection.push_back(id);
  }
  document_.select(selection);
}

std::optional<Transform> SelectTool::dragged(const Entity& entity, Transform world) const {
  const Land& land = drag_->land;
  const Pointer& pointer = drag_->now;
  const double height = world.position.y - land.groundAt(world.position).y;
  const bool snaps = options.snaps;
  if (drag_->gizmo) {
    const Vec3 before = world.position;
    world = drag_->gizmo->dragged(world, hover_.handle, drag_->start, pointer);
    if (options.mode != GizmoMode::Move || !options.keepsToGround || std::abs(world.position.y - before.y) > 1e-9)
      return world;
  } else if (drag_->start.control) {
    const double step = snaps ? options.angle : 1;
    const Quat turn =
        headingRotation(glm::radians(std::round((pointer.pixel.x - drag_->start.pixel.x) / 2 / step) * step));
    // Turn a road about the grabbed point, since its origin may be far from it.
    if (entity.get<RoadSettings>()) world.position = drag_->grabbed + turn * (world.position - drag_->grabbed);
    world.rotation = turn * world.rotation;
  } else {
    // The grabbed point stays under the pointer, and as high above the ground as it was.
    const Ray ray{pointer.ray().origin - upward * (drag_->grabbed.y - land.terrain->groundAt(drag_->grabbed).y),
                  pointer.ray().direction};
    const std::optional<double> distance = land.terrain->intersect(ray);
    if (!distance) return {};
    const Vec3 first = drag_->origins.begin()->second.position;
    const Vec3 shift = flat(ray.at(*distance) - drag_->grabbed);
    world.position += snaps ? flat(glm::round((first + shift) / options.grid) * options.grid - first) : shift;
  }
  if (drag_->gizmo || options.keepsToGround) world.position = land.groundAt(world.position) + upward * height;
  if (isVehicle(vehicleKind(entity)) && std::abs(height) < 0.05)
    world.rotation = standingOn(land.normalAt(world.position, 1.5), headingOf(world.rotation * forward));
  return world;
}

void SelectTool::moveGrabbed() {
  const Level& level = document_.level();
  const GizmoMode mode = drag_->gizmo ? options.mode : drag_->start.control ? GizmoMode::Rotate : GizmoMode::Move;
  EditBuilder edit(level, mode == GizmoMode::Rotate ? "Turn" : mode == GizmoMode::Scale ? "Scale" : "Move");
  for (const auto& origin : drag_->origins) {
    edit.editEntity(origin.first, [&](Entity& entity) {
      const std::optional<Transform> world = dragged(entity, origin.second);
      if (!world) return;
      const Transform local = level.world(entity.parent).localOf(*world);
      entity.place({glm::clamp(local.position, -1e7, 1e7), local.rotation});
      if (mode == GizmoMode::Scale) entity.scale = glm::clamp(rounded(local.scale), 0.001, 1000.0);
    });
  }
  document_.extendGesture(edit.finish());
}

void SelectTool::release() {
  const bool clicked = drag_ && !drag_->moving && !drag_->gizmo && !drag_->origins.empty();
  drag_.reset();
  document_.endGesture();
  if (clicked && document_.level().entity(hover_.entity)) document_.select({hover_.entity});
}

void SelectTool::leave() {
  drag_.reset();
  hover_ = {};
  document_.cancelGesture();
}

bool SelectTool::key(ToolKey key) {
  if (key == ToolKey::Escape) drag_ ? leave() : document_.select({});
  return key == ToolKey::Escape;
}

Frame SelectTool::frame() const {
  Frame frame = Tool::frame();
  TurnHandles(document_).draw(frame, hover_.turn);
  if (!drag_ && hover_.entity) frame.outlines.emplace(hover_.entity, rgb(0xf2f5fa));
  if (drag_ && drag_->moving && drag_->origins.empty()) {
    const Vec2 a = drag_->start.pixel;
    const Vec2 b = drag_->now.pixel;
    const auto at = [&](const Vec2& pixel) {
      return view_.camera.rayThrough(pixel, view_.screen).at(glm::distance(view_.camera.eye, view_.camera.target));
    };
    const std::array corners{at(a), at({a.x, b.y}), at(b), at({b.x, a.y})};
    for (std::size_t i = 0; i < 4; ++i) frame.lines.push_back({corners[i], corners[(i + 1) % 4], Colour(), 1.5F});
  } else if (const std::optional<TransformGizmo> handles = gizmo()) {
    handles->draw(frame.lines, hover_.handle);
  }
  return frame;
}

std::string SelectTool::hint() const {
  if (drag_ && drag_->gizmo)
    return drag_->gizmo->amountText(hover_.handle, drag_->start, drag_->now) +
           (options.snaps ? ".   Ctrl moves freely." : ".   Ctrl snaps.") + " Esc cancels.";
  if (drag_ && drag_->moving) return drag_->origins.empty() ? "Release to keep what is in the box." : "Esc cancels.";
  if (const TurnHandles turns(document_); !turns.all().empty()) return turns.hint(hover_.turn);
  return "Click or drag a box to select; drag a thing or a handle. W moves, E turns, R scales.   Alt+drag orbits, "
         "middle drag pans, right button with WASD flies.";
}

}  // namespace grouser
