// A region of the ground plane, stored as a set of grid squares.
#pragma once

#include <set>
#include <utility>

#include "simcore/core/math.h"

namespace grouser {

/// A part of the ground plane, in whole squares.
class Area {
 public:
  static constexpr double side = 24;

  void add(const Box& box) {
    const Square low = squareOf(box.low);
    const Square high = squareOf(box.high);
    for (int x = low.first; x <= high.first; ++x) {
      for (int z = low.second; z <= high.second; ++z) squares_.emplace(x, z);
    }
  }
  void add(const Area& other) { squares_.insert(other.squares_.begin(), other.squares_.end()); }
  bool holds(const Vec3& point) const { return squares_.contains(squareOf(point)); }
  std::size_t size() const { return squares_.size(); }

  /// Visits each square, as a box of no height.
  template <class Visit>
  void visit(Visit&& visitor) const {
    for (const auto& [x, z] : squares_) visitor(Box{Vec3(x, 0, z) * side, Vec3(x + 1, 0, z + 1) * side});
  }
  /// This area, dilated by one square in every direction.
  Area grown() const {
    Area larger;
    visit([&](const Box& square) { larger.add(square.grown(side / 2)); });
    return larger;
  }

 private:
  using Square = std::pair<int, int>;

  static Square squareOf(const Vec3& point) {
    return {static_cast<int>(std::floor(point.x / side)), static_cast<int>(std::floor(point.z / side))};
  }

  std::set<Square> squares_;
};

}  // namespace grouser
