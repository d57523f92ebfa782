#include "editor/tools/reference_picking.h"

#include "editor/tools/picking.h"
#include "editor/tools/road_picking.h"
#include "simcore/level/components.h"
#include "simcore/level/junction_settings.h"
#include "simcore/level/mission/course_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/level/vehicle_settings.h"
#include "simcore/view/mission_marks.h"

namespace grouser {
namespace {

std::string wantedNoun(const Field& field) {
  return field.target == Target::Road ? "road" : field.component.empty() ? field.key : field.component;
}

/// The route that passes within reach of the pointer, or else the smallest zone that holds `point`.
Id markAt(const Document& document, const Pointer& pointer, const Vec3& point, const std::function<bool(Id)>& suits) {
  const Level& level = document.level();
  const double reach = grabPixels * pointer.camera.pixelSize(pointer.screen) * glm::distance(pointer.camera.eye, point);
  Id found;
  double least = infinity;
  for (const auto& [id, entity] : level.entities()) {
    const auto* zone = entity->get<ZoneSettings>();
    if ((!zone && !entity->get<RouteSettings>()) || !suits(id) || level.inherits(id, &Entity::hidden)) continue;
    const auto isNear = [&](const Vec3& other) { return levelDistance(other, point) < std::max(reach, 1.5); };
    if (!zone && std::ranges::any_of(
                     drapedLine(markCorners(level, *entity), isClosedMark(*entity), document.scene().land()), isNear))
      return id;
    const double size = glm::length(document.scene().boundsOf(id).size());
    if (zone && zone->holds(flat(level.world(id).unapply(point))) && size < least)
      std::tie(least, found) = std::pair(size, id);
  }
  return found;
}

/// The model, the prefab, the layer or the ground material of what is under the pointer.
Id recordUnder(const Document& document, const Pointer& pointer, Target target) {
  const Level& level = document.level();
  const std::optional<Pick> hit =
      pick(document.scene().frame(level), pointer.ray(), [&](Id id) { return level.entity(id) != nullptr; });
  if (!hit) return {};
  const Entity* entity = level.entity(hit->id);
  if (!entity) {
    const CellRange cell = level.terrain()->cellsUnder({hit->point, hit->point});
    const std::vector<Id>& materials = level.terrain()->layout().materials;
    const std::size_t material = level.terrain()->material(cell.x0, cell.z0);
    return target == Target::Layer                                           ? terrainLayer
           : target == Target::GroundMaterial && material < materials.size() ? materials[material]
                                                                             : Id();
  }
  if (target == Target::Prefab) return entity->prefab;
  if (target == Target::Asset) return level.assetOf(*entity) ? level.assetOf(*entity)->id : Id();
  if (const auto* collider = entity->get<ColliderSettings>())
    return target == Target::Layer ? collider->layer : collider->material;
  return target == Target::Layer && bodyOf(*entity) ? bodyOf(*entity)->layer : Id();
}

}  // namespace

Id referenceUnder(const Document& document, const Pointer& pointer) {
  const Level& level = document.level();
  const Field& field = *document.pickRequest().value().field;
  if (field.target != Target::Entity && field.target != Target::Road)
    return recordUnder(document, pointer, field.target);
  const auto suits = [&](Id id) {
    return level.holds(field.target, id) &&
           (field.component.empty() || level.entity(id)->find(*findComponentType(field.component)->type));
  };
  const std::optional<Pick> hit = pick(document.scene().frame(level), pointer.ray(), suits);
  if (!hit || hit->id) return hit ? hit->id : Id();
  // A gate or a fence may be thinner than a pixel, as from above.
  const double reach =
      grabPixels * pointer.camera.pixelSize(pointer.screen) * glm::distance(pointer.camera.eye, hit->point);
  for (const auto& [id, entity] : level.entities()) {
    const Instance* shown = entity->get<BlockSettings>() && suits(id) ? document.scene().scene().find(id) : nullptr;
    if (!shown) continue;
    const Box& bounds = shown->look.model->chassis.bounds;
    const Vec3 nearest =
        shown->look.world.apply(glm::clamp(shown->look.world.unapply(hit->point), bounds.low, bounds.high));
    if (glm::distance(nearest, hit->point) < reach) return id;
  }
  if (const Id mark = markAt(document, pointer, hit->point, suits)) return mark;
  const Id road = roadAt(document.scene().networkAt(hit->point), hit->point);
  return suits(road) ? road : Id();
}

Result<> pickReference(Document& document, const Pointer& pointer) {
  const Document::PickRequest request = document.pickRequest().value();
  Id id = referenceUnder(document, pointer);
  const std::optional<Vec3> ground = pickGround(document.scene().frame(document.level()), pointer.ray());
  if (request.field->component == "junction" && ground) {
    // A junction has an entity only once its settings have been changed, so this may have to make one.
    const RoadNetwork& network = document.scene().networkAt(*ground);
    if (const int junction = network.junctionAt(*ground); junction >= 0) {
      EditBuilder edit(document.level(), "Name the junction");
      editJunction(edit, network, network.junctions[junction], [](JunctionSettings&) {});
      id = network.junctions[junction].entity;
      const Edit made = edit.finish();
      if (!id) id = made.changes.at(0).id;
      document.apply(made);
    }
  }
  if (!id) return failure("There is no " + wantedNoun(*request.field) + " there. Click one, or press Esc.");
  document.requestPick({});
  request.take(id);
  return {};
}

std::string pickHint(const Document& document) {
  return "Click the " + wantedNoun(*document.pickRequest().value().field) +
         " in the view or the outliner. Esc cancels.";
}

}  // namespace grouser
