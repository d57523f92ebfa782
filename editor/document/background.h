// Runs one job at a time on a worker thread, and then the job's continuation on the owner's thread.
#pragma once

#include <QObject>
#include <functional>
#include <thread>

namespace grouser {

class BackgroundJob : public QObject {
 public:
  /// A job. It must use only what it has captured. It returns the continuation, which runs on this object's thread.
  using Work = std::function<std::function<void()>()>;

  ~BackgroundJob() override { abandon(); }

  bool isBusy() const { return thread_.joinable(); }
  /// Must not be called while `isBusy()`.
  void start(Work work);
  /// Waits for the job, and runs its continuation.
  void finish();
  /// Waits for the job, and drops its continuation.
  void abandon();

 private:
  std::thread thread_;
  std::function<void()> continuation_;
  int started_ = 0;
};

}  // namespace grouser
