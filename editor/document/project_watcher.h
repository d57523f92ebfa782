// Detects changes that other programs make to the open project's file.
#pragma once

#include <QObject>
#include <QTimer>
#include <functional>
#include <string>

#include "editor/document/document.h"

namespace grouser {

/// Polls the document's file, as AssetWatcher does, and reads it on another thread when it changes.
class ProjectWatcher : public QObject {
  Q_OBJECT

 public:
  /// Nothing is reported while `isBusy` returns true.
  explicit ProjectWatcher(Document& document, std::function<bool()> isBusy = {});
  ~ProjectWatcher() override { watch_.cancelled = true; }

 Q_SIGNALS:
  void changed(const grouser::Project& fresh);
  /// The file or its terrain is gone, or cannot be opened. The document stays as it is, and counts as unsaved.
  void unreadable(const QString& message);
  /// Git has left conflict markers in the file, and the document has no edits that a merge would replace.
  void conflicted();

 private:
  void poll();
  void finish(const Result<Project>& project);

  Document& document_;
  std::function<bool()> isBusy_;
  QTimer timer_;
  std::string seen_;  ///< The stamp at the last poll.
  std::string read_;  ///< The stamp that has been dealt with.
  ReadWatch watch_;
  BackgroundJob reader_;
};

}  // namespace grouser
