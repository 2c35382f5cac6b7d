//===- Host.h - What differs between operating systems --------------------===//
//
// All other code keeps to what Linux and macOS have in common.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include <csignal>
#include <string>
#include <sys/stat.h>

namespace cfgc::host {
/// Asks for huge pages under a mapping, where the system has them.
void preferHugePages(void *begin, size_t size);

/// The bytes that `ulimit -v` allows, which are usually as good as unlimited.
size_t addressSpaceLimit();

/// Asks for huge pages for the part of the heap that only a large schema or
/// many files reach. It saves a quarter to a third of a large schema's time.
void putHeapOnHugePages();

/// Lets the system take back pages of a mapped file. They stay readable.
void releaseFilePages(void *begin, size_t size);

/// Whether a SIGBUS may come from reading a page that a file no longer has.
bool isMissingPage(const siginfo_t &fault);

timespec modificationTime(const struct stat &status);

/// Opens a new file in \p directory that has no name until linkUnnamedFile.
/// Returns -1 where the system cannot.
int openUnnamedFile(const std::string &directory);
/// Sets errno if it fails.
bool linkUnnamedFile(int file, const std::string &name);

/// Runs \p work on this thread and on up to \p others more, as many as the
/// system allows, and waits for them all.
void runOnThreads(size_t others, function_ref<void()> work);
} // namespace cfgc::host
