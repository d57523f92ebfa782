#include "editor/document/background.h"

#include <utility>

namespace grouser {

void Background::start(Work work) {
  thread_ = std::thread([this, number = ++started_, job = std::move(work)] {
    sequel_ = job();
    QMetaObject::invokeMethod(
        this, [this, number] { number == started_ ? finish() : void(); }, Qt::QueuedConnection);
  });
}

void Background::finish() {
  if (!isBusy()) return;
  thread_.join();
  std::exchange(sequel_, {})();
}

void Background::abandon() {
  if (isBusy()) thread_.join();
  sequel_ = {};
}

}  // namespace grouser
