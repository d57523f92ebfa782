// Lossy compression of a scalar time series, with bounded error. Samples are quantised to a grid, and fitted by a
// parabola through the first, middle and last. If that misses a sample by more than the tolerance, each half is fitted
// recursively. So constant acceleration costs three numbers.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace grouser {

/// Appends a whole number as LEB128: seven bits to a byte, the lowest first.
void appendVarint(std::string& bytes, std::uint64_t value);

/// Reads what `appendVarint` wrote. Past the end it returns zero and sets `failed`.
struct ByteReader {
  std::string_view rest;
  bool failed = false;

  std::uint64_t varint();
};

/// Encodes `samples` so that each decodes within `tolerance`. With zero tolerance they must be integers, and decode
/// exactly.
void appendCurve(std::string& bytes, std::span<const double> samples, double tolerance);

/// Parsed curves, which can be sampled at any index without decompressing them in full.
class Curves {
 public:
  /// Parses the next curve, of `length` samples. Returns its index for `sample`.
  std::size_t read(ByteReader& reader, int length);
  double sample(std::size_t curve, int index, double tolerance) const;

  /// A parabola over the samples from `first` to `last`, in steps of the grid.
  struct Arc {
    int first = 0;
    int last = 0;
    double start = 0;
    double middle = 0;
    double end = 0;

    int centre() const { return (first + last) / 2; }
    double at(int index) const;
  };

 private:
  void readArcs(ByteReader& reader, Arc arc);

  std::vector<Arc> arcs_;
  std::vector<std::size_t> starts_{0};  ///< Each curve's offset in `arcs_`, then the end offset.
};

}  // namespace grouser
