#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>

#include "simcore/frame/frame.h"

namespace grouser {

/// Frames of a run, to show while the user scrubs. Once they fill its budget it drops every second one, oldest
/// first and only as room is needed, so that its memory stays level.
class FrameHistory {
 public:
  explicit FrameHistory(std::size_t budgetBytes = 192 << 20) : budget_(budgetBytes) {}

  /// Whether it would keep the frame of this step.
  bool wants(std::int64_t step) const { return step % stride_ == 0 && !frames_.contains(step); }
  void add(std::shared_ptr<const Frame> frame);
  void dropAfter(std::int64_t step);

  /// The last one at or before a step, or null.
  std::shared_ptr<const Frame> at(std::int64_t step) const;
  /// About how much memory they hold.
  std::size_t bytes() const { return bytes_; }

 private:
  using Frames = std::map<std::int64_t, std::shared_ptr<const Frame>>;

  void drop(Frames::iterator place);
  /// The bytes that would be freed without it.
  std::size_t costOf(Frames::const_iterator place) const;

  std::size_t budget_;
  std::size_t bytes_ = 0;
  std::int64_t stride_ = 3;
  std::int64_t thinnedTo_ = 0;  ///< Up to this step, every frame is on the stride.
  Frames frames_;
};

}  // namespace grouser
