#include "importers/project/level_parts.h"

#include <QFileInfo>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "importers/files/files.h"

namespace grouser {

QDir folderOfFile(const std::string& path) { return QFileInfo(toQt(absolutePath(path))).dir(); }

std::string storedPathIn(const QDir& folder, const std::string& full) {
  return full.starts_with(builtInPrefix) ? full : folder.relativeFilePath(toQt(absolutePath(full))).toStdString();
}

std::string fullPathIn(const QDir& folder, const std::string& stored) {
  if (stored.starts_with(builtInPrefix)) return stored;
  return QDir::cleanPath(folder.absoluteFilePath(toQt(stored).replace('\\', '/'))).toStdString();
}

Json recordsToJson(const std::map<Id, Value>& records, const LevelWriter& writer) {
  Edit filling{.nextIdAfter = 1};
  for (const auto& [id, value] : records) filling.changes.push_back({id, {}, value});
  Level level;
  level.apply(filling);
  Json json = levelToJson(level, writer);
  if (!records.contains(settingsId)) json.erase("settings");
  if (!records.contains(terrainId)) json.erase("terrain");
  return json;
}

Json editToJson(const Edit& edit, const LevelWriter& writer) {
  std::map<Id, Value> after;
  Json removed = Json::array();
  for (const Change& change : edit.changes)
    change.after.index() == 0 ? removed.push_back(change.id.value) : void(after[change.id] = change.after);
  return {{"label", edit.label},
          {"next_id", edit.nextIdAfter},
          {"removed", removed},
          {"put", recordsToJson(after, writer)}};
}

Result<Edit> editFromJson(const Json& json, const Level& level, const LevelReader& reader) {
  std::vector<std::string> warnings;
  const Result<Level> put = levelFromJson(json.at("put"), reader, warnings);
  if (!put) return failure(put.error());
  std::map<Id, Value> after;
  for (const Json& id : json.at("removed")) after[{id}] = {};
  after.erase(after.lower_bound(settingsId), after.end());
  after.insert(put->entities().begin(), put->entities().end());
  after.insert(put->prefabs().begin(), put->prefabs().end());
  after.insert(put->assets().begin(), put->assets().end());
  for (const auto& [key, id] : {std::pair("settings", settingsId), {"terrain", terrainId}}) {
    if (json["put"].contains(key)) after[id] = put->value(id);
  }
  Edit edit{json.at("label"), {}, level.nextId(), json.at("next_id")};
  for (const auto& [id, value] : after) edit.changes.push_back({id, level.value(id), value});
  Level changed = level;
  changed.apply(edit);
  for (const auto& [id, entity] : put->entities()) {
    std::size_t depth = 0;
    for (const Entity* above = entity.get(); above; above = changed.entity(above->parent)) {
      if (++depth > changed.entities().size()) return failure("the parents of an entity run in a circle");
    }
  }
  return edit;
}

}  // namespace grouser
