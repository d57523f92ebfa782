#pragma once

namespace grouser {

/// The whole program. Returns its exit status.
int runCommandLine(int argc, char** argv);

}  // namespace grouser
