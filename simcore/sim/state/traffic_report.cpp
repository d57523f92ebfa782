#include "simcore/sim/state/traffic_report.h"

#include "simcore/level/roads/curves.h"

namespace grouser {

Vec3 SensorFan::point(int ray, std::size_t index) const {
  const double middle = (rays - 1) / 2.0;
  const double out = std::abs(ray - middle);
  if (out == 0 || index == 0) return spine[index];
  const double spread = std::tan(std::min(out * spacing, 1.4)) * stride * static_cast<double>(index);
  const Vec3 along = unitOr(flat(spine[std::min(index + 1, spine.size() - 1)] - spine[index - 1]), forward);
  return spine[index] + leftOf(along) * std::copysign(std::min(spread, halfWidth * out / middle), ray - middle);
}

}  // namespace grouser
