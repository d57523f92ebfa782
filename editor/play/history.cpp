#include "editor/play/history.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "simcore/frame/traffic_report.h"

namespace grouser {

namespace {

/// What it does not share with the frame before.
std::size_t ownBytes(const Frame& frame, const Frame* before) {
  std::size_t bytes = sizeof frame + 100 * frame.batches.size() + sizeof(Line) * frame.lines.size();
  if (frame.traffic) bytes += 512 * frame.traffic->drivers.size();
  for (const auto& [model, batch] : frame.batches) {
    const Batch* earlier = before && before->batches.contains(model) ? before->batches.at(model).get() : nullptr;
    if (earlier == batch.get()) continue;
    for (std::size_t i = 0; i < batch->chunks.size(); ++i) {
      bytes += sizeof batch->chunks[i];
      if (earlier && i < earlier->chunks.size() && earlier->chunks[i] == batch->chunks[i]) continue;
      for (const Instance& instance : batch->chunks[i]->instances)
        bytes += sizeof instance + sizeof(NodePose) * instance.pose.size() +
                 sizeof(Transform) * (instance.wheels.size() + instance.copies.size());
    }
  }
  return bytes;
}

}  // namespace

void FrameHistory::add(std::shared_ptr<const Frame> frame) {
  if (!wants(frame->step)) return;
  bytes_ += ownBytes(*frame, at(frame->step).get());
  const std::int64_t step = frame->step;
  frames_.emplace(step, std::move(frame));
  while (bytes_ > budget_ && frames_.size() > 2) {
    stride_ *= 2;
    std::erase_if(frames_, [&](const auto& entry) { return entry.first % stride_ != 0; });
    count();
  }
}

void FrameHistory::dropAfter(std::int64_t step) {
  if (frames_.upper_bound(step) == frames_.end()) return;
  frames_.erase(frames_.upper_bound(step), frames_.end());
  count();
}

void FrameHistory::count() {
  bytes_ = 0;
  const Frame* before = nullptr;
  for (const auto& [step, frame] : frames_) bytes_ += ownBytes(*frame, std::exchange(before, frame.get()));
}

std::shared_ptr<const Frame> FrameHistory::at(std::int64_t step) const {
  const auto after = frames_.upper_bound(step);
  return after == frames_.begin() ? nullptr : std::prev(after)->second;
}

}  // namespace grouser
