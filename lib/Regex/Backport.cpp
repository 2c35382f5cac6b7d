//===- Backport.cpp - Getting today's answers from an old RE2 -------------===//
#include "cfgc/Regex/Backport.h"
#include "cfgc/Regex/RegexLexer.h"

#include "llvm/ADT/StringExtras.h"

#include <re2/re2.h>

using namespace cfgc;

namespace cfgc::regex {
static bool isGroupName(StringRef name) {
  if (llvm::isASCII(name))
    return true;
  static const RE2 word(R"([\pL\p{Nl}\p{Mn}\p{Mc}\p{Nd}\p{Pc}]+)");
  return RE2::FullMatch({name.data(), name.size()}, word);
}

/// Names mean nothing to a match, so a group with a valid one loses it.
static StringRef lowerOpener(StringRef opener) {
  StringRef name = opener.split('<').second;
  if (name.consume_back(">") && isGroupName(name))
    return "(";
  return opener;
}

/// A new script has only characters for which hasChangedInUnicode() holds.
/// Among all others, its class is empty.
static void lowerClass(StringRef text, std::string &out) {
  static constexpr StringRef newScripts[] = {
      "Cypro_Minoan", "Kawi", "Nag_Mundari", "Old_Uyghur",
      "Tangsa",       "Toto", "Vithkuqi"};
  for (size_t at = 0; (at = text.find('\\')) != StringRef::npos;) {
    StringRef escape = text.substr(at, 2);
    out += text.take_front(at + 2);
    text = text.substr(at + 2);
    if (!escape.equals_insensitive("\\p") || !text.starts_with("{"))
      continue;
    StringRef name = text.take_front(16).drop_front().split('}').first;
    bool isNegated = name.consume_front("^");
    if (llvm::is_contained(newScripts, name)) {
      out += isNegated ? "{Any" : "{^Any";
      text = text.drop_front(name.end() - text.begin());
    }
  }
  out += text;
}

std::string lowerNewSyntax(StringRef pattern) {
  std::string lowered;
  forEachToken(pattern, [&](syntax::TokenKind kind, StringRef text) {
    if (kind == RegexToken::Class)
      lowerClass(text, lowered);
    else
      lowered += kind == RegexToken::Open ? lowerOpener(text) : text;
  });
  return lowered;
}

std::string separateBranches(StringRef pattern) {
  std::string separated;
  forEachToken(pattern, [&](syntax::TokenKind kind, StringRef text) {
    separated += kind == RegexToken::Bar ? "()|" : text;
  });
  return separated;
}

StringRef findAmbiguousClass(StringRef pattern) {
  StringRef found;
  forEachToken(pattern, [&](syntax::TokenKind kind, StringRef text) {
    if ((kind == RegexToken::Class || kind == RegexToken::UnclosedClass) &&
        disputedPartOf(text).find_first_of("|([\\") != StringRef::npos)
      found = text;
  });
  return found;
}

bool mayNeedUnicodeData(StringRef pattern) {
  bool ignoresCase = false;
  forEachToken(pattern, [&](syntax::TokenKind kind, StringRef text) {
    ignoresCase |= (kind == RegexToken::Flags ||
                    (kind == RegexToken::Open && text.ends_with(":"))) &&
                   text.contains('i');
  });
  return hasUnicodeClass(pattern) ||
         (ignoresCase && (!llvm::isASCII(pattern) || pattern.contains("\\x{")));
}

bool hasChangedInUnicode(StringRef id) {
  // The first class holds what Unicode 13 has not assigned.
  static const RE2 changed(
      R"([^\pC\pL\pM\pN\pP\pS\pZ]|)"
      R"([\x{390}\x{3B0}\x{1734}\x{1FD3}\x{1FE3}\x{FB05}\x{FB06})"
      R"(\x{16FE2}\x{16FE3}])");
  return RE2::PartialMatch({id.data(), id.size()}, changed);
}
} // namespace cfgc::regex
