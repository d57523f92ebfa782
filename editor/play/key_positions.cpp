#include "editor/play/key_positions.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <array>
#include <string_view>

namespace grouser {
namespace {

struct KeyRow {
  quint32 firstCode;  ///< From Linux's input-event-codes.h.
  std::string_view keys;
};

/// The rows of printable keys. Other keys, such as the arrows, are the same on every layout. A printable key's Qt::Key
/// equals its upper-case ASCII code.
constexpr std::array printingRows{KeyRow{2, "1234567890-="}, KeyRow{16, "QWERTYUIOP[]"}, KeyRow{30, "ASDFGHJKL;'`"},
                                  KeyRow{43, "\\ZXCVBNM,./"}};

}  // namespace

int keyByPosition(const QKeyEvent& event) {
  constexpr quint32 xkbOffset = 8;  // X11 and Wayland both add this to the kernel's code.
  const QString platform = QGuiApplication::platformName();
  if (platform == "xcb" || platform.startsWith("wayland")) {
    for (const auto& [firstCode, keys] : printingRows) {
      const quint32 place = event.nativeScanCode() - xkbOffset - firstCode;
      if (place < keys.size()) return keys[place];
    }
  }
  // Qt reports Shift+Tab as Backtab, and Shift is held to run.
  return event.key() == Qt::Key_Backtab ? Qt::Key_Tab : event.key();
}

}  // namespace grouser
