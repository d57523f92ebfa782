#include "editor/document/asset_watcher.h"

#include <QDateTime>
#include <QFileInfo>
#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "importers/files/files.h"
#include "importers/model/image.h"

namespace grouser {

namespace {

QString stampOf(const std::string& path, std::vector<std::string> files) {
  files.push_back(path);
  QString stamp;
  for (const std::string& name : files) {
    const QFileInfo file(toQt(name));
    stamp += QString("%1@%2 ").arg(file.size()).arg(file.exists() ? file.lastModified().toMSecsSinceEpoch() : 0);
  }
  return stamp;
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
  const QString now = stampOf(path, others);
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
    if (!path.starts_with(builtInPrefix) && isDue(path, model ? (*model)->files : std::vector<std::string>()))
      due.models[path];
  }
  for (const auto& [path, image] : document_.models().assets().images) {
    if (isDue(path, {})) due.images[path];
  }
  if (due.models.empty() && due.images.empty()) return;
  reading_ = std::async(std::launch::async, [this, due]() mutable {
    for (auto& [path, model] : due.models) model = readModel(path, &watch_);
    for (auto& [path, image] : due.images) image = readImage(path);
    return due;
  });
}

void AssetWatcher::finish(Assets fresh) {
  QString message;
  const auto sift = [&](auto& files, const auto& held) {
    std::erase_if(files, [&](const auto& file) {
      if (!held.contains(file.first)) return true;  // Another project has been opened since.
      message += file.second ? toQt(fileName(file.first)) + " has changed, and was read again. "
                             : toQt(file.second.error()) + " The last version stays. ";
      return !file.second;
    });
  };
  const Assets before = document_.models().assets();
  sift(fresh.models, before.models);
  sift(fresh.images, before.images);
  for (const auto& [path, model] : fresh.models) {
    if (!before.model(path) || before.model(path)->files != (*model)->files) stamps_.erase(path);
  }
  if (!fresh.models.empty() || !fresh.images.empty()) document_.refreshAssets(fresh);
  if (!message.isEmpty()) Q_EMIT reported(message.trimmed());
}

}  // namespace grouser
