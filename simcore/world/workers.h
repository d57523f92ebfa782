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

  /// Calls `work` once for each index below `count`, in any order.
  void forEach(std::size_t count, const std::function<void(std::size_t)>& work);

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace grouser
