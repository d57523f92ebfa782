// Identifies keys by their physical position, whatever the keyboard layout.
#pragma once

class QKeyEvent;

namespace grouser {

/// The Qt::Key that a US keyboard has where this key is. Bindings use it, so that WASD is one cluster on every layout,
/// and works on a Cyrillic or a Greek one.
int keyByPosition(const QKeyEvent& event);

}  // namespace grouser
