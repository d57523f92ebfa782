#include "editor/document/asset_watcher.h"

#include <QDir>
#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "importers/files/files.h"
#include "importers/files/sound_file.h"
#include "importers/model/image.h"

namespace grouser {

namespace {

std::string stampOfAll(const std::string& path, const std::vector<std::string>& others) {
  std::string stamp = stampOf(path);
  for (const std::string& other : others) stamp += ' ' + stampOf(other);
  return stamp;
}

/// A model that lacks a texture is read again when an image comes to lie beside it, or in a folder there.
std::vector<std::string> filesToWatch(const std::string& path, const Model& model) {
  constexpr int mostFolders = 20;
  std::vector<std::string> files = model.files;
  if (std::ranges::none_of(model.warnings, isAboutLostTexture)) return files;
  const QDir own = QFileInfo(toQt(path)).dir();
  for (const QString& folder : own.entryList(QDir::Dirs | QDir::NoDotDot).mid(0, mostFolders)) {
    for (const QString& name : QDir(own.filePath(folder)).entryList(QDir::Files)) {
      if (isImageFile(name.toStdString())) files.push_back(own.filePath(folder + '/' + name).toStdString());
    }
  }
  return files;
}

}  // namespace

AssetWatcher::AssetWatcher(Document& document) : document_(document) {
  connect(&timer_, &QTimer::timeout, this, &AssetWatcher::poll);
  connect(&document, &Document::replaced, this, [this] {
    stamps_.clear();
    poll();
  });
  timer_.start(500);
}

bool AssetWatcher::isDue(const std::string& path, const std::vector<std::string>& others) {
  const std::string now = stampOfAll(path, others);
  Stamps& stamps = stamps_.try_emplace(path, Stamps{now, now}).first->second;
  const bool due = std::exchange(stamps.seen, now) == now && stamps.read != now;
  if (due) stamps.read = now;
  return due;
}

void AssetWatcher::poll() {
  if (reading_.valid()) {
    if (reading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) finish(reading_.get());
    return;
  }
  Assets due;
  for (const auto& [path, model] : document_.models().assets().models) {
    if (!path.starts_with(builtInPrefix) &&
        isDue(path, model ? filesToWatch(path, **model) : std::vector<std::string>()))
      due.models[path];
  }
  for (const auto& [path, image] : document_.models().assets().images) {
    if (isDue(path, {})) due.images[path];
  }
  for (const auto& [path, sound] : document_.models().assets().sounds) {
    if (isDue(path, {})) due.sounds[path];
  }
  if (due.size() == 0) return;
  reading_ = std::async(std::launch::async, [this, due]() mutable {
    for (auto& [path, model] : due.models) model = readModel(path, &watch_);
    for (auto& [path, image] : due.images) image = readImage(path);
    for (auto& [path, sound] : due.sounds) sound = readSound(path);
    return due;
  });
}

void AssetWatcher::finish(Assets fresh) {
  QString message;
  const auto sift = [&](auto& files, const auto& held) {
    std::erase_if(files, [&](const auto& file) {
      if (!held.contains(file.first)) return true;  // Another project has been opened since the read began.
      message += file.second ? toQt(fileName(file.first)) + " has changed, and was read again. "
                             : toQt(file.second.error()) + " The last version stays. ";
      return !file.second;
    });
  };
  const Assets before = document_.models().assets();
  sift(fresh.models, before.models);
  sift(fresh.images, before.images);
  sift(fresh.sounds, before.sounds);
  for (const auto& [path, model] : fresh.models) {
    if (!before.model(path) || before.model(path)->files != (*model)->files) stamps_.erase(path);
  }
  if (fresh.size() > 0) document_.refreshAssets(fresh);
  if (!message.isEmpty()) Q_EMIT reported(message.trimmed());
}

}  // namespace grouser
