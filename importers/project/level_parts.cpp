#include "importers/project/level_parts.h"

#include <QFileInfo>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "importers/files/files.h"
#include "simcore/core/hash.h"

namespace grouser {

std::string hashOfBytes(std::string_view bytes) {
  Hash hash;
  hash.addBytes(bytes);
  return hash.hex();
}

QDir folderOfFile(const std::string& path) {
  return toQt(realPath(QFileInfo(toQt(absolutePath(path))).path().toStdString()));
}

// Any folder on the way to the file may be a symbolic link, which can be resolved or kept. Choose the spelling with the
// fewest "..", as the likeliest to survive a move. That handles both a link to the project's folder and a linked folder
// within the project.
std::string storedPathIn(const QDir& folder, const std::string& full) {
  if (full.starts_with(builtInPrefix)) return full;
  const QString path = toQt(absolutePath(full));
  QString best = folder.relativeFilePath(path);
  for (qsizetype slash = 0; best.startsWith("../") && (slash = path.indexOf('/', slash + 1)) > 0;) {
    const QString other = folder.relativeFilePath(toQt(realPath(path.left(slash).toStdString())) + path.mid(slash));
    if (other.count("../") < best.count("../")) best = other;
  }
  return best.toStdString();
}

std::string fullPathIn(const QDir& folder, const std::string& stored) {
  if (stored.starts_with(builtInPrefix)) return stored;
  return spelledAsOnDisk(absolutePath(folder.absoluteFilePath(toQt(stored).replace('\\', '/')).toStdString()));
}

StoredPaths::StoredPaths(const std::string& file)
    : folder_(isPipe(file) ? QDir::current() : folderOfFile(realPath(file))),
      folderAsNamed_(QFileInfo(toQt(file)).absolutePath()) {}

std::string StoredPaths::exact(const std::string& stored) const {
  std::string full = fullPathIn(folder_, stored);
  if (stored.starts_with(builtInPrefix) || QFileInfo::exists(toQt(full))) return full;
  const QString fromLink = QDir::cleanPath(folderAsNamed_.absoluteFilePath(toQt(stored)));
  return QFileInfo::exists(fromLink) ? fromLink.toStdString() : full;
}

std::string StoredPaths::find(const std::string& stored, std::vector<std::string>& warnings) const {
  std::string full = exact(stored);
  if (stored.starts_with(builtInPrefix) || QFileInfo::exists(toQt(full))) return full;
  const std::optional<std::string> found = findBelow(folder_, stored);
  if (!found) return full;
  std::string warning = stored + " is not there, so " + *found + " is used.";
  if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
  return *found;
}

std::optional<std::string> findBelow(const QDir& folder, const std::string& lost) {
  constexpr int mostFolders = 16;
  QStringList names = toQt(lost).replace('\\', '/').split('/', Qt::SkipEmptyParts);
  for (; !names.empty(); names.removeFirst()) {
    if (names.size() > mostFolders || names.contains("..")) continue;
    if (std::string path = fullPathIn(folder, names.join('/').toStdString()); checkReadable(path)) return path;
  }
  return {};
}

Json recordsToJson(const std::map<Id, Value>& records, const LevelWriter& writer) {
  Edit filling;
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
  return {{"label", edit.label}, {"next_id", edit.nextId}, {"removed", removed}, {"put", recordsToJson(after, writer)}};
}

Result<Edit> editFromJson(const Json& json, Level& level, const LevelReader& reader) {
  std::vector<std::string> warnings;
  const Result<Level> put = levelFromJson(json.at("put"), reader, warnings);
  if (!put) return failure(put.error());
  std::map<Id, Value> after;
  for (const Json& id : json.at("removed")) {
    if (!id.is_number_unsigned()) return failure(R"("removed" must list ids)");
    after[{id}] = {};
  }
  after.erase(after.lower_bound(settingsId), after.end());
  after.insert(put->entities().begin(), put->entities().end());
  after.insert(put->prefabs().begin(), put->prefabs().end());
  after.insert(put->assets().begin(), put->assets().end());
  for (const auto& [key, id] : {std::pair("settings", settingsId), {"terrain", terrainId}}) {
    if (json["put"].contains(key)) after[id] = put->value(id);
  }
  const Json& nextId = json.at("next_id");
  if (!nextId.is_number_unsigned() || nextId >= idLimit) return failure(R"("next_id" must be an id)");
  Edit edit{json.at("label"), {}, nextId};
  for (const auto& [id, value] : after) edit.changes.push_back({id, level.value(id), value});
  level.apply(edit);
  for (const auto& [id, entity] : put->entities()) {
    std::size_t depth = 0;
    for (const Entity* above = entity.get(); above; above = level.entity(above->parent)) {
      if (++depth > limits::ancestors + 1) return failure("the parents of an entity run in a circle");
    }
  }
  return edit;
}

}  // namespace grouser
