//===- TextOverlay.h - Texts that stand in for saved files ----------------===//
#pragma once

#include "cfgc/Basic/FileSystem.h"

#include "llvm/Support/VirtualFileSystem.h"

#include <shared_mutex>

namespace cfgc {

/// A file system in which some files have a text that is not saved, such as the
/// result of an edit or an editor's buffer. It is thread-safe.
class TextOverlay final : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  /// All paths to an existing file give the new \p text. A new file has only
  /// this path, and no directory lists it.
  void set(StringRef path, std::string text);
  void erase(StringRef path);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &path) override;

private:
  /// It ends in readPadding zero bytes.
  using Text = std::shared_ptr<const std::string>;

  std::string keyOf(StringRef path);
  Text find(const llvm::Twine &path);

  std::shared_mutex mutex;
  llvm::StringMap<Text> texts;
};

} // namespace cfgc
