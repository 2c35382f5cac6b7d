//===- Text.h - The whole text of a file ----------------------------------===//
#pragma once

#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/SourceLocation.h"

#include <memory>

namespace cfgc::edit {

/// It never changes, so its copies share their bytes. Those lie in a Block,
/// since a large string would cost a page fault for every 4 KiB.
class Text {
public:
  Text() = default;
  /// A copy of \p text with \p edits, which do not overlap. Those at one offset
  /// keep their order, except that an insertion comes before a replacement.
  explicit Text(StringRef text, std::vector<Edit> edits = {});

  operator StringRef() const { return bytes; }
  std::string str() const { return bytes.str(); }
  bool operator==(const Text &other) const { return bytes == other.bytes; }

  /// Removes \p suffix, if it ends with that.
  void dropSuffix(StringRef suffix) { bytes.consume_back(suffix); }

private:
  std::shared_ptr<const Block> storage;
  StringRef bytes;
};

} // namespace cfgc::edit
