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

/// What every level can have.
const std::vector<CatalogueItem>& builtInItems();
/// The level's own models and prefabs.
std::vector<CatalogueItem> itemsOf(const Level& level);

/// How an item looks. That of a built-in model takes reading it, which is safe from any thread.
Appearance lookOfBuiltIn(const std::string& key);
Appearance lookOfItem(const Document& document, const std::string& key);

/// One undo step, after which the new entity is selected.
Result<> placeItem(Document& document, const std::string& key, const Vec3& position);

}  // namespace grouser
