// A thread pool for parallel loops, which hides TBB from its callers.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace grouser {

/// The threads that share a parallel phase.
class Workers {
 public:
  /// With `threads` zero, uses one thread for each core.
  explicit Workers(int threads);
  ~Workers();

  /// Calls `work` once for each index below `count`, in any order. `grain` is the batch size below which work is not
  /// split further, because waking a thread would cost more than it saves.
  void forEach(std::size_t count, const std::function<void(std::size_t)>& work, std::size_t grain = 32);

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace grouser
