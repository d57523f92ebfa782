#include "editor/tools/select_tool.h"

#include "editor/tools/picking.h"
#include "editor/tools/road_picking.h"

namespace grouser {

void SelectTool::press(const Pointer& pointer) {
  const Level& level = document_.level();
  const RoadNetwork& network = document_.scene().roads().network;
  Pick hit = pick(document_.scene().frame(level), pointer.ray()).value_or(Pick{{}, Vec3(1e9)});
  // A path has no surface to hit, and lies on the terrain or on scenery.
  if (!level.entity(hit.id)) {
    const int junction = network.junctionAt(hit.point);
    if (junction >= 0 && network.junctions[junction].isCrossing() && !pointer.shift)
      return document_.chooseJunction(hit.point);
    hit.id = roadAt(network, hit.point);
  }
  std::vector<Id> selection = document_.selection();
  std::erase_if(selection, [&](Id id) { return !level.entity(id); });
  if (pointer.shift) {
    if (hit.id && std::erase(selection, hit.id) == 0) selection.push_back(hit.id);
    return document_.select(selection);
  }
  if (!hit.id) return document_.select({});
  if (std::ranges::count(selection, hit.id) == 0) document_.select({hit.id});
  drag_ = {pointer, hit.point, document_.scene().roads().land};
  for (const Id id : topmost(level, document_.selection())) drag_->origins[id] = level.world(id);
}

void SelectTool::move(const Pointer& pointer) {
  if (!drag_) return;
  drag_->moving = drag_->moving || glm::distance(pointer.pixel, drag_->start.pixel) > shakePixels;
  if (drag_->moving) dragTo(pointer);
}

void SelectTool::dragTo(const Pointer& pointer) {
  const Level& level = document_.level();
  const Land& land = drag_->land;
  const auto heightOf = [&](const Vec3& point) { return point.y - drag_->land.groundAt(point).y; };
  // The grabbed point stays under the pointer, and as high above the ground as it was.
  const double height = drag_->grabbed.y - drag_->land.terrain->groundAt(drag_->grabbed).y;
  const Ray ray{pointer.ray().origin - upward * height, pointer.ray().direction};
  const std::optional<double> distance = drag_->land.terrain->intersect(ray);
  const bool turning = drag_->start.control;
  if (!distance && !turning) return;

  EditBuilder edit(level, turning ? "Turn" : "Move");
  for (const auto& dragged : drag_->origins) {
    edit.editEntity(dragged.first, [&](Entity& entity) {
      Transform world = dragged.second;
      if (turning) {
        const Quat turn = headingRotation(glm::radians(std::round((pointer.pixel.x - drag_->start.pixel.x) / 2)));
        // A road's origin may be far from the road.
        if (entity.get<RoadSettings>()) world.position = drag_->grabbed + turn * (world.position - drag_->grabbed);
        world.rotation = turn * world.rotation;
      } else {
        world.position = land.groundAt(world.position + flat(ray.at(*distance) - drag_->grabbed)) +
                         upward * heightOf(world.position);
      }
      if (isVehicle(vehicleKind(entity)) && std::abs(heightOf(world.position)) < 0.05) {
        world.rotation = standingOn(land.normalAt(world.position, 1.5), headingOf(world.rotation * forward));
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
  if (key == ToolKey::Escape) drag_ ? leave() : document_.select({});
  return key == ToolKey::Escape;
}

std::string SelectTool::hint() const {
  if (drag_ && drag_->moving) return "Esc cancels.";

  return "Click selects, drag moves, Ctrl+drag turns.   Alt+drag orbits, middle drag pans, right button with WASD "
         "flies.";
}

}  // namespace grouser
