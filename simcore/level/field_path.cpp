#include "simcore/level/field_path.h"

#include <utility>

#include "simcore/core/text.h"
#include "simcore/level/components.h"
#include "simcore/level/record_json.h"

namespace grouser {
namespace {

const Json* childOf(const Json& parent, const std::string& key) {
  if (parent.is_object()) return parent.contains(key) ? &parent[key] : nullptr;
  for (std::size_t i = 0; parent.is_array() && i < parent.size(); ++i) {
    if (std::to_string(i) == key || (parent.size() == 3 && parent[i].is_number() && key == std::string(1, "xyz"[i]))) {
      return &parent[i];
    }
  }
  return nullptr;
}

/// A record's JSON with every key that can be set, including those that the saved form omits.
Json settableJson(const Value& record) {
  Json json = recordToJson(record);
  if (valueAs<Entity>(record) || valueAs<Prefab>(record)) {
    json.emplace("parent", nullptr);
    json.emplace("prefab", nullptr);
    json.emplace("hidden", false);
    json.emplace("locked", false);
    for (const ComponentType& component : componentTypes()) json.emplace(component.key, nullptr);
  }
  return json;
}

std::string whyNotFound(const Json& record, const FieldPath& path) {
  const Json* at = &record;
  std::size_t depth = 0;
  while (const Json* next = childOf(*at, path[depth])) at = next, ++depth;
  const std::string above = joined(FieldPath(path.begin(), path.begin() + depth), ".");
  if (at->is_null()) return above + " is not set, so it has no " + path[depth];
  std::vector<std::string> keys;
  for (auto item = at->begin(); at->is_object() && item != at->end(); ++item) keys.push_back(item.key());
  return "there is no field " + joined(path, ".") + (keys.empty() ? "" : "; there are " + joined(keys, ", "));
}

/// An entity's parent is an entity, and that of a prefab's part is a prefab.
template <class T>
Result<> checkParent(const EditBuilder& edit, const T& entity) {
  for (Id above = entity.parent; above; above = valueAs<T>(edit.value(above))->parent) {
    if (above == entity.id) return failure("an entity cannot be below itself");
    if (!valueAs<T>(edit.value(above))) return failure("there is no entity " + std::to_string(above.value));
  }
  return {};
}

template <class T>
Result<> putRead(EditBuilder& edit, const Json& json) {
  T record;
  JsonReader reader;
  if constexpr (std::is_base_of_v<Entity, T>) {
    if (auto done = readEntity(reader, json, record, ""); !done) return done;
    if (auto done = checkParent(edit, record); !done) return done;
  } else {
    if (auto done = reader.read(json, record, ""); !done) return done;
  }
  edit.put(std::move(record));
  return {};
}

Result<> putLayout(EditBuilder& edit, const Terrain& terrain, const Json& json) {
  TerrainLayout layout;
  if (auto done = JsonReader().read(json, layout, ""); !done) return done;
  const auto isBlank = [](const auto& tile) { return tile == TerrainTile::blank(); };
  const bool resized = layout.cellsX != terrain.layout().cellsX || layout.cellsZ != terrain.layout().cellsZ;
  if (resized && !std::all_of(terrain.tiles().begin(), terrain.tiles().end(), isBlank)) {
    return failure("only flat, unpainted terrain can change its number of cells");
  }
  edit.put(std::make_shared<const Terrain>(layout, terrain.tiles()));
  return {};
}

/// Finds the record whose name or id begins `path`, and strips that prefix from `path`. A name may hold dots, so the
/// longest match wins.
template <class T>
Result<Id> takeRecord(const Level::Table<T>& table, const std::string& noun, std::string& path) {
  std::vector<Id> found;
  std::size_t length = 0;
  for (const auto& [id, record] : table) {
    for (const std::string& name : {std::to_string(id.value), record->name}) {
      if (!path.starts_with(name + '.') || name.size() < length) continue;
      if (std::exchange(length, name.size()) < name.size()) found.clear();
      if (found.empty() || found.back() != id) found.push_back(id);
    }
  }
  if (found.empty()) return failure("no " + noun + " is named " + inQuotes(split(path, '.')[0]));
  if (found.size() > 1) return failure("more than one is named " + inQuotes(path.substr(0, length)) + "; use its id");
  path.erase(0, length + 1);
  return found[0];
}

Result<Id> takeOwner(const Level& level, std::string& path) {
  const auto take = [&](std::string_view prefix) {
    return path.starts_with(prefix) && (path.erase(0, prefix.size()), true);
  };
  if (take("entities.")) return takeRecord(level.entities(), "entity", path);
  if (take("assets.")) return takeRecord(level.assets(), "asset", path);
  if (take("prefabs.")) return takeRecord(level.prefabs(), "prefab", path);
  if (take("terrain.")) return terrainId;
  if (take("player.")) {
    if (!level.entity(level.settings().player)) return failure("the level has no player");
    return level.settings().player;
  }
  if (take("settings.") || toJson(level.settings()).contains(split(path, '.')[0])) return settingsId;
  return takeRecord(level.entities(), "setting or entity", path);
}

/// The last field table row along a path, or null if the path names none.
const Field* rowAt(const Value& record, const FieldPath& path) {
  const FieldType* type = valueAs<LevelSettings>(record) ? &fieldType<LevelSettings>()
                          : valueAs<Terrain>(record)     ? &fieldType<TerrainLayout>()
                                                         : &fieldType<Entity>();
  const Field* row = nullptr;
  for (const std::string& key : path) {
    if (const ComponentType* component = &key == path.data() ? findComponentType(key) : nullptr) {
      type = component->type;
    } else if (type->table) {
      const auto found = std::ranges::find(type->table(), key, &Field::key);
      if (found == type->table().end()) return nullptr;
      row = &*found;
      type = row->type;
    } else if (type->element) {
      type = type->element;
    }
  }
  return row;
}

Json valueFromText(const std::string& text, const Json* current) {
  if (current && current->is_string()) return text;
  if (const std::optional<double> number = parseNumber(text); number && text.find(',') == std::string::npos) {
    return std::trunc(*number) == *number && std::abs(*number) < 0x1p53 ? Json(std::llround(*number)) : Json(*number);
  }
  if (text == "auto" || text == "none") return {};
  if (Result<Json> json = parseJson(text)) return *json;
  return parseJson('[' + text + ']').value_or(Json(text));
}

}  // namespace

const Json* findField(const Json& record, const FieldPath& path) {
  const Json* at = &record;
  for (std::size_t i = 0; at && i < path.size(); ++i) at = childOf(*at, path[i]);
  return at;
}

Result<> setField(EditBuilder& edit, Id id, const FieldPath& path, const Json& value) {
  const Value record = edit.value(id);
  if (path.empty() || record.index() == 0) return failure("there is nothing to change");
  if (path.back() == "id") return failure("an id cannot be changed");
  Json json = settableJson(record);
  const Json* place = findField(json, path);
  if (!place) return failure(whyNotFound(json, path));
  *const_cast<Json*>(place) = value;

  if (valueAs<Entity>(record)) return putRead<Entity>(edit, json);
  if (valueAs<Prefab>(record)) return putRead<Prefab>(edit, json);
  if (valueAs<AssetEntry>(record)) return putRead<AssetEntry>(edit, json);
  if (valueAs<LevelSettings>(record)) return putRead<LevelSettings>(edit, json);
  return putLayout(edit, *valueAs<Terrain>(record), json);
}

Result<> assignField(EditBuilder& edit, const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  std::string rest = assignment.substr(0, equals);
  const Result<Id> owner =
      equals == std::string::npos ? failure("write it as PATH=VALUE") : takeOwner(edit.level(), rest);
  return owner
      .and_then([&](Id id) {
        const FieldPath path = split(rest, '.');
        const Json record = recordToJson(edit.value(id));
        const std::string text = assignment.substr(equals + 1);
        Result<> done = setField(edit, id, path, valueFromText(text, findField(record, path)));
        const Field* row = done ? nullptr : rowAt(edit.value(id), path);
        const auto named = row && row->target != Target::Self ? edit.level().candidates(row->target)
                                                              : std::vector<std::pair<Id, std::string>>();
        if (std::ranges::count(named, text, &std::pair<Id, std::string>::second) != 1) return done;
        return setField(edit, id, path,
                        std::ranges::find(named, text, &std::pair<Id, std::string>::second)->first.value);
      })
      .map_error([&](const std::string& cause) { return "Cannot set " + assignment + ": " + cause + "."; });
}

}  // namespace grouser
