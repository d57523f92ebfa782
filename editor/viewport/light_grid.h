// Sorts a frame's lights into a grid on the ground, so that a pixel needs to try only the few that can reach it.
#pragma once

#include <QByteArray>

#include "editor/viewport/view_volumes.h"
#include "simcore/view/frame.h"

namespace grouser {

/// RGBA floats, as lighting.glsl reads them. The first `side` rows have two texels for each cell, with the numbers of
/// its lights from 1 up. Each light then has three: its place and range, its direction and the cosine of its edge, and
/// its colour.
struct LightGrid {
  static constexpr int side = 96;
  static constexpr int width = 2 * side;

  LightGrid(const std::vector<LightSource>& lights, const ViewVolumes& view, double groundHeight);

  std::vector<Vec4f> texels;
  Vec3 corner{0};  ///< From the view's origin.
  double cellSize = 0;
};

}  // namespace grouser
