// Draws the thumbnail of a model for the Assets panel.
#pragma once

#include <QImage>

#include "simcore/view/scene.h"

namespace grouser {

/// Draws a model from the front left on a transparent background, `side` pixels square. Uses no GPU, so it is safe on
/// any thread. `pose` has an entry for each node, or none.
QImage drawThumbnail(const Appearance& look, int side, const std::vector<NodePose>& pose = {});

}  // namespace grouser
