#include "simcore/level/record_json.h"

#include "simcore/level/components.h"

namespace grouser {
namespace {

void removeEqual(Json& object, const Json& base) {
  for (const auto& [key, inherited] : base.items()) {
    if (!object.contains(key)) continue;
    if (object[key] == inherited) {
      object.erase(key);
    } else if (object[key].is_object() && inherited.is_object()) {
      removeEqual(object[key], inherited);
    }
  }
}

}  // namespace

Json entityToJson(const Entity& entity) {
  Json json = toJson(entity);
  for (const char* rare : {"parent", "prefab", "hidden", "locked"}) {
    if (json[rare].is_null() || json[rare] == false) json.erase(rare);
  }
  for (const ComponentType& component : componentTypes()) {
    if (const void* settings = entity.find(*component.type)) json[component.key] = toJson(settings, *component.type);
  }
  return json;
}

Json overridesToJson(const Entity& entity, const Prefab& prefab) {
  Json json = entityToJson(entity);
  for (const ComponentType& component : componentTypes()) {
    const void* inherited = prefab.find(*component.type);
    if (!inherited) continue;
    Json& own = json[component.key];
    if (own.is_null()) continue;
    removeEqual(own, toJson(inherited, *component.type));
    if (own.empty()) json.erase(component.key);
  }
  return json;
}

Result<> readEntity(JsonReader& reader, const Json& json, Entity& entity, const std::string& path) {
  const auto isComponent = [](std::string_view key) { return findComponentType(key) != nullptr; };
  if (auto done = reader.read(json, &entity, fieldType<Entity>(), path, isComponent); !done) return done;
  for (const ComponentType& component : componentTypes()) {
    const Json* given = findKey(json, component.key);
    if (!given) continue;
    const FieldType& type = *component.type;
    std::shared_ptr<void> settings;
    if (!given->is_null()) {
      settings = entity.find(type) ? type.clone(entity.find(type)) : type.make();
      const std::string inner = path.empty() ? component.key : path + '.' + component.key;
      if (auto done = reader.read(*given, settings.get(), type, inner); !done) return done;
    }
    entity.put(type, std::move(settings));
  }
  return {};
}

Json recordToJson(const Value& value) {
  if (const auto* entity = valueAs<Entity>(value)) return entityToJson(*entity);
  if (const auto* prefab = valueAs<Prefab>(value)) return entityToJson(*prefab);
  if (const auto* asset = valueAs<AssetEntry>(value)) return toJson(*asset);
  if (const auto* settings = valueAs<LevelSettings>(value)) return toJson(*settings);
  if (const auto* terrain = valueAs<Terrain>(value)) return toJson(terrain->layout());
  return {};
}

void visitEntity(Entity& entity, FieldKind kind, const std::function<bool(const Field&, void*)>& visit) {
  visitFields(&entity, fieldType<Entity>(), kind, visit);
  for (Entity::Component& component : entity.components) {
    std::shared_ptr<void> copy = component.type->clone(component.settings.get());
    visitFields(copy.get(), *component.type, kind, visit);
    component.settings = std::move(copy);
  }
}

}  // namespace grouser
