// Builds Edits: adding, changing, removing and duplicating a level's records, and finding unused names.
#pragma once

#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "simcore/level/level.h"

namespace grouser {

/// Stages changes to a level and collects them into one Edit. The level itself is not modified.
class EditBuilder {
 public:
  EditBuilder(const Level& level, std::string label)
      : level_(level), label_(std::move(label)), nextId_(level.nextId()) {}

  const Level& level() const { return level_; }
  Id newId() { return {nextId_++}; }
  /// Keeps new ids above one that came from elsewhere.
  void reserve(Id id) { nextId_ = std::max(nextId_, id.value + 1); }
  /// The record with this id, including the changes staged so far.
  Value value(Id id) const;

  // A record whose id is zero is given one, and so is each waypoint or layer within it.
  Id put(Entity entity);
  Id put(AssetEntry asset);
  /// Also updates the prefab's instances, which keep their overrides.
  Id put(Prefab prefab);
  void put(LevelSettings settings);
  void put(std::shared_ptr<const Terrain> terrain) { staged_[terrainId] = std::move(terrain); }

  /// Removes entities with their descendants, or assets, and clears every reference to them.
  void remove(const std::vector<Id>& ids);
  /// Removes the entity `gone`, and moves its children and every reference to it over to `heir`.
  void replace(Id gone, Id heir);
  /// Removes one record without clearing the references to it.
  void discard(Id id) { staged_[id] = {}; }
  /// Copies entities with their descendants; references among them point at the copies. Returns the copies of `ids`.
  std::vector<Id> duplicate(const std::vector<Id>& ids);

  // Shorthands that copy a record, let `modify` change the copy, and put it.
  template <class Modify>
  void editEntity(Id id, Modify&& modify) {
    editCopy<Entity>(id, modify);
  }
  template <class Modify>
  void editAsset(Id id, Modify&& modify) {
    editCopy<AssetEntry>(id, modify);
  }
  template <class Modify>
  void editSettings(Modify&& modify) {
    editCopy<LevelSettings>(settingsId, modify);
  }

  /// Returns the staged changes as an Edit, without those that leave a record as it was.
  Edit finish() const;

 private:
  template <class T, class Modify>
  void editCopy(Id id, Modify& modify) {
    const Value held = value(id);
    if (!valueAs<T>(held)) return;
    T copy = *valueAs<T>(held);
    modify(copy);
    put(std::move(copy));
  }
  bool assignId(const Field& row, void* id);

  const Level& level_;
  std::string label_;
  std::uint64_t nextId_;
  std::map<Id, Value> staged_;
};

/// The edit that turns `from` into `to`, such as an open level into its file's newer contents.
Edit editBetween(const Level& from, const Level& to, std::string label);
/// Those of `ids` that are entities with no ancestor among them.
std::vector<Id> topmost(const Level& level, const std::vector<Id>& ids);

/// Gives out names that no entity has yet.
class FreeNames {
 public:
  explicit FreeNames(const Level& level);
  /// `base`, or `base` with the first number that is free.
  std::string take(const std::string& base);

 private:
  std::unordered_set<std::string> taken_;
  std::map<std::string, int> lastNumbers_;  ///< The last number tried for each base name.
};

/// One unused name. Each call reads every entity's name, so use one FreeNames to get many.
inline std::string freeName(const Level& level, const std::string& base) { return FreeNames(level).take(base); }
/// "Tree 12" gives "Tree".
std::string withoutNumber(const std::string& name);

}  // namespace grouser
