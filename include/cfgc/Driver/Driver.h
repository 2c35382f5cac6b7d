//===- Driver.h - Running one command line --------------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

namespace cfgc::driver {
/// Takes the arguments after the program's name, and gives the exit status.
int run(ArrayRef<const char *> arguments);
} // namespace cfgc::driver
