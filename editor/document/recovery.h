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

/// What a window left behind when it ended without being closed.
struct UnsavedWork {
  std::string folder;
  std::string path;         ///< Of the project that it was made from. Empty for an untitled level.
  std::string fingerprint;  ///< Of that project, as the window knew it.
  QDateTime time;

  /// An ordinary project.
  std::string file() const { return folder + "/level.grouser"; }
};

/// Newest first. The work of a window that is still running is not among it.
std::vector<UnsavedWork> findUnsavedWork();
void discard(const UnsavedWork& work);

/// While a document has unsaved changes, keeps a copy of it in a folder of its own among the user's data, written on
/// another thread. The copy goes when the changes are saved or let go, and when this is destroyed.
class Recovery : public QObject {
  Q_OBJECT

 public:
  /// `delay` runs from the first change that the copy lacks, so steady editing does not put it off.
  explicit Recovery(Document& document, std::chrono::milliseconds delay = std::chrono::seconds(10));
  ~Recovery() override {
    if (std::uncaught_exceptions() == 0) clear();
  }

  /// Makes `project`, read from the work's file, the document. The work is kept until that is saved or let go.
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
  std::unique_ptr<QLockFile> lock_;  ///< Tells other windows that this one lives.
  Background writer_;
};

}  // namespace grouser
