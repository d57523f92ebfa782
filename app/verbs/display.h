#pragma once

#include <QApplication>
#include <memory>

#include "simcore/core/result.h"

namespace grouser {

/// Qt aborts where it cannot reach a display. This fails, or ends the process as a refusal does, saying why.
Result<std::unique_ptr<QApplication>> connectToDisplay(int& argc, char** argv);

}  // namespace grouser
