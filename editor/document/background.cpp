#include "editor/document/background.h"

#include <utility>

namespace grouser {

void BackgroundJob::start(Work work) {
  thread_ = std::thread([this, number = ++started_, job = std::move(work)] {
    continuation_ = job();
    QMetaObject::invokeMethod(
        this, [this, number] { number == started_ ? finish() : void(); }, Qt::QueuedConnection);
  });
}

void BackgroundJob::finish() {
  if (!isBusy()) return;
  thread_.join();
  std::exchange(continuation_, {})();
}

void BackgroundJob::abandon() {
  if (isBusy()) thread_.join();
  continuation_ = {};
}

}  // namespace grouser
