#include "simcore/level/threads/workers.h"

#ifdef GROUSER_PLAIN_THREADS
#include <thread>
#else
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#endif

namespace grouser {

#ifdef GROUSER_PLAIN_THREADS

// ThreadSanitizer cannot see the synchronisation inside a prebuilt TBB, so that build uses plain threads instead.
struct Workers::Arena {};

Workers::Workers(int threads) : arena_(threads == 1 ? nullptr : new Arena) {}

void Workers::forEach(std::size_t count, const std::function<void(std::size_t)>& work, std::size_t grain) {
  const std::size_t shares = arena_ && count > grain ? 2 : 1;
  const auto run = [&](std::size_t first) {
    for (std::size_t i = first; i < count; i += shares) work(i);
  };
  const std::jthread other = shares > 1 ? std::jthread(run, 1) : std::jthread();
  run(0);
}

#else

struct Workers::Arena : tbb::task_arena {
  using tbb::task_arena::task_arena;
};

Workers::Workers(int threads) {
  const int cores = tbb::info::default_concurrency();
  const int count = threads > 0 ? std::min(threads, cores) : cores;
  if (count > 1) arena_ = std::make_unique<Arena>(count);
}

void Workers::forEach(std::size_t count, const std::function<void(std::size_t)>& work, std::size_t grain) {
  const auto run = [&](const tbb::blocked_range<std::size_t>& range) {
    for (std::size_t i = range.begin(); i < range.end(); ++i) work(i);
  };
  const tbb::blocked_range<std::size_t> all(0, count, grain);
  if (!arena_ || count <= grain) return run(all);
  arena_->execute([&] { tbb::parallel_for(all, run); });
}

#endif

Workers::~Workers() = default;

}  // namespace grouser
