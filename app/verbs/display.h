#pragma once

#include <QtGlobal>

#include "simcore/base/result.h"

namespace grouser {

/// Without a display Qt aborts, so this is asked first.
inline Result<> checkDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
  if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
    return failure("The editor and `render` need a display. Without a screen, put xvfb-run before the command.");
  }
#endif
  return {};
}

}  // namespace grouser
