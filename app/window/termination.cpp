#include "app/window/termination.h"

#include <array>
#include <cassert>
#include <csignal>

#include <fcntl.h>
#include <unistd.h>

namespace grouser {
namespace {

constexpr std::array endingSignals{SIGTERM, SIGHUP, SIGINT};

/// A signal handler may do next to nothing, so it writes the signal's number to this pipe for the event loop to read.
std::array<int, 2> signalPipe{-1, -1};

void forwardSignal(int number) {
  [[maybe_unused]] const ssize_t written = write(signalPipe[1], &number, sizeof number);
}

/// Qt calls exit() when its display goes. That destroys a thread's own objects first, while all that is static lives.
struct RescueAtExit {
  ~RescueAtExit() {
    if (rescue) rescue();
  }
  std::function<void()> rescue;
};
thread_local RescueAtExit atExit;

}  // namespace

TerminationWatch::TerminationWatch(std::function<void()> rescue) {
  assert(!atExit.rescue);
  atExit.rescue = std::move(rescue);
  if (pipe2(signalPipe.data(), O_CLOEXEC) != 0) return;
  notifier_.setSocket(signalPipe[0]);
  notifier_.setEnabled(true);
  QObject::connect(&notifier_, &QSocketNotifier::activated, [] {
    int number = SIGTERM;
    [[maybe_unused]] const ssize_t taken = read(signalPipe[0], &number, sizeof number);
    atExit.rescue();
    // It ends by the signal, so that whoever sent that sees the usual status.
    std::signal(number, SIG_DFL);
    std::raise(number);
  });
  for (const int number : endingSignals) {
    // A signal that is ignored, as SIGHUP is under nohup, stays so.
    if (std::signal(number, forwardSignal) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

TerminationWatch::~TerminationWatch() {
  atExit.rescue = nullptr;
  for (const int number : endingSignals) {
    if (std::signal(number, SIG_DFL) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  notifier_.setEnabled(false);
  for (const int end : signalPipe) close(end);
}

}  // namespace grouser
