#include "editor/document/prefabs.h"

#include "simcore/core/text.h"
#include "simcore/level/record_json.h"

namespace grouser {
namespace {

/// Replaces the references among the members of a group, in the components that have any. The others stay shared.
void remapComponents(Entity& entity, const std::map<Id, Id>& ids) {
  for (Entity::Component& component : entity.components) {
    Entity alone;
    alone.components = {component};
    bool isChanged = false;
    visitEntity(alone, FieldKind::Id, [&](const Field& row, void* value) {
      Id& id = *static_cast<Id*>(value);
      if ((row.target == Target::Entity || row.target == Target::Road) && ids.contains(id))
        id = ids.at(id), isChanged = true;
      return true;
    });
    if (isChanged) component = alone.components[0];
  }
}

std::map<Id, Id> reversed(const std::map<Id, Id>& ids) {
  std::map<Id, Id> back;
  for (const auto& [from, to] : ids) back[to] = from;
  return back;
}

/// The entity of each part in the copy that begins at `top`. An entity that was duplicated within the copy counts as
/// added.
std::map<Id, Id> entitiesOfParts(const Level& level, Id top) {
  const std::vector<Id> parts = partsOfPrefab(level, level.entity(top)->prefab);
  const std::set<Id> known(parts.begin(), parts.end());
  std::map<Id, Id> found;
  for (const Id id : level.subtree(top)) {
    if (known.contains(level.entity(id)->prefab)) found.emplace(level.entity(id)->prefab, id);
  }
  return found;
}

/// Adds an entity for each of `parts` that a copy lacks, and notes it in `entities`.
void addMissingParts(EditBuilder& edit, const std::vector<Id>& parts, std::map<Id, Id>& entities) {
  std::vector<Id> missing;
  for (const Id part : parts) {
    if (!entities.contains(part)) entities[missing.emplace_back(part)] = edit.newId();
  }
  for (const Id part : missing) {
    Entity entity = *valueAs<Prefab>(edit.value(part));
    entity.id = entities.at(part);
    entity.prefab = part;
    entity.parent = entities.contains(entity.parent) ? entities.at(entity.parent) : Id();
    remapComponents(entity, entities);
    edit.put(std::move(entity));
  }
}

/// Makes the parts like the entities from `top` down, and returns their ids, parents first. `parts` has those that
/// exist, by entity.
std::vector<Id> writeParts(EditBuilder& edit, Id top, std::map<Id, Id> parts) {
  const Level& level = edit.level();
  const std::vector<Id> members = level.subtree(top);
  for (const Id id : members) {
    if (!parts.contains(id)) parts[id] = edit.newId();
  }
  std::vector<Id> written;
  for (const Id id : members) {
    const Entity& entity = *level.entity(id);
    Prefab part;
    if (id != top) part = Prefab{entity};
    part.id = parts.at(id);
    part.name = id == top && level.prefab(part.id) ? level.prefab(part.id)->name : entity.name;
    part.prefab = {};
    part.parent = id == top ? Id() : parts.at(entity.parent);
    part.components = entity.components;
    remapComponents(part, parts);
    written.push_back(edit.put(std::move(part)));
    edit.editEntity(id,
                    [&](Entity& instance) { instance.prefab = parts.at(id), instance.components = entity.components; });
  }
  return written;
}

}  // namespace

std::vector<Id> partsOfPrefab(const Level& level, Id prefab) {
  if (!level.prefab(prefab)) return {};
  std::multimap<Id, Id> children;
  for (const auto& [id, part] : level.prefabs()) {
    if (id != prefab) children.emplace(part->parent, id);
  }
  std::vector<Id> parts{prefab};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (auto [child, last] = children.equal_range(parts[i]); child != last; ++child) parts.push_back(child->second);
  }
  return parts;
}

Id topOfCopy(const Level& level, Id id) {
  for (const Entity* at = level.entity(id); at; at = level.entity(at->parent)) {
    const Prefab* part = level.prefab(at->prefab);
    if (!part || !level.prefab(part->parent)) return part ? at->id : id;
  }
  return id;
}

void makePrefab(Document& document) {
  const Level& level = document.level();
  EditBuilder edit(level, "Make prefab");
  for (const Id top : topmost(level, document.selection())) {
    if (!level.entity(top)->components.empty() || level.subtree(top).size() > 1) writeParts(edit, top, {});
  }
  document.apply(edit.finish());
}

void placePrefab(Document& document, Id prefab, const Vec3& position) {
  const Level& level = document.level();
  EditBuilder edit(level, "Add " + lowered(level.prefab(prefab)->name));
  std::map<Id, Id> entities;
  addMissingParts(edit, partsOfPrefab(level, prefab), entities);
  edit.editEntity(entities.at(prefab), [&](Entity& top) {
    top.name = freeName(level, top.name);
    top.position = rounded(position);
  });
  document.apply(edit.finish());
  document.select({entities.at(prefab)});
}

void applyToPrefab(Document& document) {
  const Level& level = document.level();
  const auto chosen = std::ranges::find_if(
      document.selection(), [&](Id id) { return level.entity(id) && level.prefab(level.entity(id)->prefab); });
  if (chosen == document.selection().end()) return;
  const Id top = topOfCopy(level, *chosen), prefab = level.entity(top)->prefab;
  EditBuilder edit(level, "Apply to prefab");
  const std::vector<Id> before = partsOfPrefab(level, prefab);
  // A part whose copy has lost its top is applied alone, and so are its own parts.
  if (level.prefab(level.prefab(prefab)->parent)) {
    Prefab part = *level.prefab(prefab);
    part.components = level.entity(top)->components;
    edit.put(std::move(part));
    return document.apply(edit.finish());
  }
  const std::vector<Id> now = writeParts(edit, top, reversed(entitiesOfParts(level, top)));
  std::vector<Id> gone, added;
  std::ranges::copy_if(before, std::back_inserter(gone), [&](Id part) { return std::ranges::count(now, part) == 0; });
  std::ranges::copy_if(now, std::back_inserter(added), [&](Id part) { return !level.prefab(part); });
  const std::vector<Id> goneParts = gone;
  for (const auto& [id, entity] : level.entities()) {
    if (entity->prefab != prefab || id == top) continue;
    std::map<Id, Id> entities = entitiesOfParts(level, id);
    for (const Id part : goneParts) {
      if (entities.contains(part)) gone.push_back(entities.at(part));
    }
    // A part is not added below one that this copy has deleted.
    std::vector<Id> wanted;
    for (const Id part : added) {
      const Id parent = valueAs<Prefab>(edit.value(part))->parent;
      if (entities.contains(parent) || std::ranges::count(wanted, parent) > 0) wanted.push_back(part);
    }
    addMissingParts(edit, wanted, entities);
    for (const auto& [part, member] : entities)
      edit.editEntity(member, [&](Entity& copy) { remapComponents(copy, entities); });
  }
  if (!gone.empty()) edit.remove(gone);
  document.apply(edit.finish());
}

void revertToPrefab(Document& document) {
  const Level& level = document.level();
  EditBuilder edit(level, "Revert to prefab");
  for (const Id selected : topmost(level, document.selection())) {
    const Id top = topOfCopy(level, selected);
    std::map<Id, Id> entities = entitiesOfParts(level, top);
    addMissingParts(edit, partsOfPrefab(level, level.entity(selected)->prefab), entities);
    for (const Id id : level.subtree(selected)) {
      const Prefab* part = level.prefab(level.entity(id)->prefab);
      if (!part || (id != selected && !entities.contains(part->id))) continue;
      edit.editEntity(id, [&](Entity& entity) {
        entity.components = part->components;
        remapComponents(entity, entities);
        if (id != top) entity.position = part->position, entity.rotation = part->rotation, entity.scale = part->scale;
      });
    }
  }
  document.apply(edit.finish());
}

void unpackPrefab(Document& document) {
  const Level& level = document.level();
  EditBuilder edit(level, "Unpack prefab");
  for (const Id selected : document.selection()) {
    if (!level.entity(selected)) continue;
    for (const auto& [part, id] : entitiesOfParts(level, selected))
      edit.editEntity(id, [](Entity& entity) { entity.prefab = {}; });
  }
  document.apply(edit.finish());
}

}  // namespace grouser
