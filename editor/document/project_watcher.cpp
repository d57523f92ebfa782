#include "editor/document/project_watcher.h"

#include <utility>

#include "importers/files/files.h"
#include "importers/project/project_file.h"
#include "importers/project/tile_folder.h"

namespace grouser {
namespace {

/// A stamp of the project file and its terrain folder. A folder's stamp changes when a file in it is added or removed.
std::string stampWithTerrain(const std::string& path) { return path + stampOf(path) + stampOf(tileFolderOf(path)); }

}  // namespace

ProjectWatcher::ProjectWatcher(Document& document, std::function<bool()> isBusy)
    : document_(document), isBusy_(isBusy ? std::move(isBusy) : [] { return false; }) {
  connect(&timer_, &QTimer::timeout, this, &ProjectWatcher::poll);
  connect(&document, &Document::replaced, this, [this] { read_.clear(); });
  timer_.start(500);
}

void ProjectWatcher::poll() {
  const std::string& path = document_.path();
  if (path.empty() || reader_.isBusy() || isBusy_()) return;
  const std::string stamp = stampWithTerrain(path);
  // Wait until the stamp is the same in two polls, since another program may still be writing the file.
  if (std::exchange(seen_, stamp) != stamp || read_ == stamp) return;
  reader_.start([this, path, stamp, known = document_.fingerprint(), assets = document_.models().assets()] {
    Result<Project> project = readProjectFile(path);
    // Treat a file with the known fingerprint as unchanged. That includes a file with git conflict markers that the
    // level was merged from, although it cannot be opened.
    if (project ? project->fingerprint == known : isInConflict(path) && fingerprintOf(path) == known)
      project = Project{.fingerprint = known};
    if (project) loadAssets(project->level, project->assets = assets, &watch_);
    return [=, this] {
      if (isBusy_() || stamp != stampWithTerrain(document_.path()) || known != document_.fingerprint()) return;
      read_ = stamp;
      finish(project);
    };
  });
}

void ProjectWatcher::finish(const Result<Project>& project) {
  if (!project && !document_.hasEdits() && isInConflict(document_.path())) {
    document_.noteFileDiffers(true);
    Q_EMIT conflicted();
    return;
  }
  if (!project) Q_EMIT unreadable("The level stays as it is here, and needs saving. " + toQt(project.error()));
  if (project && project->fingerprint != document_.fingerprint()) Q_EMIT changed(*project);
  document_.noteFileDiffers(!project || project->fingerprint != document_.fingerprint());
}

}  // namespace grouser
