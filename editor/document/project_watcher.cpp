#include "editor/document/project_watcher.h"

#include <utility>

#include "importers/files/files.h"
#include "importers/project/project_file.h"

namespace grouser {

ProjectWatcher::ProjectWatcher(Document& document, std::function<bool()> isBusy)
    : document_(document), isBusy_(isBusy ? std::move(isBusy) : [] { return false; }) {
  connect(&timer_, &QTimer::timeout, this, &ProjectWatcher::poll);
  connect(&document, &Document::replaced, this, [this] { read_.clear(); });
  timer_.start(500);
}

void ProjectWatcher::poll() {
  const std::string& path = document_.path();
  if (path.empty() || reader_.isBusy() || isBusy_()) return;
  const std::string stamp = path + stampOf(path);
  // Only once it has kept still, for other programs write a piece at a time.
  if (std::exchange(seen_, stamp) != stamp || read_ == stamp) return;
  reader_.start([this, path, stamp, known = document_.fingerprint(), assets = document_.models().assets()] {
    const std::string fingerprint = fingerprintOf(path);
    Result<Project> project = fingerprint == known ? Project() : readProjectFile(path);
    if (project) loadAssets(project->level, project->assets = assets, &watch_);
    return [=, this] {
      if (isBusy_() || stamp != document_.path() + stampOf(path) || known != document_.fingerprint()) return;
      read_ = stamp;
      finish(fingerprint, project);
    };
  });
}

void ProjectWatcher::finish(const std::string& fingerprint, const Result<Project>& project) {
  const bool differs = fingerprint != document_.fingerprint();
  if (differs && !project) Q_EMIT spoiled(toQt(project.error()) + " The level stays as it is here.");
  if (differs && project) Q_EMIT changed(*project);
  document_.noteFileDiffers((differs && project ? project->fingerprint : fingerprint) != document_.fingerprint());
}

}  // namespace grouser
