//===- Text.h - Converting between offsets and the protocol's positions ---===//
#pragma once

#include "cfgc/Editor/Editor.h"

#include "llvm/Support/LSP/Protocol.h"

namespace cfgc::lsp {

namespace json = llvm::json;
namespace protocol = llvm::lsp;

/// What the column of a position counts.
enum class Units : uint8_t { Utf16, Utf8 };

/// The text of a file. A line ends in LF, CRLF or a lone CR.
class Text {
public:
  Text(std::string text, Units units) : text(std::move(text)), units(units) {}

  StringRef str() const { return text; }

  /// A position past the end of its line, or of the text, stands for that end.
  size_t offsetOf(protocol::Position position) const;
  editor::TextRange offsetsOf(protocol::Range range) const;
  protocol::Position positionOf(size_t offset) const;
  protocol::Range rangeOf(editor::TextRange range) const {
    return {positionOf(range.begin), positionOf(range.end)};
  }

  void replace(editor::TextRange range, StringRef replacement);

private:
  /// The end of a character that has more bytes than units, and how many more
  /// bytes than units the text has up to there.
  struct Surplus {
    size_t end, total;
  };

  void indexUpTo(size_t offset) const;
  size_t unitsBefore(size_t offset) const;

  std::string text;
  Units units;

  // These grow on demand, and an edit keeps what lies before it. So many edits,
  // or many positions in one long line, do not take quadratic time.
  mutable size_t indexed = 0;
  mutable std::vector<size_t> lineStarts{0};
  mutable std::vector<Surplus> surpluses;
};

} // namespace cfgc::lsp
