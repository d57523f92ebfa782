#include "editor/play/history.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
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
  const std::int64_t step = frame->step;
  if (!wants(step)) return;
  bytes_ += costOf(frames_.emplace(step, std::move(frame)).first);
  while (bytes_ > budget_ && frames_.size() > 2) {
    const auto spare = std::find_if(frames_.upper_bound(thinnedTo_), frames_.end(),
                                    [&](const auto& entry) { return entry.first % stride_ != 0; });
    if (spare == frames_.end()) {
      stride_ *= 2;
      thinnedTo_ = 0;
    } else {
      thinnedTo_ = spare->first;
      drop(spare);
    }
  }
}

void FrameHistory::dropAfter(std::int64_t step) {
  while (!frames_.empty() && frames_.rbegin()->first > step) drop(std::prev(frames_.end()));
}

void FrameHistory::drop(Frames::iterator place) {
  bytes_ -= costOf(place);
  frames_.erase(place);
}

std::size_t FrameHistory::costOf(Frames::const_iterator place) const {
  const Frame& frame = *place->second;
  const Frame* before = place == frames_.begin() ? nullptr : std::prev(place)->second.get();
  if (std::next(place) == frames_.end()) return ownBytes(frame, before);
  const Frame& after = *std::next(place)->second;
  return ownBytes(frame, before) + ownBytes(after, &frame) - ownBytes(after, before);
}

std::shared_ptr<const Frame> FrameHistory::at(std::int64_t step) const {
  const auto after = frames_.upper_bound(step);
  return after == frames_.begin() ? nullptr : std::prev(after)->second;
}

}  // namespace grouser
