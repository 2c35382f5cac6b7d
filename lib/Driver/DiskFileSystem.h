//===- DiskFileSystem.h - The disk as the command line reads it -----------===//
#pragma once

#include "llvm/Support/VirtualFileSystem.h"

namespace cfgc::driver {

/// The real file system, in which `-` is standard input. It gives its files as
/// PaddedBuffers, so that no text is copied, and maps large ones where it may.
class DiskFileSystem final : public llvm::vfs::ProxyFileSystem {
public:
  DiskFileSystem() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &path) override;
  llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override {
    return workingDirectory;
  }

private:
  /// The process never leaves it, and to ask again takes two system calls.
  const llvm::ErrorOr<std::string> workingDirectory =
      ProxyFileSystem::getCurrentWorkingDirectory();
};

} // namespace cfgc::driver
