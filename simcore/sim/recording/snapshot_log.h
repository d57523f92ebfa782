// Compressed, random-access storage for a run's snapshots.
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
    int steps = 0;  ///< Steps in use. After `truncate`, `bytes` may encode more.
    std::shared_ptr<const std::string> bytes;
  };

  std::int64_t size() const { return blockedSteps() + openSteps_; }
  /// The size of the compressed blocks. The open, uncompressed block holds up to about 32 MB more.
  std::size_t bytes() const { return bytes_; }

  /// Appends a snapshot, whose step must equal `size()`.
  void append(const Snapshot& snapshot);
  /// Compresses what has been appended since the last block, as a block of its own.
  void closeBlock();
  void truncate(std::int64_t size);
  Snapshot at(std::int64_t step);

  /// The compressed blocks. Call `closeBlock` first to include the latest snapshots.
  const std::vector<Block>& blocks() const { return blocks_; }
  /// Validates and appends a block read from a file. The error gives only the cause; the caller names the file.
  Result<> addBlock(std::string bytes, int steps);

 private:
  /// One item through consecutive steps of the open block.
  struct OpenSeries {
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
  std::map<SeriesKey, std::vector<OpenSeries>> open_;  ///< An item that goes and comes back has several.
  int openSteps_ = 0;
  std::size_t openSamples_ = 0;
  std::shared_ptr<const DecodedBlock> lastRead_;
};

}  // namespace grouser
