#include "simcore/level/edit_builder.h"

#include <cassert>
#include <utility>

#include "simcore/level/record_json.h"

namespace grouser {
namespace {

bool sameContents(const Value& a, const Value& b) {
  if (a == b) return true;
  if (a.index() != b.index()) return false;
  if (valueAs<Terrain>(a) && valueAs<Terrain>(a)->tiles() != valueAs<Terrain>(b)->tiles()) return false;
  return recordToJson(a) == recordToJson(b);
}

/// Whether a reference names an entity, an asset or a prefab. Layers and ground materials have their own ids.
bool namesATable(Target target) { return target != Target::Layer && target != Target::GroundMaterial; }

}  // namespace

Value EditBuilder::value(Id id) const {
  const auto found = staged_.find(id);
  return found == staged_.end() ? level_.value(id) : found->second;
}

bool EditBuilder::assignId(const Field& row, void* id) {
  Id& held = *static_cast<Id*>(id);
  if (row.target != Target::Self) return true;
  if (!held) held = newId();
  reserve(held);
  return true;
}

Id EditBuilder::put(Entity entity) {
  visitEntity(entity, FieldKind::Id, std::bind_front(&EditBuilder::assignId, this));
  const Id id = entity.id;
  staged_[id] = std::make_shared<const Entity>(std::move(entity));
  return id;
}

Id EditBuilder::put(AssetEntry asset) {
  assignId(Field(), &asset.id);
  const Id id = asset.id;
  staged_[id] = std::make_shared<const AssetEntry>(std::move(asset));
  return id;
}

Id EditBuilder::put(Prefab prefab) {
  visitEntity(prefab, FieldKind::Id, std::bind_front(&EditBuilder::assignId, this));
  const Id id = prefab.id;
  if (const Value before = value(id); valueAs<Prefab>(before)) {
    for (const auto& [instanceId, instance] : level_.entities()) {
      if (instance->prefab != id) continue;
      editEntity(instanceId, [&](Entity& entity) {
        const Json overrides = overridesToJson(entity, *valueAs<Prefab>(before));
        entity.components = prefab.components;
        JsonReader reader;
        [[maybe_unused]] const Result<> done = readEntity(reader, overrides, entity, "");
        assert(done);
        // A part of a group also passes on its place within that group.
        for (const auto member : {&Entity::position, &Entity::rotation, &Entity::scale}) {
          if (prefab.parent && entity.*member == valueAs<Prefab>(before)->*member) entity.*member = prefab.*member;
        }
      });
    }
  }
  staged_[id] = std::make_shared<const Prefab>(std::move(prefab));
  return id;
}

void EditBuilder::put(LevelSettings settings) {
  visitFields(&settings, fieldType<LevelSettings>(), FieldKind::Id, std::bind_front(&EditBuilder::assignId, this));
  staged_[settingsId] = std::make_shared<const LevelSettings>(std::move(settings));
}

void EditBuilder::remove(const std::vector<Id>& ids) {
  std::set<Id> gone;
  for (const Id top : ids) {
    if (top == settingsId || top == terrainId) continue;
    for (const Id id : level_.subtree(top)) gone.insert(id);
  }
  bool cleared = false;
  const auto clear = [&](const Field& row, void* id) {
    Id& held = *static_cast<Id*>(id);
    if (!namesATable(row.target) || row.target == Target::Self || !gone.contains(held)) return true;
    held = {};
    cleared = true;
    return false;
  };
  for (const Id id : gone) staged_[id] = {};
  for (const auto& [id, unchanged] : level_.entities()) {
    const Value held = value(id);
    if (!valueAs<Entity>(held)) continue;
    Entity copy = *valueAs<Entity>(held);
    visitEntity(copy, FieldKind::Id, clear);
    if (std::exchange(cleared, false)) put(std::move(copy));
  }
  editSettings(
      [&](LevelSettings& settings) { visitFields(&settings, fieldType<LevelSettings>(), FieldKind::Id, clear); });
}

void EditBuilder::replace(Id gone, Id heir) {
  bool changed = false;
  const auto redirect = [&](const Field& row, void* id) {
    Id& held = *static_cast<Id*>(id);
    if (held == gone && (row.target == Target::Entity || row.target == Target::Road))
      std::tie(held, changed) = std::pair(heir, true);
    return true;
  };
  discard(gone);
  for (const auto& [id, unchanged] : level_.entities()) {
    const Value held = value(id);
    if (!valueAs<Entity>(held)) continue;
    Entity copy = *valueAs<Entity>(held);
    if (copy.parent == gone) {
      // If the heir is this child or its descendant, making the heir its parent would form a cycle.
      const bool aboveHeir = std::ranges::count(level_.subtree(id), heir) > 0;
      copy.parent = aboveHeir ? level_.entity(gone)->parent : heir;
      copy.place(level_.world(copy.parent).localOf(level_.world(id)));
      changed = true;
    }
    visitEntity(copy, FieldKind::Id, redirect);
    if (std::exchange(changed, false)) put(std::move(copy));
  }
  editSettings(
      [&](LevelSettings& settings) { visitFields(&settings, fieldType<LevelSettings>(), FieldKind::Id, redirect); });
}

std::vector<Id> EditBuilder::duplicate(const std::vector<Id>& ids) {
  std::map<Id, Id> copyOf;
  std::vector<Id> tops = topmost(level_, ids);
  for (const Id top : tops) {
    for (const Id id : level_.subtree(top)) copyOf[id] = newId();
  }
  for (const auto& [original, copy] : copyOf) {
    Entity entity = *level_.entity(original);
    visitEntity(entity, FieldKind::Id, [&](const Field& row, void* id) {
      Id& held = *static_cast<Id*>(id);
      if (namesATable(row.target) && copyOf.contains(held)) {
        held = copyOf[held];
      } else if (row.target == Target::Self) {
        held = {};
      }
      return true;
    });
    put(std::move(entity));
  }
  for (Id& top : tops) top = copyOf[top];
  return tops;
}

Edit EditBuilder::finish() const {
  Edit edit{label_, {}, nextId_};
  for (const auto& [id, after] : staged_) {
    Value before = level_.value(id);
    if (!sameContents(before, after)) edit.changes.push_back({id, std::move(before), after});
  }
  return edit;
}

Edit editBetween(const Level& from, const Level& to, std::string label) {
  std::map<Id, Value> after{{settingsId, to.value(settingsId)}};
  for (const Level* level : {&from, &to}) {
    for (const auto& [id, entity] : level->entities()) after[id] = to.value(id);
    for (const auto& [id, prefab] : level->prefabs()) after[id] = to.value(id);
    for (const auto& [id, asset] : level->assets()) after[id] = to.value(id);
  }
  // Tiles are compared by pointer, so reuse the old pointer for each tile whose contents are unchanged.
  Terrain::Tiles tiles = to.terrain()->tiles();
  const Terrain::Tiles& before = from.terrain()->tiles();
  for (std::size_t i = 0; i < std::min(tiles.size(), before.size()); ++i) {
    if (tiles[i] != before[i] && *tiles[i] == *before[i]) tiles[i] = before[i];
  }
  after[terrainId] = std::make_shared<const Terrain>(to.terrain()->layout(), std::move(tiles));
  Edit edit{std::move(label), {}, std::max(from.nextId(), to.nextId())};
  for (const auto& [id, value] : after) {
    if (!sameContents(from.value(id), value)) edit.changes.push_back({id, from.value(id), value});
  }
  return edit;
}

std::vector<Id> topmost(const Level& level, const std::vector<Id>& ids) {
  const std::set<Id> all(ids.begin(), ids.end());
  std::vector<Id> tops;
  for (const Id id : ids) {
    const Entity* at = level.entity(id);
    while (at && level.entity(at->parent) && !all.contains(at->parent)) at = level.entity(at->parent);
    if (at && !all.contains(at->parent)) tops.push_back(id);
  }
  return tops;
}

FreeNames::FreeNames(const Level& level) {
  for (const auto& [id, entity] : level.entities()) taken_.insert(entity->name);
}

std::string FreeNames::take(const std::string& base) {
  std::string name = base;
  for (int& number = lastNumbers_.try_emplace(base, 1).first->second; !taken_.insert(name).second;)
    name = base + ' ' + std::to_string(++number);
  return name;
}

std::string withoutNumber(const std::string& name) { return name.substr(0, name.find_last_not_of(" 0123456789") + 1); }

}  // namespace grouser
