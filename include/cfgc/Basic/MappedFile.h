//===- MappedFile.h - A large input that need not stay in memory ----------===//
#pragma once

#include "cfgc/Basic/Arena.h"

namespace llvm::sys::fs {
class file_status; // NOLINT(readability-identifier-naming)
} // namespace llvm::sys::fs

namespace cfgc {
/// Whether the open \p file, if it is a regular one, was written to.
bool hasChangedSince(const llvm::sys::fs::file_status &before, int file);

/// Its text is followed by readPadding zero bytes, whatever happens to the
/// file, and reads as zeros where the file has shrunk.
class MappedFile {
public:
  struct Registration;

  /// Null for a file that is small enough to copy, or cannot be mapped.
  static std::unique_ptr<MappedFile>
  map(int file, const llvm::sys::fs::file_status &status);
  MappedFile(const MappedFile &) = delete;
  ~MappedFile();

  StringRef text() const { return {data, size}; }
  bool hasChanged() const;

  /// Takes pages before \p byte out of memory. They come back when read.
  /// Returns where the next piece that can be released ends.
  const char *releaseUpTo(const char *byte);

private:
  MappedFile();

  char *data = nullptr;
  size_t size = 0;
  size_t released = 0;
  int file = -1;
  Registration *registration = nullptr;
  std::unique_ptr<llvm::sys::fs::file_status> status;
};
} // namespace cfgc
