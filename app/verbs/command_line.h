// Parses the command line and runs the chosen verb (subcommand), or the editor if there is none.
#pragma once

namespace grouser {

/// The whole program. Returns its exit status.
int runCommandLine(int argc, char** argv);

}  // namespace grouser
