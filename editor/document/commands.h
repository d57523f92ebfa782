#pragma once

#include <string>

#include "editor/document/document.h"
#include "simcore/level/field_path.h"
#include "simcore/level/fields/json.h"
#include "simcore/level/geometry/primitives.h"

// What the menus do to a document. Each is one undo step.
namespace grouser {

/// Places the model at a point, selects it, and makes it the player if it is a vehicle. A sample car near a road joins
/// the traffic instead.
void importModel(Document& document, const LoadedModel& loaded, const Vec3& position);
void addFollowCamera(Document& document);
void deleteSelection(Document& document);
void duplicateSelection(Document& document);
void makeSelectionThePlayer(Document& document);
/// Entities that show the asset become the kind of vehicle that its rig is.
void replaceRig(Document& document, Id asset, const Rig& rig, const std::string& label);
/// The same for a change by hand, after which what it changed is no longer a guess.
void setRig(Document& document, Id asset, const Rig& rig, const std::string& label);
/// In all of them, or if one refuses, in none.
Result<> changeField(Document& document, const std::vector<Id>& ids, const FieldPath& path, const Json& value);
inline Result<> changeField(Document& document, Id id, const FieldPath& path, const Json& value) {
  return changeField(document, std::vector{id}, path, value);
}

/// Sets one field of the override of a model's material, which it adds if there is none. An empty key removes it.
Result<> changeMaterial(Document& document, Id asset, int material, const std::string& key, const Json& value);

}  // namespace grouser
