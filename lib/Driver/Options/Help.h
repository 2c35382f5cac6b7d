//===- Help.h - The help texts and the man page ---------------------------===//
#pragma once

#include "cfgc/Driver/Options.h"

namespace cfgc::driver {
/// The commands, on one screen.
void printOverview(raw_ostream &os);
/// One command, with the options that bear on it.
void printCommandHelp(const Command &command, raw_ostream &os);
/// Every command and option.
void printFullHelp(raw_ostream &os);
void printManPage(raw_ostream &os);
} // namespace cfgc::driver
