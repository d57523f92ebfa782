// The entry point of the `grouser` program.
#include "app/verbs/command_line.h"

int main(int argc, char** argv) { return grouser::runCommandLine(argc, argv); }
