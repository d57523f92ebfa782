// Splits a snapshot into scalar channels for recording, and reassembles it. The order and tolerances of the channels
// are part of the run file format: changing either needs a new version.
#pragma once

#include <cstdint>
#include <functional>

#include "simcore/sim/state/snapshot.h"

namespace grouser {

/// Names one item of a snapshot, such as an actor, and says which channels it has.
struct SeriesKey {
  std::uint64_t list = 0;  ///< Which of the snapshot's lists it is in.
  Id id;
  std::uint64_t shape = 0;  ///< For an actor: how many wheels, tracks and mounts it has, and whether it is animated.

  bool isValid() const;
  auto operator<=>(const SeriesKey&) const = default;
};

/// Receives a channel's value and tolerance (zero for an integer), and returns the value to store in the snapshot.
using ChannelVisitor = std::function<double(double value, double tolerance)>;

/// Calls `beginTrack` for each item of the snapshot, and then `visit` for each of that item's channels.
void readChannels(Snapshot snapshot, const std::function<void(const SeriesKey&)>& beginTrack,
                  const ChannelVisitor& visit);
/// Adds an item to the snapshot, with the values that `visit` returns. The key must be valid.
void addSeries(Snapshot& snapshot, const SeriesKey& key, const ChannelVisitor& visit);

}  // namespace grouser
