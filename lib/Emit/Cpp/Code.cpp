//===- Code.cpp - A buffer of C++ text that can write literals ------------===//
#include "Code.h"

#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/IR/Text.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::emit::cpp;
using schema::Kind;

void Code::grow(size_t room) {
  // Pages cost nothing until they are touched, so large steps save copies.
  constexpr size_t plenty = size_t{128} << 20;
  size_t wanted = std::clamp(plenty, 2 * block.size(), 32 * block.size());
  moveToNewBlock(std::max(wanted, size() + room));
}

Block Code::moveToNewBlock(size_t capacity) {
  Block fresh(std::max(capacity, size() + 1));
  next = llvm::copy(text(), fresh.data());
  end = fresh.data() + fresh.size();
  return std::exchange(block, std::move(fresh));
}

Code &Code::number(Kind kind, schema::Bits bits) {
  bool isFloat = kind == Kind::Float;
  if (!ir::isFinite(kind, bits)) [[unlikely]] {
    double real = isFloat ? std::bit_cast<float>(uint32_t(bits))
                          : std::bit_cast<double>(bits);
    return *this << (std::signbit(real) ? "-" : "") << "::std::numeric_limits<"
                 << (isFloat ? "float" : "double")
                 << (std::isnan(real) ? ">::quiet_NaN()" : ">::infinity()");
  }
  // JSON's digits for this one float are right only by way of a double.
  if (isFloat && (bits & 0x7FFFFFFF) == 0x15AE43FE) [[unlikely]]
    return *this << (bits >> 31 ? "-" : "") << "7.0385313e-26f";
  // A literal has no sign, and this one's magnitude fits no signed type.
  if (kind == Kind::Int64 && int64_t(bits) == INT64_MIN) [[unlikely]]
    return *this << "(-9223372036854775807 - 1)";

  char *digits = reserve(numberRoom);
  next = ir::writeNumber(kind, bits, digits);
  if (kind == Kind::UInt32 || kind == Kind::UInt64)
    return *this << 'u';
  if ((isFloat || kind == Kind::Double) &&
      std::none_of(digits, next, [](char c) { return c == '.' || c == 'e'; }))
    *this << ".0";
  return isFloat ? *this << 'f' : *this;
}

static constexpr size_t longestEscape = 4;

/// Writes \p byte as it can stand between two of \p quote.
static char *writeCharacter(char byte, char quote, char *out) {
  // `??` could start a trigraph.
  bool needsBackslash = byte == quote || byte == '\\' || byte == '?';
  if (needsBackslash || !llvm::isPrint(byte))
    *out++ = '\\';
  if (llvm::isPrint(byte)) {
    *out++ = byte;
  } else if (byte == '\n' || byte == '\t') {
    *out++ = byte == '\n' ? 'n' : 't';
  } else {
    // An octal escape ends after three digits, whatever follows.
    for (int shift : {6, 3, 0})
      *out++ = char('0' + (uint8_t(byte) >> shift & 7));
  }
  return out;
}

static constexpr ByteRange unprintable{0x7F, 0x1F}, doubleQuote{'"', '"'},
    questionMark{'?', '?'}, backslash{'\\', '\\'};

bool Code::tryVerbatimView(StringRef bytes) {
  char *out = reserve(bytes.size() + readPadding + numberRoom);
  std::memcpy(out, "{\"", 2);
  out += 2;
  const char *in = bytes.begin();
  copyUntil<unprintable, doubleQuote, questionMark, backslash>(in, bytes.end(),
                                                               out);
  if (in != bytes.end())
    return false;
  std::memcpy(out, "\", ", 3);
  out = writeUnsigned(bytes.size(), out + 3);
  *out = '}';
  next = out + 1;
  return true;
}

Code &Code::quoted(StringRef bytes) {
  char *out = reserve(bytes.size() * longestEscape + readPadding);
  *out++ = '"';
  for (const char *in = bytes.begin(); in != bytes.end();) {
    // The text's own last bytes are the padding for the rest.
    if (bytes.end() - in > 16)
      copyUntil<unprintable, doubleQuote, questionMark, backslash>(
          in, bytes.end() - 16, out);
    out = writeCharacter(*in++, '"', out);
  }
  *out++ = '"';
  next = out;
  return *this;
}

Code &Code::characters(StringRef bytes) {
  constexpr size_t perLine = 16;
  *this << '{';
  for (; !bytes.empty(); bytes = bytes.substr(perLine)) {
    *this << "\n    ";
    char *out = reserve(perLine * (longestEscape + 3));
    for (char byte : bytes.take_front(perLine)) {
      *out++ = '\'';
      out = writeCharacter(byte, '\'', out);
      *out++ = '\'';
      *out++ = ',';
    }
    next = out;
  }
  return *this << "0}";
}

Code &Code::comment(StringRef text, StringRef indent) {
  if (text.empty())
    return *this;
  for (StringRef written : llvm::split(text, '\n')) {
    std::string spaced = written.rtrim().str();
    std::ranges::replace(spaced, '\t', ' ');
    std::string line = makePrintable(spaced);
    *this << indent << (line.empty() ? "//" : "// ") << line;
    // A backslash at the end, even as a trigraph, would take in the next line.
    if (line.ends_with('\\') || line.ends_with("?\?/"))
      *this << " //";
    *this << '\n';
  }
  return *this;
}
