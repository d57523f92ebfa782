#pragma once

#include <QObject>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "simcore/frame/frame.h"
#include "simcore/frame/input.h"

namespace grouser {

class Simulation;

/// One press of Play: a Simulation on a thread of its own, in real time. Destroying it discards all that was simulated.
class PlaySession : public QObject {
  Q_OBJECT

 public:
  PlaySession(const Level& level, const ModelLibrary& models);
  ~PlaySession() override;

  void setPaused(bool paused);
  bool isPaused() const { return paused_; }
  void setInput(const Input& input);
  void applyEdit(const Edit& edit, const Assets& assets);

  /// The last finished frame, or null before the first.
  std::shared_ptr<const Frame> takeFrame();

 Q_SIGNALS:
  /// Not sent again until the frame has been taken, so a slow renderer drops frames and builds no backlog.
  void frameReady();

 private:
  void run(Simulation& simulation);

  std::mutex mutex_;
  std::condition_variable wake_;
  bool paused_ = false;
  bool stopping_ = false;
  bool announced_ = false;
  std::vector<Stamped> inbox_;
  Input input_;  ///< The last that was sent.
  std::optional<Assets> assets_;
  std::shared_ptr<const Frame> frame_;
  std::thread thread_;
};

}  // namespace grouser
