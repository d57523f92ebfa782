// An Edit: a reversible set of changes to a level, held as each record's value before and after.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "simcore/level/asset_entry.h"
#include "simcore/level/entity.h"
#include "simcore/level/geometry/terrain.h"
#include "simcore/level/level_settings.h"

namespace grouser {

/// The record that a level holds under one id, or `monostate` for none.
using Value = std::variant<std::monostate, std::shared_ptr<const Entity>, std::shared_ptr<const Prefab>,
                           std::shared_ptr<const AssetEntry>, std::shared_ptr<const LevelSettings>,
                           std::shared_ptr<const Terrain>>;

template <class T>
const T* valueAs(const Value& value) {
  const auto* held = std::get_if<std::shared_ptr<const T>>(&value);
  return held ? held->get() : nullptr;
}

/// The reserved ids of a level's settings and terrain. No file can hold ids this large.
inline constexpr Id settingsId{1ULL << 62}, terrainId{(1ULL << 62) + 1};

/// Ids from here up are "scattered" by random gaps (see Level::scatterIds). Lower ids are "plain": counted from 10, or
/// written by hand. The ids that a run gives to traffic and to projectiles are also below this value.
inline constexpr std::uint64_t firstScatteredId = 1ULL << 42;
/// Ids stay below 2^53, because many JSON readers hold numbers as doubles and would confuse larger ones.
inline constexpr std::uint64_t idLimit = 1ULL << 53;

struct Change {
  Id id;
  Value before;
  Value after;

  template <class T>
  bool concerns() const {
    return valueAs<T>(before) || valueAs<T>(after);
  }
};

/// The only way to change a level. Undo, the views and a running simulation all follow the same edits.
struct Edit {
  std::string label;
  std::vector<Change> changes;  ///< Sorted by id, with at most one change for each id.
  std::uint64_t nextId = 0;     ///< Above every id that this edit allocated. Undo does not free them.

  bool empty() const { return changes.empty(); }
  /// Whether it changes an asset or the settings, which are the records that hold paths.
  bool mayNameFiles() const {
    return std::ranges::any_of(
        changes, [](const Change& change) { return change.concerns<AssetEntry>() || change.id == settingsId; });
  }
  Edit inverse() const;
  /// Merges a later edit into this one, so that the two undo as one.
  void absorb(const Edit& later);
};

}  // namespace grouser
