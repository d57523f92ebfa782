// Reads gamepads through SDL, since Qt 6 has no gamepad module.
#pragma once

#include <set>
#include <string>

#include "editor/play/bindings.h"

namespace grouser {

/// Gamepads may be plugged in and removed at any time.
class Gamepads {
 public:
  Gamepads();
  ~Gamepads();
  Gamepads(const Gamepads&) = delete;
  Gamepads& operator=(const Gamepads&) = delete;

  /// The combined state of all connected gamepads.
  PadState poll();
  /// The name of the first gamepad at the last poll. Empty if there is none.
  std::string name() const;

 private:
  bool started_ = false;
  std::set<int> opened_;  ///< SDL's instance ids.
};

}  // namespace grouser
