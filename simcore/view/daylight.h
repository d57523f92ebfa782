// The light of the sky at any time from noon to night.
#pragma once

#include "simcore/level/level_settings.h"

namespace grouser {

/// The colours are linear, and so about the squares of those on the screen.
struct Daylight {
  Vec3 direction{0};  ///< Toward the sun, or at night the moon.
  Vec3 direct{0};
  Vec3 horizon{0};
  Vec3 zenith{0};
  Vec3 fromAbove{0};  ///< The ambient light on what faces up, and on what faces down.
  Vec3 fromBelow{0};
  double night = 0;  ///< It rises from 0 to 1 as the sun sets, and lamps come on with it.
};

Daylight daylightOf(const SkySettings& sky);

}  // namespace grouser
