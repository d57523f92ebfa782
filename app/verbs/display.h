// Connects to the display server, for the verbs that draw.
#pragma once

#include <QApplication>
#include <memory>

#include "simcore/core/result.h"

namespace grouser {

/// Creates the QApplication. Without a display, returns a failure, or prints the cause and exits with `Refused` where
/// Qt would otherwise abort.
Result<std::unique_ptr<QApplication>> connectToDisplay(int& argc, char** argv);

}  // namespace grouser
