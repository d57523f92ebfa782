#include "app/window/termination.h"

#include <array>
#include <cassert>
#include <csignal>

#include <fcntl.h>
#include <unistd.h>

namespace grouser {
namespace {

constexpr std::array endingSignals{SIGTERM, SIGHUP, SIGINT};

/// The self-pipe trick: few calls are safe in a signal handler, so it only writes the signal's number to this pipe,
/// which the event loop reads.
std::array<int, 2> signalPipe{-1, -1};

void forwardSignal(int number) {
  [[maybe_unused]] const ssize_t written = write(signalPipe[1], &number, sizeof number);
}

/// Runs the rescue when Qt calls exit() on losing its display. exit() destroys thread_local objects before static ones,
/// so the statics that the rescue needs are still alive.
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
    // Raise the signal again with the default handler, so that the parent process sees the usual exit status.
    std::signal(number, SIG_DFL);
    std::raise(number);
  });
  for (const int number : endingSignals) {
    // Keep ignoring a signal that was ignored at launch, as SIGHUP is under nohup.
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
