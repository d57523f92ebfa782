#include "simcore/level/roads/signals.h"

#include <algorithm>
#include <cmath>

namespace grouser {

Light SignalPlan::lightAt(int arm, double seconds) const {
  if (held) {
    const bool isGreen =
        *held >= 1 && *held <= std::ssize(phases) && std::ranges::count(phases[*held - 1].arms, arm) > 0;
    return isGreen ? Light::Green : Light::Red;
  }
  double cycle = 0;
  for (const Phase& phase : phases) cycle += phase.green + amber + allRed;
  if (cycle <= 0) return Light::Red;
  double time = seconds - offset - std::floor((seconds - offset) / cycle) * cycle;
  const auto has = [&](std::size_t phase) { return std::ranges::count(phases[phase % phases.size()].arms, arm) > 0; };
  for (std::size_t i = 0; i < phases.size(); ++i) {
    const double length = phases[i].green + amber + allRed;
    if (time < length) {
      if (!has(i)) return Light::Red;
      if (time < phases[i].green || (phases.size() > 1 && has(i + 1))) return Light::Green;
      return time < phases[i].green + amber ? Light::Amber : Light::Red;
    }
    time -= length;
  }
  return Light::Red;
}

}  // namespace grouser
