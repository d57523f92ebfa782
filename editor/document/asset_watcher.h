// Hot reloading of a document's models and images.
#pragma once

#include <QObject>
#include <QTimer>
#include <future>
#include <map>
#include <string>
#include <vector>

#include "editor/document/document.h"

namespace grouser {

/// Reads a document's models and images again, on another thread, when their files change. It polls, which also sees
/// files that are replaced by renaming, that come back, or that lie on a network share.
class AssetWatcher : public QObject {
  Q_OBJECT

 public:
  explicit AssetWatcher(Document& document);
  ~AssetWatcher() override { watch_.cancelled = true; }

 Q_SIGNALS:
  void reported(const QString& message);

 private:
  /// The sizes and modification times of an asset's files: when they were last `read`, and as `seen` by the last poll.
  struct Stamps {
    std::string read;
    std::string seen;
  };

  void poll();
  /// Whether the files differ from those read, and are unchanged since the last poll, so that their writer has
  /// finished.
  bool isDue(const std::string& path, const std::vector<std::string>& others);
  void finish(Assets fresh);

  Document& document_;
  QTimer timer_;
  std::map<std::string, Stamps> stamps_;
  ReadWatch watch_;
  std::future<Assets> reading_;
};

}  // namespace grouser
