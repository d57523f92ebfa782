// A block is a row of varints: its number of steps, and then its tracks in the order of their keys. A track is its key,
// its first step, its number of steps, and a curve for each channel.

#include "simcore/sim/recording/snapshot_log.h"

#include <cassert>

#include "simcore/sim/recording/curve_codec.h"

namespace grouser {
namespace {

constexpr int mostStepsInBlock = 2 * stepsPerSecond;
/// A block of many bodies is closed early, so that compressing it causes no long pause.
constexpr std::size_t mostSamplesInBlock = 4'000'000;

}  // namespace

struct SnapshotLog::DecodedBlock {
  struct Track {
    SeriesKey key;
    int first = 0;
    int steps = 0;
    std::size_t firstCurve = 0;
  };

  std::shared_ptr<const std::string> bytes;
  int steps = 0;
  std::vector<Track> tracks;
  Curves curves;
};

void SnapshotLog::append(const Snapshot& snapshot) {
  assert(snapshot.step == size());
  OpenSeries* track = nullptr;
  const auto beginTrack = [&](const SeriesKey& key) {
    std::vector<OpenSeries>& tracks = open_[key];
    if (tracks.empty() || tracks.back().first + tracks.back().steps != openSteps_) tracks.push_back({openSteps_});
    track = &tracks.back();
    ++track->steps;
  };
  readChannels(snapshot, beginTrack, [&](double value, double tolerance) {
    if (track->steps == 1) track->tolerances.push_back(tolerance);
    track->samples.push_back(value);
    ++openSamples_;
    return value;
  });
  if (++openSteps_ == mostStepsInBlock || openSamples_ >= mostSamplesInBlock) closeBlock();
}

void SnapshotLog::closeBlock() {
  if (openSteps_ == 0) return;
  std::string bytes;
  appendVarint(bytes, openSteps_);
  std::vector<double> curve;
  for (const auto& [key, tracks] : open_) {
    for (const OpenSeries& track : tracks) {
      for (const std::uint64_t number : {key.list, key.id.value, key.shape}) appendVarint(bytes, number);
      for (const int number : {track.first, track.steps}) appendVarint(bytes, number);
      const std::size_t channels = track.tolerances.size();
      assert(track.samples.size() == channels * track.steps);
      for (std::size_t channel = 0; channel < channels; ++channel) {
        curve.clear();
        for (std::size_t i = channel; i < track.samples.size(); i += channels) curve.push_back(track.samples[i]);
        appendCurve(bytes, curve, track.tolerances[channel]);
      }
    }
  }
  bytes.shrink_to_fit();
  bytes_ += bytes.size();
  blocks_.push_back({blockedSteps(), openSteps_, std::make_shared<const std::string>(std::move(bytes))});
  open_.clear();
  openSteps_ = 0;
  openSamples_ = 0;
}

void SnapshotLog::truncate(std::int64_t size) {
  if (size >= this->size()) return;
  closeBlock();
  for (; !blocks_.empty() && blocks_.back().firstStep >= size; blocks_.pop_back())
    bytes_ -= blocks_.back().bytes->size();
  if (!blocks_.empty()) blocks_.back().steps = static_cast<int>(size - blocks_.back().firstStep);
}

/// Parses a block. Returns null if the bytes are malformed.
std::shared_ptr<const SnapshotLog::DecodedBlock> SnapshotLog::decode(std::shared_ptr<const std::string> bytes) {
  ByteReader reader{*bytes};
  const auto readSteps = [&] {
    return static_cast<int>(std::min<std::uint64_t>(reader.varint(), mostStepsInBlock + 1));
  };
  auto block = std::make_shared<DecodedBlock>(DecodedBlock{std::move(bytes), readSteps()});
  if (block->steps > mostStepsInBlock) return nullptr;
  for (std::size_t curves = 0; !reader.rest.empty() && !reader.failed;) {
    const DecodedBlock::Track track{
        {reader.varint(), {reader.varint()}, reader.varint()}, readSteps(), readSteps(), curves};
    if (!track.key.isValid() || track.steps == 0 || track.first + track.steps > block->steps) return nullptr;
    if (!block->tracks.empty() && track.key < block->tracks.back().key) return nullptr;
    block->tracks.push_back(track);
    Snapshot unused;
    addSeries(unused, track.key, [&](double value, double /*tolerance*/) {
      curves = block->curves.read(reader, track.steps) + 1;
      return value;
    });
  }
  return reader.failed ? nullptr : block;
}

Result<> SnapshotLog::addBlock(std::string bytes, int steps) {
  assert(openSteps_ == 0);
  const std::shared_ptr<const DecodedBlock> block = decode(std::make_shared<const std::string>(std::move(bytes)));
  if (!block || steps < 1 || steps > block->steps) return failure("it is damaged");
  bytes_ += block->bytes->size();
  blocks_.push_back({blockedSteps(), steps, block->bytes});
  return {};
}

Snapshot SnapshotLog::at(std::int64_t step) {
  assert(step >= 0 && step < size());
  if (step >= blockedSteps()) closeBlock();
  const Block& block = *std::prev(std::ranges::upper_bound(blocks_, step, {}, &Block::firstStep));
  if (!lastRead_ || lastRead_->bytes != block.bytes) lastRead_ = decode(block.bytes);
  assert(lastRead_);
  Snapshot snapshot{step};
  for (const DecodedBlock::Track& track : lastRead_->tracks) {
    const int index = static_cast<int>(step - block.firstStep) - track.first;
    if (index < 0 || index >= track.steps) continue;
    addSeries(snapshot, track.key, [&, curve = track.firstCurve](double /*value*/, double tolerance) mutable {
      return lastRead_->curves.sample(curve++, index, tolerance);
    });
  }
  return snapshot;
}

}  // namespace grouser
