//===- Literals.cpp - The values of CEL's literals ------------------------===//
// They differ from protobuf's: `010` is ten, and `\xFF` in a string is U+00FF.
#include "Literals.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/NumberLiterals.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::cel;

std::optional<Value> cel::decodeInteger(StringRef token, bool isNegative,
                                        const SourceBuffer &buffer,
                                        DiagnosticEngine &diags) {
  StringRef digits = token;
  bool isUnsigned = digits.consume_back_insensitive("u");
  unsigned radix = digits.consume_front("0x") ? 16 : 10;
  uint64_t magnitude = 0;
  uint64_t largest = isUnsigned ? UINT64_MAX : uint64_t{INT64_MAX} + isNegative;
  if (digits.getAsInteger(radix, magnitude) || magnitude > largest) {
    diags.report(buffer.rangeOf(token), rule::OutOfRange,
                 "{}{} does not fit {}", isNegative ? "-" : "", token,
                 isUnsigned ? "a uint" : "an int");
    return std::nullopt;
  }
  return isUnsigned ? Value::ofUInt(magnitude)
                    : Value::ofInt(isNegative ? -magnitude : magnitude);
}

std::optional<Value> cel::decodeDouble(StringRef token,
                                       const SourceBuffer &buffer,
                                       DiagnosticEngine &diags) {
  if (double value = syntax::decodeFloat(token); std::isfinite(value))
    return Value::ofDouble(value);
  diags.report(buffer.rangeOf(token), rule::OutOfRange,
               "{} does not fit a double", token);
  return std::nullopt;
}

/// Takes exactly \p count digits off \p text.
static std::optional<uint32_t> takeDigits(StringRef &text, unsigned radix,
                                          size_t count) {
  uint32_t number = 0;
  if (text.size() < count || text.take_front(count).getAsInteger(radix, number))
    return std::nullopt;
  text = text.drop_front(count);
  return number;
}

/// Takes what follows a backslash off \p text, and returns the code point or
/// the byte that it stands for.
static std::optional<uint32_t> takeEscape(StringRef &text, bool isBytes) {
  constexpr StringRef letters = "abfnrtv\\?\"'`",
                      meanings = "\a\b\f\n\r\t\v\\?\"'`";
  char letter = text.front();
  if (letter >= '0' && letter <= '3')
    return takeDigits(text, 8, 3);
  takeCodePoint(text);
  if (size_t index = letters.find(letter); index != StringRef::npos)
    return meanings[index];
  if (llvm::toLower(letter) == 'x')
    return takeDigits(text, 16, 2);
  if (llvm::toLower(letter) != 'u' || isBytes)
    return std::nullopt;
  std::optional<uint32_t> code = takeDigits(text, 16, letter == 'u' ? 4 : 8);
  if (code > 0x10FFFFU || (code >= 0xD800U && code <= 0xDFFFU))
    return std::nullopt;
  return code;
}

std::optional<Value> cel::decodeString(StringRef token,
                                       const SourceBuffer &buffer,
                                       syntax::ParseContext context) {
  bool isBytes = token.consume_front_insensitive("b");
  bool isRaw = token.consume_front_insensitive("r");
  size_t quotes = token.size() >= 6 && token[0] == token[1] ? 3 : 1;
  StringRef content = token.drop_front(quotes).drop_back(quotes);
  if (size_t bad = findInvalidUtf8(content); bad != StringRef::npos) {
    context.diags.report(buffer.rangeOf(content.substr(bad, 1)),
                         rule::InvalidUtf8, "the string is not valid UTF-8");
    return std::nullopt;
  }
  Kind kind = isBytes ? Kind::Bytes : Kind::String;
  if (isRaw || !content.contains('\\'))
    return Value::ofText(kind, content);

  // No escape is shorter than its bytes.
  char *begin = context.arena.allocate<char>(content.size());
  char *out = begin;
  while (!content.empty()) {
    const char *next = content.begin();
    content = content.drop_front();
    if (*next != '\\') {
      *out++ = *next;
    } else if (std::optional<uint32_t> code = takeEscape(content, isBytes)) {
      out = isBytes ? std::fill_n(out, 1, char(*code))
                    : writeCodePoint(*code, out);
    } else {
      StringRef escape(next, std::max(content.begin(), next + 2) - next);
      context.diags.report(buffer.rangeOf(escape), rule::Syntax,
                           "'{}' is not a valid escape; for a pattern, write a "
                           "raw string such as r'\\d+'",
                           escape);
      return std::nullopt;
    }
  }
  return Value::ofText(kind, {begin, size_t(out - begin)});
}
