// The Level: the in-memory document of entities, prefabs, assets, settings and terrain.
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

  /// An empty level on flat soil.
  Level();

  const Table<Entity>& entities() const { return entities_; }
  const Table<Prefab>& prefabs() const { return prefabs_; }
  const Table<AssetEntry>& assets() const { return assets_; }
  const LevelSettings& settings() const { return *settings_; }
  const std::shared_ptr<const Terrain>& terrain() const { return terrain_; }
  std::uint64_t nextId() const { return nextId_; }
  /// Advances the next id by a random gap drawn from `seed`, so that copies of a project which are edited separately
  /// allocate different ids. Ids still increase, and so keep the order in which records were made.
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
  /// The id and name of every record that a reference to `target` may point at.
  std::vector<std::pair<Id, std::string>> candidates(Target target) const;
  bool holds(Target target, Id id) const;
  std::string nameOf(Target target, Id id) const;

  /// An entity's world transform, or the identity if there is no such entity.
  Transform world(Id id) const;
  /// The entity and its descendants, parents first.
  std::vector<Id> subtree(Id id) const;
  /// Whether the entity or any of its ancestors has `flag` set.
  bool inherits(Id id, bool Entity::*flag) const;
  /// The entities that an applied edit added, removed or changed, directly or through an ancestor or an asset.
  std::set<Id> touchedBy(const Edit& edit) const;

  void apply(const Edit& edit);

  /// The top-level keys of the file that this version does not know.
  Record unknownKeys;
  /// The next id below `firstScatteredId`, saved as the file's `next_id`. Scattered ids do not advance it, so two git
  /// branches that both add records do not conflict over that line.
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
