#include "editor/play/keyboard.h"

#include <Qt>

namespace grouser {

double axisOf(const HeldKeys& keys, std::pair<int, int> positive, std::pair<int, int> negative) {
  const auto held = [&](std::pair<int, int> pair) {
    return keys.contains(pair.first) || keys.contains(pair.second) ? 1 : 0;
  };
  return held(positive) - held(negative);
}

Input inputFromKeys(const HeldKeys& keys) {
  return {axisOf(keys, {Qt::Key_W, Qt::Key_Up}, {Qt::Key_S, Qt::Key_Down}),
          axisOf(keys, {Qt::Key_D, Qt::Key_Right}, {Qt::Key_A, Qt::Key_Left}),
          keys.contains(Qt::Key_Space) ? 1.0 : 0.0,
          {},
          keys.contains(Qt::Key_R),
          true,
          keys.contains(Qt::Key_X) ? 1.0 : 0.0,
          keys.contains(Qt::Key_E),
          keys.contains(Qt::Key_Q)};
}

}  // namespace grouser
