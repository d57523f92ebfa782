#pragma once

#include <map>
#include <set>
#include <vector>

#include "simcore/level/edit.h"

namespace grouser {

/// All that a project saves. The records are immutable and shared, so a copy costs only its tables.
class Level {
 public:
  template <class T>
  using Table = std::map<Id, std::shared_ptr<const T>>;

  /// Empty, on flat soil.
  Level();

  const Table<Entity>& entities() const { return entities_; }
  const Table<Prefab>& prefabs() const { return prefabs_; }
  const Table<AssetEntry>& assets() const { return assets_; }
  const LevelSettings& settings() const { return *settings_; }
  const std::shared_ptr<const Terrain>& terrain() const { return terrain_; }
  std::uint64_t nextId() const { return nextId_; }
  /// Moves the next id on by a gap that `seed` picks, so that copies of a project which are edited apart give out
  /// different ids. Ids still rise, and so keep the order in which things were made.
  void scatterIds(std::uint64_t seed);

  Value value(Id id) const;
  const Entity* entity(Id id) const {
    const auto found = entities_.find(id);
    return found == entities_.end() ? nullptr : found->second.get();
  }
  const Prefab* prefab(Id id) const { return valueAs<Prefab>(value(id)); }
  const AssetEntry* asset(Id id) const { return valueAs<AssetEntry>(value(id)); }
  /// The asset that an entity shows, if any.
  const AssetEntry* assetOf(const Entity& entity) const;
  /// The things that a reference may name, each with its name.
  std::vector<std::pair<Id, std::string>> candidates(Target target) const;
  bool holds(Target target, Id id) const;
  std::string nameOf(Target target, Id id) const;

  /// The identity for an id that names nothing.
  Transform world(Id id) const;
  /// The entity and all below it, parents first.
  std::vector<Id> subtree(Id id) const;
  /// Whether the entity, or one above it, has that flag set.
  bool inherits(Id id, bool Entity::*flag) const;
  /// The entities that an edit, already applied, added, removed, changed or moved by way of a parent or an asset.
  std::set<Id> touchedBy(const Edit& edit) const;

  void apply(const Edit& edit);

  /// The top-level keys of the file that this version does not know.
  Record unknownKeys;
  /// Above every id that is below `firstScatteredId`. It is the file's `next_id`, which so stays the same on two
  /// branches that both add things.
  std::uint64_t nextPlainId = 10;

 private:
  Table<Entity> entities_;
  Table<Prefab> prefabs_;
  Table<AssetEntry> assets_;
  std::shared_ptr<const LevelSettings> settings_;
  std::shared_ptr<const Terrain> terrain_;
  std::set<std::pair<Id, Id>> children_;  ///< Parent, child.
  std::uint64_t nextId_ = 10;
};

}  // namespace grouser
