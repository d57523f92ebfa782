// Gives the editor a chance to save unsaved work when the process is ended from outside.
#pragma once

#include <QSocketNotifier>
#include <functional>

namespace grouser {

/// Calls `rescue` on the window's thread when the process is ended from outside: by SIGTERM, SIGHUP or SIGINT, or by
/// the loss of its display. A logout brings any of these. Only one may exist at a time.
class TerminationWatch {
 public:
  explicit TerminationWatch(std::function<void()> rescue);
  TerminationWatch(const TerminationWatch&) = delete;
  TerminationWatch& operator=(const TerminationWatch&) = delete;
  ~TerminationWatch();

 private:
  QSocketNotifier notifier_{QSocketNotifier::Read};
};

}  // namespace grouser
