//===- ByteTests.h - Code that tests and skips bytes ----------------------===//
#pragma once

#include "LexerDfa.h"

#include <ostream>

namespace cfgc::parsergen {
/// Whether a loop over \p bytes is that of a string or comment.
inline bool isLongRun(const ByteSet &bytes) { return bytes.count() >= 80; }

/// Writes C++ in which `p` points to the next byte.
class ByteTests {
public:
  /// An expression for whether \p byte is one of \p bytes.
  std::string test(const ByteSet &bytes, const std::string &byte = "*p");
  /// A line that skips a run of \p bytes.
  std::string skip(const ByteSet &bytes);
  /// As skip, but it also skips one of \p escapes with the byte after it.
  /// That halves the time for bytes that are written as escapes.
  static std::string skipEscaped(const ByteSet &bytes, const ByteSet &escapes);

  /// Defines the tables that the above have used.
  void writeTables(std::ostream &os) const;

private:
  std::map<std::string, size_t> tables;
};
} // namespace cfgc::parsergen
