#include "editor/document/arrange.h"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "simcore/level/building_settings.h"
#include "simcore/level/road_settings.h"

namespace grouser {

namespace {

void changeEach(Document& document, const std::vector<Id>& ids, const std::string& label,
                const std::function<void(Entity&)>& change) {
  EditBuilder edit(document.level(), label);
  for (const Id id : ids) edit.editEntity(id, change);
  document.apply(edit.finish());
}

/// Makes an entity for one building of the Buildings entity `quarter`, as its child. The origin is the first corner.
Entity singleBuilding(const Entity& quarter, Building building) {
  Entity entity;
  entity.name = "Building";
  entity.parent = quarter.id;
  entity.components = quarter.components;
  if (!building.parts.empty() && !building.parts[0].outline.empty()) entity.position = building.parts[0].outline[0];
  for (BuildingPart& part : building.parts) {
    for (Vec3& corner : part.outline) corner = rounded(corner - entity.position);
  }
  entity.edit<BuildingsSettings>().list = {std::move(building)};
  return entity;
}

}  // namespace

void setParentInPlace(const Level& level, Entity& entity, Id parent, const Transform& parentWorld) {
  const Transform local = parentWorld.localOf(level.world(entity.id));
  entity.parent = parent;
  entity.place(local);
  entity.scale = glm::clamp(local.scale, 0.001, 1000.0);
}

void reparent(Document& document, const std::vector<Id>& ids, Id parent) {
  const Level& level = document.level();
  changeEach(document, topmost(level, ids), "Change parent", [&](Entity& entity) {
    if (entity.parent != parent && std::ranges::count(level.subtree(entity.id), parent) == 0)
      setParentInPlace(level, entity, parent, level.world(parent));
  });
}

void groupSelection(Document& document) {
  const Level& level = document.level();
  const std::vector<Id> tops = selectedTops(document);
  if (tops.empty()) return;
  Box around;
  for (const Id id : tops) around.add(level.world(id).position);
  EditBuilder edit(level, "Group");
  Entity group;
  group.name = freeName(level, "Group");
  group.parent = level.entity(tops[0])->parent;
  group.position = rounded(level.world(group.parent).unapply({around.centre().x, around.low.y, around.centre().z}));
  const Id id = edit.put(group);
  for (const Id top : tops)
    edit.editEntity(
        top, [&](Entity& entity) { setParentInPlace(level, entity, id, level.world(group.parent) * group.local()); });
  document.apply(edit.finish());
  document.select({id});
}

void ungroupSelection(Document& document) {
  const Level& level = document.level();
  EditBuilder edit(level, "Ungroup");
  std::vector<Id> freed;
  for (const Id group : selectedTops(document)) {
    if (const auto* quarter = level.entity(group)->get<BuildingsSettings>(); quarter && quarter->list.size() > 1) {
      for (const Building& building : quarter->list)
        freed.push_back(edit.put(singleBuilding(*level.entity(group), building)));
      edit.editEntity(group, [](Entity& entity) { entity.components.clear(); });
    }
    if (!level.entity(group)->components.empty()) continue;
    const Id above = level.entity(group)->parent;
    for (const Id id : level.subtree(group)) {
      if (level.entity(id)->parent == group)
        edit.editEntity(freed.emplace_back(id),
                        [&](Entity& entity) { setParentInPlace(level, entity, above, level.world(above)); });
    }
    edit.discard(group);
  }
  document.apply(edit.finish());
  if (!freed.empty()) document.select(freed);
}

void setFlag(Document& document, const std::vector<Id>& ids, bool Entity::*flag, bool value) {
  const bool hides = flag == &Entity::hidden;
  changeEach(document, std::vector(ids), value ? (hides ? "Hide" : "Lock") : (hides ? "Show" : "Unlock"),
             [&](Entity& entity) { entity.*flag = value; });
}

void clearFlags(Document& document) {
  std::vector<Id> flagged;
  for (const auto& [id, entity] : document.level().entities()) {
    if (entity->hidden || entity->locked) flagged.push_back(id);
  }
  changeEach(document, flagged, "Show and unlock all", [](Entity& entity) { entity.hidden = entity.locked = false; });
}

void selectAll(Document& document) {
  std::vector<Id> all;
  for (const auto& [id, entity] : document.level().entities()) {
    if (!entity->parent && !entity->hidden && !entity->locked) all.push_back(id);
  }
  document.select(all);
}

void dropToGround(Document& document) {
  const Level& level = document.level();
  changeEach(document, selectedTops(document), "Drop to ground", [&](Entity& entity) {
    const Box box = document.scene().boundsOf(entity.id);
    if (entity.get<RoadSettings>()) return;
    if (entity.get<BuildingsSettings>())
      return void(entity.edit<BuildingsSettings>().settle(level.world(entity.id), *level.terrain()));
    const Vec3 place = level.world(entity.id).position;
    const Vec3 foot = box.empty() ? place : Vec3(box.centre().x, box.low.y, box.centre().z);
    entity.position =
        rounded(level.world(entity.parent).unapply(place + document.scene().land().groundAt(foot) - foot));
  });
}

}  // namespace grouser
