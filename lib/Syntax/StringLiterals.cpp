//===- StringLiterals.cpp - The bytes of quoted strings -------------------===//
#include "cfgc/Basic/ByteCodecs.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/CommonErrors.h"
#include "cfgc/Syntax/Literals.h"

#include "llvm/ADT/StringExtras.h"

#include <array>

using namespace cfgc;

/// For each character, the byte that it stands for after a backslash, or 0.
static constexpr std::array<char, 256> simpleEscapes = [] {
  std::array<char, 256> table{};
  const char *byte = "\a\b\f\n\r\t\v\\?'\"";
  for (char letter : std::string_view("abfnrtv\\?'\""))
    table[letter] = *byte++;
  return table;
}();

/// Takes from \p fewest to \p most digits off \p in.
static std::optional<uint32_t> takeDigits(const char *&in, unsigned base,
                                          unsigned fewest, unsigned most) {
  uint32_t value = 0;
  unsigned count = 0;
  for (; count != most && llvm::hexDigitValue(in[count]) < base; ++count)
    value = value * base + llvm::hexDigitValue(in[count]);
  if (count < fewest)
    return std::nullopt;
  in += count;
  return value;
}

static bool decodeUnicodeEscape(const char *&in, char *&out) {
  const char *escape = in - 1;
  unsigned width = *in++ == 'u' ? 4 : 8;
  std::optional<uint32_t> code = takeDigits(in, 16, width, width);
  if (!code || *code >= 0x200000)
    return false;
  // As protobuf does, keep an escape beyond Unicode as text.
  if (*code > 0x10FFFF) {
    out = llvm::copy("\\U" + StringRef(escape + 2, width).lower(), out);
    return true;
  }
  if (*code >> 10 == 0xD800 >> 10 && in[0] == '\\' && in[1] == 'u') {
    const char *next = in + 2;
    if (auto low = takeDigits(next, 16, 4, 4);
        low && *low >> 10 == 0xDC00 >> 10) {
      code = 0x10000 + ((*code & 0x3FF) << 10) + (*low & 0x3FF);
      in = next;
    }
  }
  out = writeCodePoint(*code, out);
  return true;
}

/// Decodes the escape whose backslash is just before \p in.
static bool decodeEscape(const char *&in, char *&out) {
  if (char byte = simpleEscapes[uint8_t(*in)]) {
    *out++ = byte;
    ++in;
    return true;
  }
  if (llvm::toLower(*in) == 'u')
    return decodeUnicodeEscape(in, out);
  std::optional<uint32_t> byte = llvm::toLower(*in) == 'x'
                                     ? takeDigits(++in, 16, 1, 2)
                                     : takeDigits(in, 8, 1, 3);
  if (byte)
    *out++ = char(*byte);
  return byte.has_value();
}

/// Appends the bytes of \p content, and returns its first bad escape, or null.
static const char *unescape(StringRef content, char *&out) {
  for (const char *in = content.begin(); in < content.end();) {
    // This is four times as fast as the loop below, which takes what it leaves.
    byteCodecs().unescape(in, content.end(), out);
    const char *stop = in + std::min<ptrdiff_t>(content.end() - in, 64);
    while (in < stop) {
      const char *start = in++;
      if (*start != '\\')
        *out++ = *start;
      else if (!decodeEscape(in, out))
        return start;
    }
  }
  return nullptr;
}

static void reportBadEscape(const char *escape, StringRef token,
                            const syntax::ErrorReporter &errors) {
  StringRef rest(escape + 1, token.end() - escape - 1);
  takeCodePoint(rest);
  StringRef shown(escape, rest.begin() - escape);
  StringRef fault = escape[1] == 'u'   ? "needs 4 hex digits"
                    : escape[1] == 'U' ? "needs the 8 hex digits of a character"
                    : llvm::toLower(escape[1]) == 'x' ? "needs a hex digit"
                                                      : "is not an escape";
  errors
      .report(shown,
              "'{}' {}; in a path or pattern, double each backslash, or use "
              "'/' between directories",
              shown, fault)
      .suggestFix(errors.replace(token, syntax::doubleBackslashes(token)));
}

std::optional<StringRef> syntax::decodeStrings(ArrayRef<StringRef> tokens,
                                               const SourceBuffer &buffer,
                                               ParseContext context) {
  // No escape is shorter than its bytes.
  size_t room = 0;
  for (StringRef token : tokens)
    room += token.size();
  char *begin = context.arena.reserve(room);
  char *out = begin;
  for (StringRef token : tokens)
    if (const char *bad = unescape(token.drop_front().drop_back(), out)) {
      reportBadEscape(bad, token, {buffer, context.diags});
      return std::nullopt;
    }
  context.arena.commit(out);
  return StringRef(begin, out - begin);
}

std::vector<Edit> syntax::decodeAsEdits(ArrayRef<StringRef> tokens,
                                        StringRef text) {
  std::vector<Edit> edits;
  auto replace = [&](const char *begin, const char *end, StringRef bytes) {
    edits.push_back(
        {size_t(begin - text.begin()), size_t(end - begin), bytes.str()});
  };
  const char *in = text.begin();
  for (StringRef token : tokens) {
    replace(in, token.begin() + 1, "");
    const char *quote = token.end() - 1;
    for (in = token.begin() + 1; (in = std::find(in, quote, '\\')) != quote;) {
      const char *escape = in++;
      char bytes[16], *out = bytes;
      decodeEscape(in, out);
      replace(escape, in, StringRef(bytes, out - bytes));
    }
  }
  replace(in, text.end(), "");
  return edits;
}
