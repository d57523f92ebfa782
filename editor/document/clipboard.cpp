#include "editor/document/clipboard.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "editor/document/arrange.h"
#include "importers/project/level_parts.h"
#include "simcore/level/record_json.h"

namespace grouser {

namespace {

void addUsed(std::map<Id, Value>& records, const Level& level, Entity entity) {
  visitEntity(entity, FieldKind::Id, [&](const Field& row, void* value) {
    const Id id = *static_cast<Id*>(value);
    // A part of a prefab names the other parts where an entity would name entities.
    const bool isPart = row.target == Target::Entity && level.prefab(id);
    const bool used =
        isPart || ((row.target == Target::Asset || row.target == Target::Prefab) && level.holds(row.target, id));
    if (used && records.emplace(id, level.value(id)).second && level.prefab(id))
      addUsed(records, level, *level.prefab(id));
    return true;
  });
}

class Paster {
 public:
  Paster(EditBuilder& edit, const Level& copied) : edit_(edit), level_(edit.level()), copied_(copied) {
    for (const auto& [id, entity] : copied.entities()) newIds_[id] = edit.newId();
  }

  /// Adds the copied models and prefabs, and reuses any that the level already has.
  void addSources() {
    for (const auto& [id, asset] : copied_.assets()) {
      AssetEntry copy = *asset;
      copy.id = {};
      const auto same =
          std::ranges::find(level_.assets(), copy.path, [](const auto& entry) { return entry.second->path; });
      newIds_[id] = same == level_.assets().end() ? edit_.put(copy) : same->first;
    }
    for (const auto& [id, prefab] : copied_.prefabs()) {
      Prefab copy{remapped(*prefab)};
      const auto same = std::ranges::find_if(level_.prefabs(), [&](const auto& entry) {
        copy.id = entry.first;
        return entityToJson(copy) == entityToJson(*entry.second);
      });
      copy.id = {};
      newIds_[id] = same == level_.prefabs().end() ? edit_.put(copy) : same->first;
    }
  }

  /// Gives an entity and its references their new ids. References to records that were not copied are dropped.
  Entity remapped(Entity entity) const {
    const Id own = entity.id;
    visitEntity(entity, FieldKind::Id, [&](const Field& row, void* value) {
      Id& id = *static_cast<Id*>(value);
      if (row.target == Target::Layer || row.target == Target::GroundMaterial) {
        const auto known = level_.candidates(row.target);
        if (id && !level_.holds(row.target, id))
          id = known.empty() ? Id() : known[std::min<std::size_t>(1, known.size() - 1)].first;
        return true;
      }
      const bool kept = row.target != Target::Self && newIds_.contains(id);
      const bool lost = id && !kept && row.target != Target::Self;
      id = kept ? newIds_.at(id) : Id();
      return !lost;
    });
    if (copied_.entity(own)) entity.id = newIds_.at(own);
    return entity;
  }

 private:
  EditBuilder& edit_;
  const Level& level_;
  const Level& copied_;
  std::map<Id, Id> newIds_;
};

}  // namespace

std::string copySelection(const Document& document) {
  const Level& level = document.level();
  std::map<Id, Value> records;
  for (const Id top : selectedTops(document)) {
    for (const Id id : level.subtree(top)) {
      Entity entity = *level.entity(id);
      if (id == top && entity.parent) setParentInPlace(level, entity, {}, {});
      addUsed(records, level, entity);
      records[id] = std::make_shared<const Entity>(std::move(entity));
    }
  }
  return formatJson(recordsToJson(records, {[](const std::string& path) { return path; }}));
}

Result<> paste(Document& document, const std::string& text, const std::optional<Vec3>& around) {
  const LevelReader reader{
      [](const std::string& path) { return path; },
      [](const std::string&) -> Result<std::string> { return failure("terrain cannot be pasted"); }};
  std::vector<std::string> warnings;
  const Result<Level> copied =
      parseJson(text).and_then([&](Json json) { return levelFromJson(std::move(json), reader, warnings); });
  if (!copied || copied->entities().empty()) return failure("The clipboard holds no entities. Copy some first.");
  Box places;
  for (const auto& [id, entity] : copied->entities()) {
    const auto* road = entity->get<RoadSettings>();
    if (road && !road->waypoints.empty()) places.add(copied->world(id).apply(road->waypoints[0].position));
    if (!road && !entity->components.empty()) places.add(copied->world(id).position);
  }
  const Vec3 shift =
      around && !places.empty() ? *around - Vec3(places.centre().x, places.low.y, places.centre().z) : Vec3(0);

  EditBuilder edit(document.level(), "Paste");
  Paster paster(edit, *copied);
  paster.addSources();
  std::vector<Id> tops;
  FreeNames names(document.level());
  for (const auto& [id, original] : copied->entities()) {
    Entity entity = paster.remapped(*original);
    if (!entity.parent) {
      entity.position = rounded(entity.position + (entity.get<RoadSettings>() ? flat(shift) : shift));
      entity.name = names.take(entity.name);
      tops.push_back(entity.id);
    }
    edit.put(std::move(entity));
  }
  document.apply(edit.finish());
  document.select(tops);
  return {};
}

}  // namespace grouser
