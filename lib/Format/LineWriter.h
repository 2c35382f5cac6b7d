//===- LineWriter.h - The formatter's output, line by line ----------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"
#include "cfgc/Basic/Limits.h"

#include "llvm/ADT/SmallString.h"

namespace cfgc::format {

/// A line is ended only when the next one starts, so that a comment can still
/// join it.
class LineWriter {
public:
  /// \p prefix, a byte order mark, belongs to no line.
  LineWriter(StringRef prefix, StringRef lineEnding, size_t expectedSize)
      : lineEnding(lineEnding), firstLineStart(prefix.size()) {
    bytes.reserve(expectedSize);
    bytes = prefix;
  }

  StringRef text() const { return bytes; }
  size_t size() const { return bytes.size(); }
  bool hasLines() const { return size() != firstLineStart; }
  /// Indentation can make a text hundreds of times as large. Past the limit no
  /// more is written, so the text is of no use.
  bool isTooLarge() const { return size() > limits::inputBytes; }

  void write(char byte) { bytes.push_back(byte); }
  void write(StringRef text) { bytes.append(text); }
  void replace(size_t offset, char byte) { bytes[offset] = byte; }
  void insert(size_t offset, char byte) {
    bytes.insert(bytes.begin() + offset, byte);
  }
  void truncate(size_t size) { bytes.truncate(size); }

  void endLine() {
    if (lineEnding.size() == 2)
      write('\r');
    write('\n');
  }

  void startLine(size_t depth) {
    if (hasLines())
      endLine();
    lineStart = size();
    indentation = isTooLarge() ? 0 : 2 * depth;
    bytes.append(indentation, ' ');
  }
  size_t lineStartOffset() const { return lineStart; }

  /// Puts \p lines above the current one, and indents them like it.
  void insertAbove(ArrayRef<StringRef> lines) {
    std::string current = text().substr(lineStart).str();
    truncate(lineStart);
    for (StringRef line : lines) {
      bytes.append(isTooLarge() ? 0 : indentation, ' ');
      write(line);
      endLine();
    }
    lineStart = size();
    write(current);
  }

private:
  llvm::SmallString<0> bytes;
  StringRef lineEnding;
  size_t firstLineStart;
  size_t lineStart = 0;
  size_t indentation = 0;
};

} // namespace cfgc::format
