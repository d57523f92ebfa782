// A seeded random number generator that gives the same results on every platform.
#pragma once

#include <cstdint>

namespace grouser {

/// SplitMix64. Unlike <random>'s distributions, it gives the same numbers with every standard library.
class Random {
 public:
  /// Streams of one seed are independent, so adding an entity does not change what the others draw.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

  std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15ULL); }
  /// A uniformly distributed number in [low, high).
  double uniform(double low = 0, double high = 1) {
    return low + (high - low) * static_cast<double>(next() >> 11) * 0x1p-53;
  }
  /// Picks one item, with a probability proportional to its weight.
  template <class Items, class WeightOf>
  const auto& pick(const Items& items, WeightOf weightOf) {
    double total = 0;
    for (const auto& item : items) total += weightOf(item);
    double left = uniform(0, total);
    for (const auto& item : items) {
      if ((left -= weightOf(item)) < 0) return item;
    }
    return items.back();
  }

 private:
  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ULL;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebULL;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

}  // namespace grouser
