// General editing commands on a document: import, delete, duplicate, and field changes. Each is one undo step.
#pragma once

#include <string>

#include "editor/document/document.h"
#include "simcore/level/field_path.h"
#include "simcore/level/fields/json.h"
#include "simcore/level/geometry/primitives.h"

namespace grouser {

/// Places the model at a point, selects it, and makes it the player if it is a vehicle. A sample car near a road joins
/// the traffic instead.
void importModel(Document& document, const LoadedModel& loaded, const Vec3& position);
void addFollowCamera(Document& document);
void deleteSelection(Document& document);
void duplicateSelection(Document& document);
void makeSelectionThePlayer(Document& document);
/// Replaces an asset's rig. If the rig's kind changes, entities that use the asset become that kind of vehicle.
void replaceRig(Document& document, Id asset, const Rig& rig, const std::string& label);
/// Like `replaceRig`, for an edit by the user: the fields that change are no longer marked as guesses.
void setRig(Document& document, Id asset, const Rig& rig, const std::string& label);
/// Sets the field at `path` in every record of `ids`. If any record rejects the value, none is changed.
Result<> changeField(Document& document, const std::vector<Id>& ids, const FieldPath& path, const Json& value);
inline Result<> changeField(Document& document, Id id, const FieldPath& path, const Json& value) {
  return changeField(document, std::vector{id}, path, value);
}

/// Sets one field of a material's override, and adds the override if there is none. An empty `key` removes the
/// override.
Result<> changeMaterial(Document& document, Id asset, int material, const std::string& key, const Json& value);

}  // namespace grouser
