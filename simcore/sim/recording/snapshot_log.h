#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "simcore/core/result.h"
#include "simcore/sim/recording/snapshot_channels.h"

namespace grouser {

/// The snapshots of a run from its first step on, compressed in blocks of two seconds. Reading one costs the same
/// wherever it lies, and copies share their blocks.
class SnapshotLog {
 public:
  struct Block {
    std::int64_t firstStep = 0;
    int steps = 0;  ///< That are in use. The bytes hold more where the log has been cut short.
    std::shared_ptr<const std::string> bytes;
  };

  std::int64_t size() const { return blockedSteps() + openSteps_; }
  /// Of the blocks. The open one, which is not compressed yet, holds at most 32 MB more.
  std::size_t bytes() const { return bytes_; }

  /// Its step must be `size()`.
  void append(const Snapshot& snapshot);
  /// Compresses what has been appended since the last block, as a block of its own.
  void closeBlock();
  void truncate(std::int64_t size);
  Snapshot at(std::int64_t step);

  /// All of it, after `closeBlock`.
  const std::vector<Block>& blocks() const { return blocks_; }
  /// For a block from a file. A failure gives only the cause.
  Result<> addBlock(std::string bytes, int steps);

 private:
  /// One item through consecutive steps of the open block.
  struct OpenTrack {
    int first = 0;
    int steps = 0;
    std::vector<double> tolerances;  ///< One for each channel.
    std::vector<double> samples;     ///< Step by step, and channel by channel within a step.
  };
  struct DecodedBlock;

  std::int64_t blockedSteps() const { return blocks_.empty() ? 0 : blocks_.back().firstStep + blocks_.back().steps; }
  static std::shared_ptr<const DecodedBlock> decode(std::shared_ptr<const std::string> bytes);

  std::vector<Block> blocks_;
  std::size_t bytes_ = 0;
  std::map<TrackKey, std::vector<OpenTrack>> open_;  ///< An item that goes and comes back has several.
  int openSteps_ = 0;
  std::size_t openSamples_ = 0;
  std::shared_ptr<const DecodedBlock> lastRead_;
};

}  // namespace grouser
