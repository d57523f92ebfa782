#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Lossy compression of one number over time, with a bound on its error. The samples are rounded to a grid, and then
// fitted by a parabola through the first, the middle and the last. Where that misses a sample by more than the
// tolerance, each half is fitted in the same way. So steady acceleration costs three numbers, and only a bump costs
// more.
namespace grouser {

/// Appends a whole number as LEB128: seven bits to a byte, the lowest first.
void appendVarint(std::string& bytes, std::uint64_t value);

/// Reads what `appendVarint` wrote. Past the end it gives zeros, and has `failed`.
struct ByteReader {
  std::string_view rest;
  bool failed = false;

  std::uint64_t varint();
};

/// Each sample comes back within `tolerance`. With a tolerance of zero they must be whole numbers, and come back
/// exactly.
void appendCurve(std::string& bytes, std::span<const double> samples, double tolerance);

/// Curves as they were read, each of which can be sampled without expanding the rest.
class Curves {
 public:
  /// Reads one more, of `length` samples. Returns its number.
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
  std::vector<std::size_t> starts_{0};  ///< Of each curve's arcs, and then their end.
};

}  // namespace grouser
