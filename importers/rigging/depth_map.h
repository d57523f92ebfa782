// A model as it is seen along one axis. It gives the shape whatever the mesh's parts are, and hides what is inside.
#pragma once

#include <span>
#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// A grid of square cells, each with the least and the greatest depth of the surfaces in it.
class DepthMap {
 public:
  /// `view` takes the survey's frame to one in which X and Y lie along the grid, and Z is the depth. The longer side
  /// has `cells` cells.
  DepthMap(const Survey& survey, std::span<const int> islands, const Mat3& view, int cells);

  /// In the view's frame.
  const Box& bounds() const { return bounds_; }
  glm::ivec2 size() const { return size_; }
  double cell() const { return cell_; }
  /// The middle of a cell, and the cell of a point, in the view's frame.
  Vec2 placeOf(int x, int y) const { return Vec2(bounds_.low) + (Vec2(x, y) + 0.5) * cell_; }
  glm::ivec2 cellOf(const Vec2& place) const {
    return glm::clamp(glm::ivec2((place - Vec2(bounds_.low)) / cell_), glm::ivec2(0), size_ - 1);
  }

  bool isEmpty(int x, int y) const { return least(x, y) > greatest(x, y); }
  /// These are infinity and minus infinity in an empty cell.
  double least(int x, int y) const { return depths_[y * size_.x + x].x; }
  double greatest(int x, int y) const { return depths_[y * size_.x + x].y; }

 private:
  void mark(int x, int y, double depth);
  void fill(const Vec3& a, const Vec3& b, const Vec3& c);

  Box bounds_;
  double cell_ = 1;
  glm::ivec2 size_{1};
  std::vector<Vec2> depths_;
};

/// The grid's X is the survey's Z, and its Y the survey's Y. The depth is the survey's X.
inline const Mat3 fromTheSide{0, 0, 1, 0, 1, 0, 1, 0, 0};
/// The grid's X is the survey's Z, and its Y the survey's X. The depth is the height.
inline const Mat3 fromAbove{0, 1, 0, 0, 0, 1, 1, 0, 0};

/// The value that a share of the values lie below. Zero if there are none.
double percentile(std::vector<double> values, double share);

}  // namespace grouser
