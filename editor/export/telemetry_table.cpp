#include "editor/export/telemetry_table.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "simcore/core/text.h"

namespace grouser {

std::string telemetryTable(const Telemetry& telemetry) {
  std::size_t wheels = 0;
  for (const Reading& reading : telemetry.readings()) wheels = std::max(wheels, reading.travel.size());
  std::string text = "t,speed,rpm,gear,slip";
  for (const char* quantity : {",travel_", ",load_"}) {
    for (std::size_t i = 0; i < wheels; ++i) text += quantity + std::to_string(i + 1);
  }
  for (const Reading& reading : telemetry.readings()) {
    text += '\n' + formatNumber(static_cast<double>(reading.step) * stepSeconds);
    for (const float value : {reading.speed, reading.rpm, reading.gear, reading.slip})
      text += ',' + formatNumber(value, 4);
    for (const std::vector<float>* values : {&reading.travel, &reading.load}) {
      for (std::size_t i = 0; i < wheels; ++i) text += ',' + (i < values->size() ? formatNumber((*values)[i], 4) : "");
    }
  }
  return text + '\n';
}

}  // namespace grouser
