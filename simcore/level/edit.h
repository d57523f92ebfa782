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

/// What a level holds under one id.
using Value = std::variant<std::monostate, std::shared_ptr<const Entity>, std::shared_ptr<const Prefab>,
                           std::shared_ptr<const AssetEntry>, std::shared_ptr<const LevelSettings>,
                           std::shared_ptr<const Terrain>>;

template <class T>
const T* valueAs(const Value& value) {
  const auto* held = std::get_if<std::shared_ptr<const T>>(&value);
  return held ? held->get() : nullptr;
}

/// The ids of the two things that a level has one of. No file can hold ids this large.
inline constexpr Id settingsId{1ULL << 62}, terrainId{(1ULL << 62) + 1};

/// Ids from here up are scattered, and those below are plain: counted from 10, or written by hand. The ids that a run
/// gives to traffic and to projectiles lie below it too.
inline constexpr std::uint64_t firstScatteredId = 1ULL << 42;
/// Past this a JSON reader's doubles would confuse ids.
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

/// The only way that a level changes: for undo, for the views, and for a simulation that is running.
struct Edit {
  std::string label;
  std::vector<Change> changes;  ///< By id, each once.
  std::uint64_t nextId = 0;     ///< Above the ids that it gave out. Undo does not take them back.

  bool empty() const { return changes.empty(); }
  Edit inverse() const;
  /// Makes this edit also do what `later` does.
  void absorb(const Edit& later);
};

}  // namespace grouser
