#pragma once

#include <QImage>

#include "simcore/level/model_library.h"

namespace grouser {

/// A model from the front left, on a clear ground. It is drawn without the graphics driver, so on any thread.
QImage drawThumbnail(const Appearance& look, int side);

}  // namespace grouser
