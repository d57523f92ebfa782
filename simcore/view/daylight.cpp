#include "simcore/view/daylight.h"

namespace grouser {

Daylight daylightOf(const SkySettings& sky) {
  // In degrees. A lower light would stretch the shadows past their map.
  constexpr double lowestSun = 3, moonHeight = 38, moonRises = -3, darkBelow = -8;
  const bool isMoon = sky.sunHeight < moonRises;
  const Vec3 direction =
      rotationFromDegrees({isMoon ? -moonHeight : -std::max(sky.sunHeight, lowestSun), sky.sunHeading, 0}) * forward;
  // A low sun shines through more air.
  const double dusk = std::clamp(1 - 2.6 * std::sin(glm::radians(std::max(sky.sunHeight, lowestSun))), 0.0, 1.0);
  const double night = 1 - glm::smoothstep(darkBelow, lowestSun, sky.sunHeight);
  const auto darkened = [&](const Vec3& byDay, const Vec3& atNight) {
    return byDay * glm::pow(atNight / byDay, Vec3(night));
  };
  const Vec3 sun = glm::mix(Vec3(1.0, 0.92, 0.78), Vec3(1.25, 0.66, 0.32), dusk) *
                   glm::smoothstep(moonRises, lowestSun, sky.sunHeight);
  const Vec3 moon = Vec3(0.04, 0.055, 0.1) * (1 - glm::smoothstep(darkBelow, moonRises, sky.sunHeight));
  return {direction,
          sun + moon,
          darkened(glm::mix(Vec3(0.60, 0.71, 0.82), Vec3(0.80, 0.58, 0.46), dusk), {0.014, 0.021, 0.05}),
          darkened({0.13, 0.30, 0.66}, {0.002, 0.004, 0.016}),
          darkened({0.40, 0.46, 0.56}, {0.028, 0.038, 0.075}),
          darkened({0.27, 0.26, 0.22}, {0.014, 0.017, 0.03}),
          night};
}

}  // namespace grouser
