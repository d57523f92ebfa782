#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace grouser {

/// The threads that share a parallel phase.
class Workers {
 public:
  /// Zero takes one for each core.
  explicit Workers(int threads);
  ~Workers();

  /// Calls `work` once for each index below `count`, in any order. A thread takes at least `grain` of them, since
  /// fewer are done before it has woken.
  void forEach(std::size_t count, const std::function<void(std::size_t)>& work, std::size_t grain = 32);

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace grouser
