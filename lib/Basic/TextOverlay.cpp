//===- TextOverlay.cpp - Texts that stand in for saved files --------------===//
#include "cfgc/Basic/TextOverlay.h"
#include "cfgc/Basic/Arena.h"

#include <mutex>

using namespace cfgc;
using llvm::ErrorOr;
using llvm::vfs::Status;

static Status describeText(const std::string &text) {
  return {"",
          {0, uintptr_t(&text)},
          {},
          0,
          0,
          text.size() - readPadding,
          llvm::sys::fs::file_type::regular_file,
          {}};
}

namespace {
/// It shares the overlay's text, so that a large file is not copied.
class SharedBuffer final : public PaddedBuffer {
public:
  explicit SharedBuffer(std::shared_ptr<const std::string> given)
      : text(std::move(given)) {
    init(text->data(), text->data() + text->size() - readPadding,
         /*RequiresNullTerminator=*/true);
  }

  BufferKind getBufferKind() const override { return MemoryBuffer_Malloc; }

private:
  std::shared_ptr<const std::string> text;
};

class TextFile final : public llvm::vfs::File {
public:
  explicit TextFile(std::shared_ptr<const std::string> text)
      : text(std::move(text)) {}

  ErrorOr<Status> status() override { return describeText(*text); }
  ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const llvm::Twine &, int64_t, bool, bool) override {
    return std::make_unique<SharedBuffer>(text);
  }
  std::error_code close() override { return {}; }

private:
  std::shared_ptr<const std::string> text;
};
} // namespace

std::string TextOverlay::keyOf(StringRef path) {
  std::string real = realPath(getUnderlyingFS(), path);
  return real.empty() ? absolutePath(getUnderlyingFS(), path) : real;
}

void TextOverlay::set(StringRef path, std::string text) {
  text.append(readPadding, '\0');
  std::string key = keyOf(path);
  std::lock_guard lock(mutex);
  texts[key] = std::make_shared<const std::string>(std::move(text));
}

void TextOverlay::erase(StringRef path) {
  std::string key = keyOf(path);
  std::lock_guard lock(mutex);
  texts.erase(key);
}

TextOverlay::Text TextOverlay::find(const llvm::Twine &path) {
  std::shared_lock lock(mutex);
  return texts.empty() ? nullptr : texts.lookup(keyOf(path.str()));
}

ErrorOr<Status> TextOverlay::status(const llvm::Twine &path) {
  ErrorOr<Status> saved = ProxyFileSystem::status(path);
  Text text = saved ? nullptr : find(path);
  return text ? describeText(*text) : saved;
}

ErrorOr<std::unique_ptr<llvm::vfs::File>>
TextOverlay::openFileForRead(const llvm::Twine &path) {
  if (Text text = find(path))
    return std::make_unique<TextFile>(std::move(text));
  return ProxyFileSystem::openFileForRead(path);
}
