// The catalogue of items that can be placed in a level: built-in ones, and the level's own models and prefabs.
#pragma once

#include <string>
#include <vector>

#include "editor/document/document.h"

namespace grouser {

/// Something that can be placed in a level.
struct CatalogueItem {
  std::string key;  ///< "builtin:tank.fbx", "wall", "asset:12", "prefab:13".
  std::string title;
  std::string group;
};

/// The items that are available in every level.
const std::vector<CatalogueItem>& builtInItems();
/// The level's own models and prefabs.
std::vector<CatalogueItem> itemsOf(const Level& level);

/// An item's appearance. `lookOfBuiltIn` may have to read a model, and is safe to call from any thread.
Appearance lookOfBuiltIn(const std::string& key);
Appearance lookOfItem(const Document& document, const std::string& key);

/// Adds the item to the level as one undo step, and selects the new entity.
Result<> placeItem(Document& document, const std::string& key, const Vec3& position);

/// The model or the prefab that the key of one of `itemsOf` names.
Id idInKey(const std::string& key);

}  // namespace grouser
