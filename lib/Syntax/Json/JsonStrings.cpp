//===- JsonStrings.cpp - Decoding the strings of JSON ---------------------===//
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/Json.h"
#include "cfgc/Syntax/JsonErrors.h"

using namespace cfgc;
using namespace cfgc::syntax;

/// The bytes before the first backslash or control character.
static StringRef leadingLiteral(StringRef text) {
  return text.take_front(findByte<ByteRange{0, 0x1F}, ByteRange{'\\', '\\'}>(
                             text.begin(), text.end()) -
                         text.begin());
}

/// The UTF-16 code unit of a `\uXXXX` at the start of \p text.
static std::optional<char32_t> leadingCodeUnit(StringRef text) {
  uint16_t unit = 0;
  if (text.size() < 6 || !text.starts_with("\\u") ||
      text.substr(2, 4).getAsInteger(16, unit))
    return std::nullopt;
  return unit;
}

/// Takes a valid escape off the front of \p text, which is otherwise left
/// alone.
static std::optional<char32_t> takeEscape(StringRef &text) {
  constexpr StringRef letters = "\"\\/bfnrt";
  constexpr StringRef meanings = "\"\\/\b\f\n\r\t";
  if (text.size() < 2 || text[0] != '\\')
    return std::nullopt;
  if (size_t index = letters.find(text[1]); index != StringRef::npos) {
    text = text.drop_front(2);
    return meanings[index];
  }

  std::optional<char32_t> first = leadingCodeUnit(text);
  if (!first || (*first & 0xFC00) == 0xDC00)
    return std::nullopt;
  if ((*first & 0xFC00) != 0xD800) {
    text = text.drop_front(6);
    return first;
  }
  std::optional<char32_t> second = leadingCodeUnit(text.drop_front(6));
  if (!second || (*second & 0xFC00) != 0xDC00)
    return std::nullopt;
  text = text.drop_front(12);
  return 0x10000 + ((*first & 0x3FF) << 10) + (*second & 0x3FF);
}

/// Reports the control character or bad escape that starts \p rest, the end of
/// \p body.
static void reportUndecodable(StringRef body, StringRef rest,
                              const ErrorReporter &errors) {
  if (rest[0] != '\\') {
    std::string escape =
        rest[0] == '\t' ? "\\t" : formatText("\\u{:04X}", int(rest[0]));
    errors
        .report(rest.take_front(), "a string cannot hold a raw {}; write '{}'",
                rest[0] == '\t' ? "tab" : "control character", escape)
        .fix(escape);
    return;
  }
  if (leadingCodeUnit(rest)) {
    errors.diags.report(
        errors.buffer.rangeOf(rest.take_front(6)), rule::InvalidUtf8,
        "'{}' is half of a surrogate pair, which is no character",
        rest.take_front(6));
    return;
  }
  StringRef after = rest.drop_front();
  if (!after.empty())
    takeCodePoint(after);
  StringRef escape = rest.drop_back(after.size());
  DiagnosticBuilder diagnostic =
      errors.report(escape, "JSON has no escape '{}'", escape);
  if (escape == "\\'")
    diagnostic.advise("an apostrophe needs no backslash").fix("'");
  else
    diagnostic
        .advise(escape == "\\u"
                    ? "add four hexadecimal digits, or double each backslash"
                    : "double each backslash, or use '/' in a path")
        .suggestFix(errors.replace(body, doubleBackslashes(body)));
}

std::optional<StringRef> syntax::decodeJsonString(StringRef body,
                                                  const ErrorReporter &errors,
                                                  Arena &arena) {
  if (size_t bad = findInvalidUtf8(body); bad != StringRef::npos) {
    errors.diags.report(errors.buffer.rangeOf(body.substr(bad, 1)),
                        rule::InvalidUtf8,
                        "the byte 0x{:02X} is not valid UTF-8; save the file "
                        "as UTF-8",
                        uint8_t(body[bad]));
    return std::nullopt;
  }
  StringRef literal = leadingLiteral(body);
  if (literal.size() == body.size())
    return body;

  // No escape is shorter than what it stands for.
  char *begin = arena.reserve(body.size());
  char *out = begin;
  for (StringRef rest = body;; literal = leadingLiteral(rest)) {
    out = llvm::copy(literal, out);
    rest = rest.drop_front(literal.size());
    if (rest.empty())
      break;
    std::optional<char32_t> codePoint = takeEscape(rest);
    if (!codePoint) {
      reportUndecodable(body, rest, errors);
      return std::nullopt;
    }
    out = writeCodePoint(*codePoint, out);
  }
  arena.commit(out);
  return StringRef(begin, out - begin);
}

bool syntax::isValidInJsonString(StringRef body) {
  if (!isUtf8(body))
    return false;
  do
    body = body.drop_front(leadingLiteral(body).size());
  while (takeEscape(body));
  return body.empty();
}
