#include "editor/document/moved_folder.h"

#include <QFileInfo>

#include <fcntl.h>
#include <unistd.h>

#include "importers/files/files.h"
#include "importers/project/level_parts.h"
#include "simcore/level/asset_paths.h"

namespace grouser {

void FolderTracker::track(const std::string& project) {
  if (descriptor_ >= 0) close(descriptor_);
  descriptor_ = -1;
  if (project.empty()) return;
  folder_ = folderOfFile(project);
  descriptor_ = open(QFile::encodeName(folder_.path()).constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

std::map<std::string, std::string> FolderTracker::movedFiles(const Level& level, const std::string& target) const {
  std::map<std::string, std::string> moved;
  if (descriptor_ < 0) return moved;
  // Linux shows where an open folder is now as a link below /proc.
  QString now = QFileInfo("/proc/self/fd/" + QString::number(descriptor_)).canonicalFilePath();
  if (now == folder_.path()) return moved;
  if (now.isEmpty()) now = folderOfFile(realPath(target)).path();
  std::vector<std::string> paths = pathsOf(level.settings());
  for (const auto& [id, asset] : level.assets()) std::ranges::copy(pathsOf(*asset), std::back_inserter(paths));
  for (const std::string& path : paths) {
    if (QFileInfo::exists(toQt(path))) continue;
    std::string alike = fullPathIn(now, storedPathIn(folder_, path));
    if (checkReadable(alike)) moved[path] = std::move(alike);
  }
  return moved;
}

}  // namespace grouser
