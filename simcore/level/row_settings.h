// The row component: many like pieces along a line, beside a road, or at given points.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simcore/level/fields/fields.h"

namespace grouser {

enum class RowStyle { Fence, Wall, Barrier, Hedge, Quay, Lamps, Models };
inline std::vector<std::string> choiceNames(RowStyle) {
  return {"fence", "wall", "barrier", "hedge", "quay", "lamps", "models"};
}

enum class RowPath { Line, Road, Points };
inline std::vector<std::string> choiceNames(RowPath) { return {"line", "road", "points"}; }

enum class RowSide { Left, Right, Both };
inline std::vector<std::string> choiceNames(RowSide) { return {"left", "right", "both"}; }

/// The entity's collider, breakable and light components apply to each piece.
struct RowSettings : Record {
  RowStyle style = RowStyle::Fence;
  Id model;
  RowPath path = RowPath::Line;
  Id road;
  RowSide side = RowSide::Both;
  double offset = 1.5;
  bool curved = false;
  bool closed = false;
  std::optional<double> spacing;
  std::optional<double> height;
  double turn = 0;
  double variety = 0;
  std::optional<Colour> colour;
  std::vector<Vec3> points;

  static const FieldTable& fields();
};

}  // namespace grouser
