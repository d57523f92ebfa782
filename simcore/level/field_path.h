#pragma once

#include <string>
#include <vector>

#include "simcore/level/edit_builder.h"
#include "simcore/level/fields/json.h"

// Changing any field by its name: what the inspector and --set both do.
namespace grouser {

/// Keys and list places, from a record down.
using FieldPath = std::vector<std::string>;

/// Null where the record has no such field.
const Json* findField(const Json& record, const FieldPath& path);

/// The value is checked as one from a file is. Under an entity, a component's key takes an object or null.
Result<> setField(EditBuilder& edit, Id id, const FieldPath& path, const Json& value);

/// Carries out "traffic.cars=20", "player.tank.body.mass=9000" or "Tank.position=1,0,2". docs/commands.md has the
/// forms.
Result<> assignField(EditBuilder& edit, const std::string& assignment);

}  // namespace grouser
