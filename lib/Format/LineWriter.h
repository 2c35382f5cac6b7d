//===- LineWriter.h - The formatter's output, line by line ----------------===//
#pragma once

#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/Limits.h"

namespace cfgc::format {

/// A line is ended only when the next one starts, so that a comment can still
/// join it.
class LineWriter {
public:
  /// \p prefix, a byte order mark, belongs to no line.
  LineWriter(StringRef prefix, StringRef lineEnding, size_t expectedSize)
      : bytes(expectedSize + 1), lineEnding(lineEnding),
        firstLineStart(prefix.size()) {
    write(prefix);
  }

  StringRef text() const { return {bytes.data(), used}; }
  size_t size() const { return used; }
  bool hasLines() const { return size() != firstLineStart; }
  /// Indentation can make a text hundreds of times as large. Past the limit no
  /// more of it is written, so the text is of no use.
  bool isTooLarge() const { return size() > limits::inputBytes; }

  void write(char byte) { *extend(1) = byte; }
  void write(StringRef text) { llvm::copy(text, extend(text.size())); }
  void replace(size_t offset, char byte) { bytes.data()[offset] = byte; }
  void insert(size_t offset, char byte) {
    write(byte);
    std::rotate(bytes.data() + offset, bytes.data() + used - 1,
                bytes.data() + used);
  }
  void truncate(size_t size) { used = size; }

  void endLine() {
    if (lineEnding.size() == 2)
      write('\r');
    write('\n');
  }

  void startLine(size_t depth) {
    if (hasLines())
      endLine();
    lineStart = size();
    indentation = 2 * depth;
    indent();
  }
  size_t lineStartOffset() const { return lineStart; }

  /// Puts \p lines above the current one, and indents them like it.
  void insertAbove(ArrayRef<StringRef> lines) {
    std::string current = text().substr(lineStart).str();
    truncate(lineStart);
    for (StringRef line : lines) {
      indent();
      write(line);
      endLine();
    }
    lineStart = size();
    write(current);
  }

private:
  /// Returns the place of \p count more bytes.
  char *extend(size_t count) {
    if (used + count > bytes.size()) [[unlikely]] {
      Block larger(2 * (used + count));
      llvm::copy(text(), larger.data());
      bytes = std::move(larger);
    }
    return bytes.data() + std::exchange(used, used + count);
  }

  void indent() {
    if (!isTooLarge())
      std::fill_n(extend(indentation), indentation, ' ');
  }

  Block bytes;
  size_t used = 0;
  StringRef lineEnding;
  size_t firstLineStart;
  size_t lineStart = 0;
  size_t indentation = 0;
};

} // namespace cfgc::format
