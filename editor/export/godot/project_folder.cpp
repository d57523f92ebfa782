#include "editor/export/godot/project_folder.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>

#include "importers/files/backup.h"

namespace grouser {
namespace {

/// The dot hides it from Godot.
constexpr const char* manifestPath = "grouser/.exported.json";

/// Godot would otherwise simplify and compress the meshes, which opens cracks between the terrain's tiles, and would
/// change a node whose name ends in a word such as "wheel".
constexpr const char* importSettings = R"([remap]

importer="scene"
importer_version=1
type="PackedScene"

[params]

nodes/use_name_suffixes=false
nodes/use_node_type_suffixes=false
meshes/generate_lods=false
meshes/force_disable_compression=true
gltf/naming_version=1
gltf/embedded_image_handling=3
)";

/// Empty if the file cannot be read.
std::string hashOfFile(const std::string& path) {
  QFile file(toQt(path));
  QCryptographicHash hash(QCryptographicHash::Sha256);
  return checkReadable(path) && file.open(QIODevice::ReadOnly) && hash.addData(&file)
             ? hash.result().toHex().toStdString()
             : "";
}

}  // namespace

ProjectFolder::ProjectFolder(std::string folder, const OutputGuard& guard)
    : folder_(std::move(folder)), guard_(guard), hashes_(parseJson(read(manifestPath)).value_or(Json())) {
  if (!hashes_.is_object()) hashes_ = Json::object();
}

std::string ProjectFolder::read(const std::string& path) const { return readFile(fullPath(path)).value_or(""); }

Result<> ProjectFolder::write(const std::string& path, const ByteSource& source) const {
  const QString parent = QFileInfo(toQt(fullPath(path))).path();
  if (!QDir().mkpath(parent)) return failure("the folder " + parent.toStdString() + " cannot be made");
  return guard_.write(fullPath(path), source).map_error([&](const std::string& cause) { return path + ": " + cause; });
}

Result<> ProjectFolder::backUpIfEdited(const std::string& path) {
  const std::string hash = hashOfFile(fullPath(path));
  if (hash.empty() || hashes_.value(path, Json()) == hash) return {};
  return makeBackup(fullPath(path))
      .map([&](const std::string& backup) {
        notes_.push_back(path + " had been changed, so a copy of it is kept as " + fileName(backup) + '.');
      })
      .map_error(
          [&](const std::string& cause) { return path + " has been changed, and cannot be backed up: " + cause; });
}

void ProjectFolder::update(const std::string& path, const ByteSource& source) {
  outcome_ = outcome_.and_then([&] { return backUpIfEdited(path); }).and_then([&] { return write(path, source); });
  if (outcome_) hashes_[path] = hashOfFile(fullPath(path));
}

void ProjectFolder::start(const std::string& path, std::string_view bytes) {
  if (outcome_ && !QFileInfo::exists(toQt(fullPath(path)))) outcome_ = write(path, sourceOf(bytes));
}

void ProjectFolder::updateModel(const std::string& path, const ByteSource& source) {
  update(path, source);
  start(path + ".import", importSettings);
}

Result<std::vector<std::string>> ProjectFolder::finish() {
  // What was written before a failure is recorded too, or the next export would take it for the user's.
  Result<> recorded = hashes_.empty() ? Result<>() : write(manifestPath, sourceOf(formatJson(hashes_)));
  return outcome_.and_then([&] { return recorded; }).map([&] { return notes_; });
}

}  // namespace grouser
