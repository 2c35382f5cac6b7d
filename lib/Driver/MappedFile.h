//===- MappedFile.h - A large input that need not stay in memory ----------===//
#pragma once

#include "cfgc/Basic/FileSystem.h"

#include "llvm/Support/FileSystem.h"

namespace cfgc::driver {

/// Whether the open \p file, if it is a regular one, was written to.
bool hasChangedSince(const llvm::sys::fs::file_status &before, int file);

/// Its text reads as zeros where the file has shrunk. To that end it installs a
/// handler for SIGBUS.
class MappedFile final : public PaddedBuffer {
public:
  struct Registration;

  /// Null for a file that is small enough to copy, or cannot be mapped.
  static std::unique_ptr<MappedFile>
  map(int file, const llvm::sys::fs::file_status &status);

  ~MappedFile() override;

  BufferKind getBufferKind() const override { return MemoryBuffer_MMap; }
  bool hasChanged() const override;
  /// Takes pages out of memory. They come back when they are read.
  const char *releaseUpTo(const char *byte) override;

private:
  char *data = nullptr;
  size_t size = 0;
  size_t released = 0;
  int file = -1;
  Registration *registration = nullptr;
  llvm::sys::fs::file_status status;
};

} // namespace cfgc::driver
