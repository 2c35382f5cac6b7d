//===- SourceLocation.h - Locations in the input --------------------------===//
#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace cfgc {
/// An offset into the space that all buffers of one SourceManager share.
struct SourceLoc {
  uint32_t offset = 0; ///< 0 is an invalid location.

  explicit operator bool() const { return offset != 0; }
  auto operator<=>(const SourceLoc &) const = default;
};

struct SourceRange {
  SourceRange() = default;
  SourceRange(SourceLoc begin, uint32_t size) : begin(begin), size(size) {}

  /// The word, string or `name: value` pair that starts at \p begin.
  SourceRange(SourceLoc begin) : begin(begin) {}

  SourceLoc begin;
  uint32_t size = 0; ///< If 0, a diagnostic measures it.
};

/// Replaces `size` bytes at `offset` of a buffer's text.
struct Edit {
  size_t offset;
  size_t size;
  std::string replacement;
};

/// Both count from 1, and a column is a code point.
struct LineColumn {
  unsigned line = 0;
  unsigned column = 0;

  bool operator==(const LineColumn &) const = default;
};

/// An edit of a file as it was saved, with both ends as users see them.
struct FileEdit : Edit {
  LineColumn begin, end;
};

/// A range as users see it. It outlives its buffer.
struct PresumedLoc {
  std::string file;       ///< Empty if it concerns no file.
  unsigned line = 0;      ///< From 1; 0 for a whole file or directory.
  unsigned column = 0;    ///< From 1, in code points.
  unsigned endColumn = 0; ///< Just past the range, on the same line.

  /// The range in bytes of the file. It may span lines.
  uint32_t offset = 0;
  uint32_t size = 0;

  /// The raw line, or a window of a long one, and the range's bytes in it.
  std::string excerpt;
  unsigned markBegin = 0;
  unsigned markEnd = 0;
};
} // namespace cfgc
