#pragma once

#include <cstdint>
#include <functional>

#include "simcore/sim/state/snapshot.h"

// Takes a snapshot apart into the numbers that a recording follows over time, and puts it together again. The order of
// the channels and their tolerances are part of the run file's format: changing either needs a new version.
namespace grouser {

/// Names one item of a snapshot, such as an actor, and says which channels it has.
struct TrackKey {
  std::uint64_t list = 0;  ///< Which of the snapshot's lists it is in.
  Id id;
  std::uint64_t shape = 0;  ///< For an actor: twice its wheels, and one more if it is an animated character.

  bool isValid() const;
  auto operator<=>(const TrackKey&) const = default;
};

/// Is given a channel's value and its tolerance, which is zero for a whole number. Returns the value that it is to
/// have.
using ChannelVisitor = std::function<double(double value, double tolerance)>;

/// Calls `beginTrack` for each item of the snapshot, and then `visit` for each of that item's channels.
void readChannels(Snapshot snapshot, const std::function<void(const TrackKey&)>& beginTrack,
                  const ChannelVisitor& visit);
/// Adds an item to the snapshot, with the values that `visit` returns. The key must be valid.
void addTrack(Snapshot& snapshot, const TrackKey& key, const ChannelVisitor& visit);

}  // namespace grouser
