#include "editor/document/recovery.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>
#include <algorithm>
#include <utility>

#include "importers/files/files.h"
#include "importers/project/project_file.h"
#include "simcore/level/fields/json.h"

namespace grouser {
namespace {

QDir recoveryRoot() {
  return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/grouser/recovery";
}

std::string originFileIn(const std::string& folder) { return folder + "/origin.json"; }

/// Locks a recovery folder. Returns null if a running process holds the lock.
std::unique_ptr<QLockFile> lockOf(const std::string& folder) {
  auto lock = std::make_unique<QLockFile>(toQt(folder) + ".lock");
  lock->setStaleLockTime(0);
  return lock->tryLock() ? std::move(lock) : nullptr;
}

Result<> writeCopy(const Level& level, const UnsavedWork& work) {
  if (!QDir().mkpath(toQt(work.folder))) return failure("The folder " + work.folder + " cannot be made.");
  const std::string origin = formatJson({{"path", work.path}, {"fingerprint", work.fingerprint}});
  if (const Result<> done = writeFile(originFileIn(work.folder), origin); !done)
    return failure("Cannot write in " + work.folder + ": " + done.error() + ".");
  return saveProject(level, work.file()).map([](const SavedProject&) {});
}

}  // namespace

std::vector<UnsavedWork> findUnsavedWork() {
  std::vector<UnsavedWork> found;
  for (const QFileInfo& folder : recoveryRoot().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks)) {
    UnsavedWork work{folder.filePath().toStdString()};
    if (QUuid(folder.fileName()).isNull() || !lockOf(work.folder)) continue;
    if (!QFileInfo::exists(toQt(work.file()))) {
      discard(work);
      continue;
    }
    const Json origin = readTextFile(originFileIn(work.folder)).and_then(parseJson).value_or(Json());
    for (const auto& [key, text] : {std::pair("path", &work.path), {"fingerprint", &work.fingerprint}}) {
      if (const Json* value = findKey(origin, key); value && value->is_string()) *text = value->get<std::string>();
    }
    work.time = QFileInfo(toQt(work.file())).lastModified();
    found.push_back(std::move(work));
  }
  std::ranges::sort(found, [](const UnsavedWork& a, const UnsavedWork& b) { return a.time > b.time; });
  return found;
}

void discard(const UnsavedWork& work) {
  const std::unique_ptr<QLockFile> lock = lockOf(work.folder);
  if (!lock) return;
  // Remove the project file first, so that an interruption cannot leave a project without its terrain.
  QFile::remove(toQt(work.file()));
  QDir(toQt(work.folder)).removeRecursively();
}

Recovery::Recovery(Document& document, std::chrono::milliseconds delay) : document_(document) {
  timer_.setSingleShot(true);
  timer_.setInterval(delay);
  connect(&timer_, &QTimer::timeout, this, &Recovery::write);
  connect(&document, &Document::replaced, this, &Recovery::clear);
  connect(&document, &Document::edited, this, &Recovery::follow);
  connect(&document, &Document::stateChanged, this, &Recovery::follow);
}

void Recovery::follow() {
  if (!document_.isModified()) return clear();
  if (!timer_.isActive()) timer_.start();
}

UnsavedWork Recovery::claimFolder() {
  if (folder_.empty())
    folder_ = recoveryRoot().filePath(QUuid::createUuid().toString(QUuid::WithoutBraces)).toStdString();
  if (!lock_ && recoveryRoot().mkpath(".")) lock_ = lockOf(folder_);
  return {folder_, document_.path(), document_.fingerprint()};
}

Result<> Recovery::writeNow() {
  writer_.abandon();
  return document_.isModified() ? writeCopy(document_.level(), claimFolder()) : Result<>();
}

void Recovery::write() {
  if (writer_.isBusy()) return timer_.start();
  writer_.start([this, level = document_.level(), work = claimFolder()] {
    return [this, done = writeCopy(level, work)] {
      if (done) return Q_EMIT written();
      Q_EMIT failed("Autosave has failed. " + toQt(done.error()));
      follow();
    };
  });
}

void Recovery::clear() {
  timer_.stop();
  writer_.abandon();
  if (folder_.empty()) return;
  QFile::remove(toQt(UnsavedWork{folder_}.file()));
  lock_.reset();
  discard({std::exchange(folder_, {})});
}

Result<> Recovery::resume(const UnsavedWork& work, Project project) {
  std::unique_ptr<QLockFile> lock = lockOf(work.folder);
  if (!lock) return failure("Another window has just recovered that work.");
  project.fingerprint = work.fingerprint;
  document_.reset(std::move(project), work.path, false);
  folder_ = work.folder;
  lock_ = std::move(lock);
  return {};
}

}  // namespace grouser
