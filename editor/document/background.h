#pragma once

#include <QObject>
#include <functional>
#include <thread>

namespace grouser {

/// Does one piece of work at a time on another thread.
class Background : public QObject {
 public:
  /// It must use only what it has captured, and returns what is then to be done on this object's thread.
  using Work = std::function<std::function<void()>()>;

  ~Background() override { abandon(); }

  bool isBusy() const { return thread_.joinable(); }
  /// Only when it is not busy.
  void start(Work work);
  /// Waits for the work, and does what follows it.
  void finish();
  /// Waits for the work, and leaves what follows it undone.
  void abandon();

 private:
  std::thread thread_;
  std::function<void()> sequel_;
  int started_ = 0;
};

}  // namespace grouser
