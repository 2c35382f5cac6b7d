//===- Names.h - Checking names that no lexer has seen --------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include "llvm/ADT/StringExtras.h"

namespace cfgc::syntax {
inline bool isIdentifier(StringRef text) {
  return !text.empty() && !llvm::isDigit(text[0]) &&
         llvm::all_of(text,
                      [](char c) { return llvm::isAlnum(c) || c == '_'; });
}

inline bool isDottedName(StringRef text) {
  return llvm::all_of(llvm::split(text, '.'), isIdentifier);
}

/// Whether a type URL may start so, given that its characters are allowed.
inline bool isUrlPrefix(StringRef prefix) {
  for (size_t at = 0; (at = prefix.find('%', at)) != StringRef::npos; ++at)
    if (llvm::count_if(prefix.substr(at + 1, 2), llvm::isHexDigit) != 2)
      return false;
  return !prefix.empty() && prefix[0] != '/';
}
} // namespace cfgc::syntax
