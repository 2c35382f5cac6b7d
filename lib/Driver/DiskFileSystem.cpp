//===- DiskFileSystem.cpp - The disk as the command line reads it ---------===//
#include "DiskFileSystem.h"
#include "MappedFile.h"
#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/FileWindow.h"
#include "cfgc/Basic/Limits.h"

#include <unistd.h>

using namespace cfgc;
using namespace cfgc::driver;
using llvm::ErrorOr;
namespace fs = llvm::sys::fs;

namespace {
class CopiedFile final : public PaddedBuffer {
public:
  CopiedFile(Block bytes, size_t size) : storage(std::move(bytes)) {
    std::memset(storage.data() + size, 0, readPadding);
    init(storage.data(), storage.data() + size,
         /*RequiresNullTerminator=*/true);
  }
  BufferKind getBufferKind() const override { return MemoryBuffer_Malloc; }

private:
  Block storage;
};

class DiskFile final : public SeekableFile {
public:
  explicit DiskFile(int file) : file(file), error(fs::status(file, opened)) {}
  ~DiskFile() override { std::ignore = close(); }

  ErrorOr<llvm::vfs::Status> status() override {
    if (error)
      return error;
    return llvm::vfs::Status(opened);
  }
  ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const llvm::Twine &, int64_t, bool, bool isVolatile) override;
  ErrorOr<size_t> readAt(uint64_t offset,
                         MutableArrayRef<char> bytes) override {
    return llvm::expectedToErrorOr(
        fs::readNativeFileSlice(file, bytes, offset));
  }
  std::error_code close() override {
    // LLVM's closeFile also blocks signals, which takes two more system calls.
    if (file > STDIN_FILENO)
      ::close(std::exchange(file, -1));
    return {};
  }

private:
  int file;
  fs::file_status opened;
  std::error_code error;
};
} // namespace

/// Reads to the end, or just past the limit.
ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
DiskFile::getBuffer(const llvm::Twine &, int64_t, bool, bool isVolatile) {
  if (!isVolatile && file != STDIN_FILENO)
    if (std::unique_ptr<MappedFile> mapped = MappedFile::map(file, opened))
      return mapped;

  Block storage(opened.getSize() + 1 + readPadding);
  size_t size = 0;
  while (size <= limits::inputBytes) {
    if (size + readPadding == storage.size()) {
      Block larger(std::min(4 * size + 4096, limits::inputBytes + 1) +
                   readPadding);
      std::memcpy(larger.data(), storage.data(), size);
      storage = std::move(larger);
    }
    llvm::Expected<size_t> count = fs::readNativeFile(
        file, {storage.data() + size, storage.size() - readPadding - size});
    if (!count)
      return llvm::errorToErrorCode(count.takeError());
    size += *count;
    // The read asked for one byte more, so a regular file has ended.
    if (*count == 0 ||
        (size == opened.getSize() && fs::is_regular_file(opened)))
      break;
  }
  // A writer that truncates a small file and fills it again leaves it at its
  // old size only once it is whole, so one read of that size needs no check.
  bool isSurelyWhole = size == opened.getSize() && size <= 16 << 10;
  if (!isSurelyWhole && hasChangedSince(opened, file))
    return std::errc::device_or_resource_busy;
  return std::make_unique<CopiedFile>(std::move(storage), size);
}

ErrorOr<llvm::vfs::Status> DiskFileSystem::status(const llvm::Twine &path) {
  return path.str() == "-" ? DiskFile(STDIN_FILENO).status()
                           : ProxyFileSystem::status(path);
}

ErrorOr<std::unique_ptr<llvm::vfs::File>>
DiskFileSystem::openFileForRead(const llvm::Twine &path) {
  int file = STDIN_FILENO;
  if (path.str() != "-")
    if (std::error_code error = fs::openFileForRead(path, file))
      return error;
  return std::make_unique<DiskFile>(file);
}
