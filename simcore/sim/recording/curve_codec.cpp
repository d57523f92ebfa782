#include "simcore/sim/recording/curve_codec.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace grouser {
namespace {

using Arc = Curves::Arc;

double gridOf(double tolerance) { return tolerance > 0 ? tolerance : 1; }

/// Appends a signed integer as a zigzag varint, which keeps small magnitudes short, with `flag` in the lowest bit.
void appendFlagged(std::string& bytes, double whole, bool flag) {
  const auto magnitude = static_cast<std::uint64_t>(std::abs(whole));
  appendVarint(bytes, (whole < 0 ? 2 * magnitude - 1 : 2 * magnitude) << 1 | (flag ? 1 : 0));
}

std::pair<double, bool> readFlagged(ByteReader& reader) {
  const std::uint64_t code = reader.varint();
  const std::uint64_t zigzag = code >> 1;
  const std::uint64_t magnitude = (zigzag + 1) >> 1;
  return {(zigzag & 1 ? -1 : 1) * static_cast<double>(magnitude), (code & 1) != 0};
}

/// The linear prediction of an arc's middle value. Only the residual from it is stored.
double straightMiddle(const Arc& arc) {
  return arc.start + std::round((arc.end - arc.start) * (arc.centre() - arc.first) / (arc.last - arc.first));
}

/// Encodes an arc, bisecting until every sample is within `slack`. `samples` and `slack` are in grid steps.
void appendArcs(std::string& bytes, std::span<const double> samples, Arc arc, double slack) {
  if (arc.last - arc.first < 2) return;
  arc.middle = std::round(samples[arc.centre()]);
  bool splits = false;
  for (int i = arc.first + 1; i < arc.last && !splits; ++i) splits = std::abs(arc.at(i) - samples[i]) > slack;
  appendFlagged(bytes, arc.middle - straightMiddle(arc), splits);
  if (!splits) return;
  appendArcs(bytes, samples, {arc.first, arc.centre(), arc.start, 0, arc.middle}, slack);
  appendArcs(bytes, samples, {arc.centre(), arc.last, arc.middle, 0, arc.end}, slack);
}

}  // namespace

void appendVarint(std::string& bytes, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  bytes += static_cast<char>(value);
}

std::uint64_t ByteReader::varint() {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64 && !rest.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(rest.front());
    rest.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return value;
  }
  failed = true;
  return 0;
}

// Newton's form of the parabola through the three points.
double Curves::Arc::at(int index) const {
  if (index == first) return start;
  if (index == last) return end;
  const double slope = (end - start) / (last - first);
  const double bend = (middle - start - slope * (centre() - first)) / ((centre() - first) * (centre() - last));
  return start + (index - first) * (slope + bend * (index - last));
}

void appendCurve(std::string& bytes, std::span<const double> samples, double tolerance) {
  assert(!samples.empty());
  constexpr double largestWhole = 0x1p53;
  thread_local std::vector<double> scaled;
  scaled.clear();
  for (const double sample : samples)
    scaled.push_back(std::isnan(sample) ? 0 : std::clamp(sample / gridOf(tolerance), -largestWhole, largestWhole));
  const double slack = tolerance > 0 ? 1 : 0.25;  // Whole numbers are rounded when they are read.
  const double start = std::round(scaled.front());
  const bool varies = std::ranges::any_of(scaled, [&](double sample) { return std::abs(sample - start) > slack; });
  appendFlagged(bytes, start, varies);
  if (!varies) return;
  const double end = std::round(scaled.back());
  appendFlagged(bytes, end - start, false);
  appendArcs(bytes, scaled, {0, static_cast<int>(scaled.size()) - 1, start, 0, end}, slack);
}

void Curves::readArcs(ByteReader& reader, Arc arc) {
  if (arc.last - arc.first < 2) return arcs_.push_back(arc);
  const auto [offset, splits] = readFlagged(reader);
  arc.middle = straightMiddle(arc) + offset;
  if (!splits) return arcs_.push_back(arc);
  readArcs(reader, {arc.first, arc.centre(), arc.start, 0, arc.middle});
  readArcs(reader, {arc.centre(), arc.last, arc.middle, 0, arc.end});
}

std::size_t Curves::read(ByteReader& reader, int length) {
  assert(length > 0);
  const auto [start, varies] = readFlagged(reader);
  if (varies) {
    readArcs(reader, {0, length - 1, start, 0, start + readFlagged(reader).first});
  } else {
    arcs_.push_back({0, length - 1, start, start, start});
  }
  starts_.push_back(arcs_.size());
  return starts_.size() - 2;
}

double Curves::sample(std::size_t curve, int index, double tolerance) const {
  const auto arcs = std::span(arcs_).subspan(starts_[curve], starts_[curve + 1] - starts_[curve]);
  const auto arc = std::ranges::lower_bound(arcs, index, {}, &Arc::last);
  assert(arc != arcs.end());
  return tolerance > 0 ? arc->at(index) * tolerance : std::round(arc->at(index));
}

}  // namespace grouser
