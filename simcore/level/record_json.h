// Converts single records to and from JSON. An entity's components are keys beside its own fields.
#pragma once

#include "simcore/level/edit.h"
#include "simcore/level/fields/json.h"

namespace grouser {

Json entityToJson(const Entity& entity);
/// An instance's JSON without the values that equal its prefab's. A component that the instance has removed is null.
Json overridesToJson(const Entity& entity, const Prefab& prefab);
/// Reads over `entity`, so the components that it already has give the values that `json` leaves out.
Result<> readEntity(JsonReader& reader, const Json& json, Entity& entity, const std::string& path);

/// The fields of any record; for terrain, its layout.
Json recordToJson(const Value& value);

/// Calls `visit` as visitFields does, on an entity's own fields and on private copies of its components.
void visitEntity(Entity& entity, FieldKind kind, const std::function<bool(const Field&, void*)>& visit);

}  // namespace grouser
