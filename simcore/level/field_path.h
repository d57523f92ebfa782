// Reads and sets any field by its path, for the inspector and for --set.
#pragma once

#include <string>
#include <vector>

#include "simcore/level/edit_builder.h"
#include "simcore/level/fields/json.h"

namespace grouser {

/// The keys and list indices that lead from a record to one of its fields.
using FieldPath = std::vector<std::string>;

/// Null where the record has no such field.
const Json* findField(const Json& record, const FieldPath& path);

/// Sets a field, with the checks that loading a file makes. An entity's component takes an object, or null to remove
/// it.
Result<> setField(EditBuilder& edit, Id id, const FieldPath& path, const Json& value);

/// Carries out "traffic.cars=20", "player.tank.body.mass=9000" or "Tank.position=1,0,2". docs/commands.md has the
/// forms.
Result<> assignField(EditBuilder& edit, const std::string& assignment);

}  // namespace grouser
