//===- Harness.h - Running cfgc within the fuzzer -------------------------===//
#pragma once

#include "cfgc/Driver/Options.h"

namespace cfgc::fuzz {

using Words = std::vector<std::string>;

/// Ends the process with a finding unless it \p holds.
void require(bool holds, StringRef promise);

// These are for the files of the scratch directory.
std::string readFile(StringRef name);
/// Returns \p name.
std::string writeFile(std::string name, StringRef text, bool appends = false);

/// The options that choose rich.proto.
Words richSchema();

/// Runs \p command, with its output in the files `stdout` and `stderr`. Gives
/// its exit status, and its \p options.
int runDriver(const Words &command, driver::Options &options);

} // namespace cfgc::fuzz
