#pragma once

#include <set>
#include <string>

#include "editor/play/bindings.h"

namespace grouser {

/// The gamepads that are plugged in, which may come and go. Qt 6 has none, so this is SDL's.
class Gamepads {
 public:
  Gamepads();
  ~Gamepads();
  Gamepads(const Gamepads&) = delete;
  Gamepads& operator=(const Gamepads&) = delete;

  /// Of them all together.
  PadState poll();
  /// Of the first, as of the last poll. Empty if there is none.
  std::string name() const;

 private:
  bool started_ = false;
  std::set<int> opened_;  ///< SDL's instance ids.
};

}  // namespace grouser
