// The controls by name, as input files and the C library set them.
#pragma once

#include <string_view>

#include "simcore/sim/state/input.h"

namespace grouser {

struct Control {
  std::string_view name;
  double min;
  double max;
  void (*set)(Input&, double);
};

/// The name may be in any letter case. Null if there is no such control.
const Control* controlNamed(std::string_view name);

}  // namespace grouser
