//===- Driver.h - Running one command line --------------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

namespace cfgc::driver {
struct Options;

/// Takes the arguments after the program's name, and gives the exit status.
/// It leaves its memory to the end of the process.
int run(ArrayRef<const char *> arguments);

/// Runs the command of a correct command line, and gives the exit status. It
/// frees all that it allocates.
int runCommand(const Options &options);
} // namespace cfgc::driver
