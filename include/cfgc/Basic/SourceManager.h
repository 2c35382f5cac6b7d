//===- SourceManager.h - The text that one compilation reads --------------===//
#pragma once

#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/FileSystem.h"
#include "cfgc/Basic/SourceLocation.h"

#include <optional>

namespace cfgc {
/// Calls back with each comment in a buffer's text.
using CommentScanner = void (*)(StringRef text,
                                function_ref<void(StringRef)> onComment);

/// One file, piece of the command line, or edited copy of either. Its text is
/// followed by readPadding zero bytes.
class SourceBuffer {
public:
  StringRef name() const { return bufferName; }
  StringRef text() const { return {data, size}; }

  SourceLoc start() const { return {base}; }
  SourceLoc locOf(const char *byte) const {
    return {uint32_t(base + (byte - data))};
  }
  /// The range of a piece of text().
  SourceRange rangeOf(StringRef piece) const {
    return {locOf(piece.data()), uint32_t(piece.size())};
  }

  /// The buffer as it was before any edits.
  SourceBuffer &original() { return parent ? parent->original() : *this; }

  /// Whether text() is the file itself, and so may change. A reader copies what
  /// it keeps of such a buffer, and then the file must prove unchanged.
  bool isMapped() const { return file && file->isMapped(); }
  bool hasChanged() const { return file && file->hasChanged(); }
  const char *releaseUpTo(const char *byte) const {
    return file ? file->releaseUpTo(byte) : text().end();
  }

  /// The line, from 1, of a byte of text().
  unsigned lineOf(size_t offset) const;
  LineColumn lineColumnOf(size_t offset) const;

  // These depend on the language, and are set on original().
  CommentScanner scanComments = nullptr;
  bool loneCrEndsLine = true;
  bool isBinary = false;
  /// The file that a buffer from SourceManager::addUnread stands for.
  std::string unreadPath;

private:
  friend class SourceManager;

  /// Where the text of an edit lies in this buffer, and what it replaced.
  struct Shift {
    uint32_t begin, end, parentBegin, parentEnd;
  };

  size_t toParentOffset(size_t offset) const;
  size_t lineStartOf(size_t offset) const;
  unsigned columnOf(size_t offset, size_t lineBegin) const;
  size_t codePointsBefore(size_t offset) const;
  PresumedLoc describe(size_t offset, size_t length) const;

  std::string bufferName;
  Block storage;
  std::unique_ptr<PaddedBuffer> file; ///< In place of `storage`.
  const char *data = nullptr;
  size_t size = 0;
  uint32_t base = 0;
  SourceBuffer *parent = nullptr;
  std::vector<Shift> shifts;

  // The counts before each block of the text. They grow on demand.
  mutable std::vector<uint32_t> lineEndsByBlock;
  mutable std::vector<uint32_t> codePointsByBlock;
};

class DiagnosticEngine;

class SourceManager {
public:
  /// Without \p files, only addText gives it text.
  explicit SourceManager(FileSystem *files = nullptr) : fileSystem(files) {}

  FileSystem &files() const { return *fileSystem; }

  /// Reports failure and returns null. Diagnostics call the file by its path,
  /// unless it is given another \p name. With \p mayMap, the file system may
  /// map the file. A program may let the path `-` stand for its standard input.
  SourceBuffer *readFile(StringRef path, DiagnosticEngine &diags,
                         bool mayMap = false, StringRef name = {});

  /// An empty buffer that stands for a file which the caller reads by itself.
  SourceBuffer &addUnread(StringRef path, StringRef name = {});

  SourceBuffer &addText(StringRef name, StringRef text);

  /// A copy of \p buffer with \p edits, which are in order and do not overlap.
  /// Diagnostics in the copy point into \p buffer. Reports a copy that would
  /// be too large and returns null.
  SourceBuffer *addEdited(SourceBuffer &buffer, ArrayRef<Edit> edits,
                          DiagnosticEngine &diags);

  /// The unedited buffer that holds \p loc, and the offset in it.
  std::pair<const SourceBuffer *, size_t> decompose(SourceLoc loc) const;

  unsigned lineOf(SourceLoc loc) const;
  PresumedLoc describe(SourceRange range) const;

  /// The edit of the saved file that replaces \p range, in which a size of 0
  /// inserts. Returns nullopt if the file does not hold that text, as in a `-D`
  /// value.
  std::optional<FileEdit> toFileEdit(SourceRange range, StringRef text) const;

  /// Where the field that starts at \p field has exactly \p text as its name or
  /// its value, without any quotes. The range is invalid if neither or both are
  /// that text.
  SourceRange findInField(SourceLoc field, StringRef text) const;

  /// The size of all buffers together.
  size_t totalBytes() const { return nextBase - 1 - buffers.size(); }

  /// The paths that readFile has read, in order.
  ArrayRef<std::string> filesRead() const { return paths; }

private:
  const SourceBuffer &bufferAt(SourceLoc loc) const;
  SourceBuffer &add(StringRef name, StringRef text);
  SourceBuffer &add(StringRef name, Block storage, size_t size);
  bool hasRoomFor(size_t size, StringRef name, DiagnosticEngine &diags) const;

  FileSystem *fileSystem;
  std::vector<std::unique_ptr<SourceBuffer>> buffers;
  std::vector<std::string> paths;
  size_t nextBase = 1;
};

/// Reports the rule `io` for the file \p name.
void reportUnreadable(StringRef name, std::error_code error,
                      DiagnosticEngine &diags);

/// The buffer name under which pieces of the command line are reported.
inline constexpr llvm::StringLiteral commandLineName = "<command line>";
inline constexpr llvm::StringLiteral standardInputName = "<stdin>";
} // namespace cfgc
