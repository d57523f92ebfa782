#include "simcore/world/workers.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace grouser {

struct Workers::Arena : tbb::task_arena {
  using tbb::task_arena::task_arena;
};

Workers::Workers(int threads) {
  const int cores = tbb::info::default_concurrency();
  const int count = threads > 0 ? std::min(threads, cores) : cores;
  if (count > 1) arena_ = std::make_unique<Arena>(count);
}

Workers::~Workers() = default;

void Workers::forEach(std::size_t count, const std::function<void(std::size_t)>& work, std::size_t grain) {
  const auto run = [&](const tbb::blocked_range<std::size_t>& range) {
    for (std::size_t i = range.begin(); i < range.end(); ++i) work(i);
  };
  const tbb::blocked_range<std::size_t> all(0, count, grain);
  if (!arena_ || count <= grain) return run(all);
  arena_->execute([&] { tbb::parallel_for(all, run); });
}

}  // namespace grouser
