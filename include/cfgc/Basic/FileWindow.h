//===- FileWindow.h - Reading small pieces of a large file ----------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"

#include "llvm/Support/VirtualFileSystem.h"

namespace cfgc {

/// What a file system may return for a file that need not be read whole.
class SeekableFile : public llvm::vfs::File {
public:
  /// Returns how many bytes it read, which is 0 at the end of the file.
  virtual llvm::ErrorOr<size_t> readAt(uint64_t offset,
                                       MutableArrayRef<char> bytes) = 0;
};

/// Holds the piece of a file that was last asked for. A mapping would cost a
/// page fault for each piece, which takes several times as long as a read.
class FileWindow {
public:
  /// Reports failure and returns nullopt. Diagnostics call the file by its
  /// path, unless it is given another \p name.
  static std::optional<FileWindow> open(StringRef path, DiagnosticEngine &diags,
                                        StringRef name = {});

  /// As diagnostics show it.
  const std::string &name() const { return fileName; }
  uint64_t size() const { return fileSize; }

  /// The \p count bytes at \p offset, which stay valid until the next call.
  /// There are fewer at the end of the file, or after a failure.
  StringRef read(uint64_t offset, size_t count) {
    if (offset < start || offset + count > start + held.size())
      moveTo(offset, count);
    return held.substr(offset - start, count);
  }

  /// Reports a read that has failed, and returns whether there was one.
  bool reportFailure(DiagnosticEngine &diags) const;

private:
  void moveTo(uint64_t offset, size_t count);

  std::string fileName;
  uint64_t fileSize = 0;
  std::unique_ptr<llvm::vfs::File> file;
  /// All of a file that is not seekable.
  std::unique_ptr<llvm::MemoryBuffer> whole;
  std::vector<char> storage;
  StringRef held;
  uint64_t start = 0; ///< The offset of `held`.
  std::error_code failure;
};

} // namespace cfgc
