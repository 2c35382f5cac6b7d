//===- Completion.h - Scripts with which shells complete options ----------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

namespace cfgc::driver {
void printBashCompletion(raw_ostream &os);
void printZshCompletion(raw_ostream &os);
} // namespace cfgc::driver
