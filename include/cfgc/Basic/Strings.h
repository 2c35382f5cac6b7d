//===- Strings.h - Looking at text that no lexer has seen -----------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include "llvm/ADT/StringExtras.h"

namespace cfgc {
/// Whether \p text is one decimal digit or more.
inline bool isDigits(StringRef text) {
  return !text.empty() && llvm::all_of(text, llvm::isDigit);
}

/// As `text.find(word, from)`, for a \p word whose byte at \p rare is uncommon.
/// With StringRef::find, a large op-tester file takes 11% longer.
inline size_t findByRareByte(StringRef text, StringRef word, size_t rare,
                             size_t from) {
  for (size_t at = from + rare;
       (at = text.find(word[rare], at)) != StringRef::npos; ++at)
    if (text.substr(at - rare).starts_with(word))
      return at - rare;
  return StringRef::npos;
}

/// Takes the bytes that \p isWanted accepts off the front of \p text.
inline StringRef takeWhile(StringRef &text, function_ref<bool(char)> isWanted) {
  StringRef taken = text.take_while(isWanted);
  text = text.drop_front(taken.size());
  return taken;
}
} // namespace cfgc
