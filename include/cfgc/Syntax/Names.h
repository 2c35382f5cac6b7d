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
} // namespace cfgc::syntax
