#include "importers/project/output_guard.h"

#include <QFile>
#include <QFileInfo>
#include <filesystem>

#include "importers/files/files.h"
#include "importers/project/rig_file.h"
#include "simcore/level/asset_paths.h"

namespace grouser {

void OutputGuard::add(const std::string& path, const std::string& role) {
  if (!path.empty() && !path.starts_with(builtInPrefix) && !isPipe(path)) roles_.try_emplace(realPath(path), role);
}

void OutputGuard::protect(const AssetEntry& asset, const Assets& assets) {
  add(asset.path, "the level uses that model");
  for (const std::string& path : pathsOf(asset.sounds)) add(path, "the level uses that sound");
  for (const std::string& path : pathsOf(asset)) add(path, "the level uses that image");
  if (QFileInfo::exists(toQt(rigFileFor(asset.path)))) add(rigFileFor(asset.path), "that is a model's rig");
  if (const std::shared_ptr<const Model> model = assets.model(asset.path)) {
    for (const std::string& path : model->files) add(path, "the model " + fileName(asset.path) + " uses that file");
  }
}

void OutputGuard::protect(const Level& level, const Assets& assets) {
  for (const auto& [id, asset] : level.assets()) protect(*asset, assets);
  for (const std::string& path : pathsOf(level.settings().sounds)) add(path, "the level uses that sound");
  for (const std::string& path : pathsOf(level.settings())) add(path, "the level uses that image");
}

void OutputGuard::protect(const Recording& recording, const Assets& assets) {
  protect(recording.level, assets);
  for (const TimedEvent& timed : recording.events) {
    const auto* edit = std::get_if<Edit>(&timed.event);
    for (std::size_t i = 0; edit && i < edit->changes.size(); ++i) {
      if (const auto* asset = valueAs<AssetEntry>(edit->changes[i].after)) protect(*asset, assets);
    }
  }
  for (const auto& [path, sound] : assets.sounds) add(path, "the level uses that sound");
}

void OutputGuard::protectSource(const std::string& path) { add(path, "that file is an input"); }

Result<> OutputGuard::check(const std::string& path) const {
  const std::string real = realPath(path);
  for (const auto& [known, role] : roles_) {
    // Compare file identity too: a hard link, or another letter case on some disks, is the same file.
    std::error_code error;
    if (known == real || std::filesystem::equivalent(known, real, error))
      return failure(role + ". Choose another name");
  }
  // Every project's tiles are protected, since a renamed or copied project may name any such folder.
  if (fileExtension(real) == "tile" && fileExtension(QFileInfo(toQt(real)).path().toStdString()) == "terrain")
    return failure("that is a tile of a project's terrain. Choose another name");
  return {};
}

Result<> OutputGuard::write(const std::string& path, const ByteSource& source) const {
  if (Result<> allowed = check(path); !allowed) return allowed;
  std::error_code error;
  // A name such as /dev/stdout may lead to a file that the shell holds open. writeFile's rename would replace that
  // file, and the shell would be left with the old one.
  const bool isStream = absolutePath(path).starts_with("/dev/std") || absolutePath(path).starts_with("/dev/fd/") ||
                        isPipe(path) || std::filesystem::is_character_file(path, error);
  if (!isStream) return writeFile(path, source);
  QFile stream(toQt(path));
  return stream.open(QIODevice::WriteOnly) ? writeAll(stream, source) : failure(stream.errorString().toStdString());
}

}  // namespace grouser
