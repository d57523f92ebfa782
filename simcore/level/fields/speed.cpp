#include "simcore/level/fields/speed.h"

#include "simcore/core/text.h"
#include "simcore/level/fields/fields.h"

namespace grouser {

double metresPerSecond(SpeedUnit unit) {
  return unit == SpeedUnit::KilometresPerHour ? 1 / 3.6 : unit == SpeedUnit::MilesPerHour ? 0.44704 : 1;
}

std::optional<double> parseSpeed(std::string_view text) {
  const std::string typed = lowered(trimmed(text));
  for (const SpeedUnit unit : {SpeedUnit::KilometresPerHour, SpeedUnit::MilesPerHour, SpeedUnit::MetresPerSecond}) {
    if (!typed.ends_with(choiceName(unit))) continue;
    const auto number = parseNumber(trimmed(std::string_view(typed).substr(0, typed.size() - choiceName(unit).size())));
    if (number) return std::round(*number * metresPerSecond(unit) * 1e5) / 1e5;
  }
  return {};
}

std::string formatSpeed(double speed, SpeedUnit unit) {
  return formatNumber(speed / metresPerSecond(unit), 0) + ' ' + choiceName(unit);
}

}  // namespace grouser
