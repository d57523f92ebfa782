#include "simcore/level/level_merge.h"

#include <algorithm>
#include <map>
#include <set>

#include "simcore/core/text.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/level_json.h"
#include "simcore/level/record_json.h"

namespace grouser {
namespace {

/// Scripts and older versions count ids up from one number, so both sides may have given one id to different records.
/// Returns `theirs` with those records renumbered.
Level withoutCollidingIds(const Level& base, const Level& ours, const Level& theirs) {
  Level result = theirs;
  result.apply(Edit{.nextId = ours.nextId()});
  EditBuilder edit(result, "Renumber");
  std::map<Id, Id> newIds;
  bool differs = false;
  for (const Change& change : editBetween(base, theirs, "").changes) {
    if (change.before.index() != 0 || ours.value(change.id).index() == 0) continue;
    differs |= recordToJson(ours.value(change.id)) != recordToJson(change.after);
    newIds[change.id] = edit.newId();
    edit.discard(change.id);
  }
  // If every colliding record is equal, both sides took the same commit. Otherwise renumber them all, because two equal
  // records may still refer to different things.
  if (!differs) return theirs;
  const auto renumbered = [&](Id id) { return newIds.contains(id) ? newIds[id] : id; };
  const auto redirect = [&](const Field& row, void* id) {
    if (row.target != Target::Self && row.target != Target::Layer && row.target != Target::GroundMaterial)
      *static_cast<Id*>(id) = renumbered(*static_cast<Id*>(id));
    return true;
  };
  const auto putRenumbered = [&](auto record) {
    record.id = renumbered(record.id);
    if constexpr (std::is_base_of_v<Entity, decltype(record)>) visitEntity(record, FieldKind::Id, redirect);
    edit.put(std::move(record));
  };
  for (const auto& [id, asset] : theirs.assets()) putRenumbered(*asset);
  for (const auto& [id, prefab] : theirs.prefabs()) putRenumbered(*prefab);
  for (const auto& [id, entity] : theirs.entities()) putRenumbered(*entity);
  edit.editSettings(
      [&](LevelSettings& settings) { visitFields(&settings, fieldType<LevelSettings>(), FieldKind::Id, redirect); });
  result.apply(edit.finish());
  return result;
}

/// Merges JSON values. A null pointer stands for a value that one version does not have.
class JsonMerger {
 public:
  JsonMerger(MergeSide preferred, std::vector<std::string>& conflicts) : preferred_(preferred), conflicts_(conflicts) {}

  std::optional<Json> merge(const Json* base, const Json* ours, const Json* theirs, const std::string& path) {
    const auto same = [](const Json* a, const Json* b) { return a && b ? *a == *b : a == b; };
    const auto take = [](const Json* value) {
      return value ? std::optional<Json>(std::in_place, *value) : std::nullopt;
    };
    if (same(ours, theirs) || same(base, theirs)) return take(ours);
    if (same(base, ours)) return take(theirs);
    if (ours && theirs && ours->is_object() && theirs->is_object()) return mergeObjects(base, *ours, *theirs, path);
    if (isRecordList(ours) && isRecordList(theirs)) return mergeRecordLists(base, *ours, *theirs, path);
    conflicts_.push_back(path);
    return take(preferred_ == MergeSide::Ours ? ours : theirs);
  }

 private:
  static bool isRecordList(const Json* list) {
    return list && list->is_array() &&
           std::all_of(list->begin(), list->end(), [](const Json& item) { return item.contains("id"); });
  }

  Json mergeObjects(const Json* base, const Json& ours, const Json& theirs, const std::string& path) {
    Json merged = Json::object();
    std::set<std::string> seen;
    const std::string prefix = path.empty() ? path : path + '.';
    for (const Json* side : {&ours, &theirs}) {
      for (auto item = side->begin(); item != side->end(); ++item) {
        const std::string& key = item.key();
        if (!seen.insert(key).second) continue;
        const auto in = [&](const Json* object) {
          return object && object->contains(key) ? &object->at(key) : nullptr;
        };
        if (auto value = merge(in(base), in(&ours), in(&theirs), prefix + key)) merged[key] = std::move(*value);
      }
    }
    return merged;
  }

  /// Merges lists of records by id, in our order. A record that only their list has goes after its predecessor there,
  /// which keeps waypoints in sequence.
  Json mergeRecordLists(const Json* base, const Json& ours, const Json& theirs, const std::string& path) {
    std::map<Json, std::array<const Json*, 3>> versions;
    const std::array lists{isRecordList(base) ? base : nullptr, &ours, &theirs};
    for (std::size_t side = 0; side < lists.size(); ++side) {
      for (std::size_t i = 0; lists[side] && i < lists[side]->size(); ++i)
        versions[lists[side]->at(i)["id"]][side] = &lists[side]->at(i);
    }
    std::map<Json, std::vector<Json>> theirsAfter;
    Json lastShared;
    for (const Json& record : theirs)
      versions[record["id"]][1] ? void(lastShared = record["id"]) : theirsAfter[lastShared].push_back(record["id"]);

    Json merged = Json::array();
    const auto add = [&](const Json& id) {
      const auto [old, our, their] = versions[id];
      const Json name = (our ? our : their)->value("name", id);
      if (auto record = merge(old, our, their, path + '.' + (name.is_string() ? name.get<std::string>() : name.dump())))
        merged.push_back(std::move(*record));
    };
    std::ranges::for_each(theirsAfter[Json()], add);
    for (const Json& record : ours) {
      add(record["id"]);
      std::ranges::for_each(theirsAfter[record["id"]], add);
    }
    return merged;
  }

  MergeSide preferred_;
  std::vector<std::string>& conflicts_;
};

/// Heights take the sum of both sides' changes. Where both sides painted a point, the preferred side's material wins.
TerrainTile mergeTiles(const TerrainTile& base, const TerrainTile& preferred, const TerrainTile& other) {
  TerrainTile merged = preferred;
  for (std::size_t i = 0; i < merged.heights.size(); ++i) {
    if (preferred.heights[i] == base.heights[i]) {
      merged.heights[i] = other.heights[i];
    } else if (preferred.heights[i] != other.heights[i]) {
      merged.heights[i] += other.heights[i] - base.heights[i];
    }
    if (preferred.materials[i] == base.materials[i]) merged.materials[i] = other.materials[i];
  }
  return merged;
}

std::shared_ptr<const Terrain> mergeTerrains(const Terrain& base, const Terrain& preferred, const Terrain& other,
                                             std::vector<std::string>& conflicts) {
  const auto sameTile = [](const auto& a, const auto& b) { return a == b || *a == *b; };
  const auto same = [&](const Terrain& a, const Terrain& b) {
    return a.layout() == b.layout() && std::ranges::equal(a.tiles(), b.tiles(), sameTile);
  };
  if (same(base, preferred)) return std::make_shared<const Terrain>(other);
  if (same(base, other) || same(preferred, other)) return std::make_shared<const Terrain>(preferred);
  // Tiles can be compared if all three lie on one grid, and their lists of materials differ only in length.
  const TerrainLayout& layout =
      (other.layout().materials.size() > preferred.layout().materials.size() ? other : preferred).layout();
  const auto fits = [&](const Terrain* terrain) {
    TerrainLayout shortened = layout;
    shortened.materials.resize(terrain->layout().materials.size());
    return shortened == terrain->layout();
  };
  if (!std::ranges::all_of(std::array{&base, &preferred, &other}, fits)) {
    conflicts.emplace_back("terrain");
    return std::make_shared<const Terrain>(preferred);
  }
  Terrain::Tiles tiles = preferred.tiles();
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (!sameTile(base.tiles()[i], other.tiles()[i]))
      tiles[i] = std::make_shared<const TerrainTile>(mergeTiles(*base.tiles()[i], *tiles[i], *other.tiles()[i]));
  }
  return std::make_shared<const Terrain>(layout, std::move(tiles));
}

}  // namespace

std::vector<Id> idsIn(const Json& json) {
  std::vector<Id> ids;
  if (const Json* id = findKey(json, "id"); id && id->is_number_unsigned()) ids.push_back({id->get<std::uint64_t>()});
  for (auto item = json.begin(); json.is_structured() && item != json.end(); ++item)
    std::ranges::copy(idsIn(*item), std::back_inserter(ids));
  return ids;
}

Result<> checkRecordsCorrespond(const Level& base, const Level& side, const std::set<Id>& writtenInBoth) {
  std::map<std::string, int> usesOfName;
  for (const auto& [id, entity] : base.entities()) ++usesOfName[entity->name];
  for (const Change& change : editBetween(base, side, "").changes) {
    if (change.before.index() == 0 || change.after.index() == 0 || change.concerns<Terrain>()) continue;
    const Json before = recordToJson(change.before);
    const Json after = recordToJson(change.after);
    const std::vector<Id> ids = idsIn(before);
    if (!before.contains("id") || std::ranges::all_of(ids, [&](Id id) { return writtenInBoth.contains(id); })) continue;
    const auto keeps = [&](const char* key) { return before.value(key, Json()) == after.value(key, Json()); };
    const std::string name = before.value("name", "");
    if (ids == idsIn(after) && keeps("name") && keeps("path") && (usesOfName[name] < 2 || keeps("position"))) continue;
    return failure(inQuotes(name) + " or its waypoints are written without ids, and cannot be found again for " +
                   "certain on both branches. Resolve the conflict by hand. One save in the editor writes all ids");
  }
  return {};
}

Result<MergedLevel> mergeLevels(const Level& base, const Level& ours, const Level& theirs, MergeSide preferred) {
  const auto unchanged = [](const std::string& path) { return path; };
  const auto jsonOf = [&](const Level& level) {
    Json json = levelToJson(level, {unchanged, [](const TerrainTile&) { return ""; }});
    json.erase("terrain");
    json["next_id"] = std::max(ours.nextPlainId, theirs.nextPlainId);
    return json;
  };
  std::vector<std::string> conflicts;
  const std::array versions{jsonOf(base), jsonOf(ours), jsonOf(withoutCollidingIds(base, ours, theirs))};
  Json json = *JsonMerger(preferred, conflicts).merge(&versions[0], &versions[1], &versions[2], "");
  std::vector<std::string> warnings;
  return levelFromJson(std::move(json), {unchanged}, warnings).map([&](Level level) {
    const auto [first, second] = preferred == MergeSide::Ours ? std::pair(&ours, &theirs) : std::pair(&theirs, &ours);
    EditBuilder edit(level, "Merge");
    edit.put(mergeTerrains(*base.terrain(), *first->terrain(), *second->terrain(), conflicts));
    level.apply(edit.finish());
    return MergedLevel{std::move(level), std::move(conflicts)};
  });
}

}  // namespace grouser
