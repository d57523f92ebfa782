// Draws the thumbnail of a model for the Assets panel.
#pragma once

#include <QImage>

#include "simcore/level/model_library.h"

namespace grouser {

/// Draws a model from the front left on a transparent background, `side` pixels square. Uses no GPU, so it is safe on
/// any thread.
QImage drawThumbnail(const Appearance& look, int side);

}  // namespace grouser
