// Autosave and crash recovery.
#pragma once

#include <QDateTime>
#include <QLockFile>
#include <QObject>
#include <QTimer>
#include <chrono>
#include <exception>
#include <memory>
#include <string>
#include <vector>

#include "editor/document/document.h"

namespace grouser {

/// An autosaved copy, left behind by an editor that crashed or was killed.
struct UnsavedWork {
  std::string folder;
  std::string path;         ///< The original project's path. Empty for an untitled level.
  std::string fingerprint;  ///< The original's fingerprint when the editor last read or wrote it.
  QDateTime time;

  /// The copy's path. It is an ordinary project file.
  std::string file() const { return folder + "/level.grouser"; }
};

/// Lists the copies, newest first. Copies that belong to a running editor are left out.
std::vector<UnsavedWork> findUnsavedWork();
void discard(const UnsavedWork& work);

/// While a document has unsaved changes, keeps a copy of it in the user's data folder, written on another thread. The
/// copy is deleted when the changes are saved or discarded, and when this object is destroyed.
class Recovery : public QObject {
  Q_OBJECT

 public:
  /// `delay` counts from the first change that the copy lacks, so continuous editing does not postpone the autosave.
  explicit Recovery(Document& document, std::chrono::milliseconds delay = std::chrono::seconds(10));
  ~Recovery() override {
    if (std::uncaught_exceptions() == 0) clear();
  }

  /// Loads `project`, read from `work.file()`, into the document. The copy stays until the level is saved or discarded.
  Result<> resume(const UnsavedWork& work, Project project);

  /// Brings the copy up to date on this thread, for a process that is about to end.
  Result<> writeNow();

 Q_SIGNALS:
  void written();
  void failed(const QString& message);

 private:
  UnsavedWork claimFolder();
  void follow();
  void write();
  void clear();

  Document& document_;
  QTimer timer_;
  std::string folder_;
  std::unique_ptr<QLockFile> lock_;  ///< Tells other editors that the folder is in use.
  BackgroundJob writer_;
};

}  // namespace grouser
