//===- Wording.h - Lists and counts within a message ----------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

namespace cfgc {
/// "1 top" or "2 tops".
std::string countOf(size_t count, StringRef noun);

/// Joins with commas and a last \p conjunction: "a, b or c".
std::string joinWords(ArrayRef<std::string> words,
                      StringRef conjunction = "or");

/// As joinWords with each name quoted: "'a', 'b' or 'c'".
template <typename Range>
std::string joinQuoted(const Range &names, StringRef conjunction = "or") {
  std::vector<std::string> quoted;
  for (const auto &name : names)
    quoted.push_back("'" + std::string(name) + "'");
  return joinWords(quoted, conjunction);
}
} // namespace cfgc
