//===- Names.h - Checking names that no lexer has seen --------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include "llvm/ADT/StringExtras.h"

namespace cfgc::syntax {
inline bool isWordByte(char byte) { return llvm::isAlnum(byte) || byte == '_'; }

inline bool isIdentifier(StringRef text) {
  return !text.empty() && !llvm::isDigit(text[0]) &&
         llvm::all_of(text, isWordByte);
}

inline bool isDottedName(StringRef text) {
  return llvm::all_of(llvm::split(text, '.'), isIdentifier);
}

/// Whether a type URL may start with \p prefix, whose characters are valid.
inline bool isUrlPrefix(StringRef prefix) {
  for (size_t at = 0; (at = prefix.find('%', at)) != StringRef::npos; ++at)
    if (llvm::count_if(prefix.substr(at + 1, 2), llvm::isHexDigit) != 2)
      return false;
  return !prefix.empty() && prefix[0] != '/';
}

/// The first `${NAME}` in \p text, or an empty string. The grammars have the
/// same form as a token, and test/Syntax/placeholders.test checks that.
inline StringRef findPlaceholder(StringRef text) {
  for (size_t at = 0; (at = text.find('$', at)) != StringRef::npos; ++at) {
    StringRef rest = text.drop_front(at + 1);
    StringRef name = rest.consume_front("{") ? rest.take_while(isWordByte) : "";
    if (isIdentifier(name) && rest.drop_front(name.size()).starts_with('}'))
      return text.substr(at, name.size() + strlen("${}"));
  }
  return {};
}

/// Whether \p word, where a number or a bool belongs, is likely there for a
/// tool such as sed to replace, as `MAX_BATCH` is.
inline bool isBarePlaceholder(StringRef word) {
  return llvm::none_of(word, llvm::isLower) &&
         llvm::any_of(word, llvm::isUpper) &&
         !llvm::is_contained<StringRef>({"TRUE", "FALSE", "YES", "NO", "ON",
                                         "OFF", "NULL", "NONE", "NIL", "INF",
                                         "INFINITY", "NAN"},
                                        word);
}
} // namespace cfgc::syntax
