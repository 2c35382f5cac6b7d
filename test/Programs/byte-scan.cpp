//===- byte-scan.cpp - Vector scanning agrees with the plain loop ---------===//
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/Support/ConvertUTF.h"

#include <algorithm>
#include <cstdio>
#include <iterator>
#include <string_view>

using namespace cfgc;

template <ByteRange... Ranges> static unsigned matchOneByOne(const char *text) {
  unsigned bits = 0;
  for (unsigned i = 0; i != 16; ++i)
    bits |= unsigned((Ranges.contains(text[i]) || ...)) << i;
  return bits;
}

/// Tries the scans that read past the end, where they meet what they look for.
template <ByteRange... Ranges>
static bool paddedScansStopAt(std::string_view text, ptrdiff_t first) {
  char padded[80], copy[80];
  std::ranges::fill(padded, char(std::min({Ranges.first...})));
  std::ranges::copy(text, padded);
  const char *in = padded;
  char *out = copy;
  // The end lies before the padding, so that it alone can stop the copy.
  ptrdiff_t copied = std::min<ptrdiff_t>(first, 35);
  copyUntil<Ranges...>(in, padded + 35, out);
  return findNearByte<Ranges...>(padded) == padded + first &&
         containsPadded<Ranges...>({padded, 35}) == (first < 35) &&
         in == padded + copied &&
         std::string_view(copy, out) == text.substr(0, copied);
}

/// Tries every byte in every lane, against every background.
template <ByteRange... Ranges> static bool agrees() {
  for (unsigned byte = 0; byte != 256; ++byte) {
    for (unsigned background = 0; background != 256; ++background) {
      char text[40];
      std::ranges::fill(text, char(background));
      text[background % 16] = text[byte % sizeof(text)] = char(byte);
      const char *first = std::ranges::find_if(
          text, [](char c) { return (Ranges.contains(c) || ...); });
      if (matchBytes<Ranges...>(text) == matchOneByOne<Ranges...>(text) &&
          paddedScansStopAt<Ranges...>({text, std::end(text)}, first - text) &&
          findByte<Ranges...>(text, std::end(text)) == first)
        continue;
      std::printf("%s: not for %u among %u\n", __PRETTY_FUNCTION__, byte,
                  background);
      return false;
    }
  }
  return true;
}

/// Tries every text of ten quotes, backslashes and letters.
static bool findsEscapes() {
  constexpr ByteRange backslash{'\\', '\\'}, quote{'"', '"'};
  for (unsigned number = 0; number != 59049; ++number) {
    char text[48] = {};
    text[10] = '"';
    for (unsigned i = 0, rest = number; i != 10; ++i, rest /= 3)
      text[i] = "a\\\""[rest % 3];
    const char *stop = text;
    while (*stop != '"' && (*stop != '\\' || stop[1] != '"'))
      stop += *stop == '\\' ? 2 : 1;
    if (findByteOrItsEscape<backslash, quote>(text) != stop) {
      std::printf("wrong stop in %s\n", text);
      return false;
    }
  }
  return true;
}

/// Tries every four of the bytes at which UTF-8's ranges begin and end, across
/// the end of a vector and at the end of the text.
static bool validatesUtf8() {
  constexpr std::string_view edges = "a\x80\x8F\x90\x9F\xA0\xBF\xC0\xC1\xC2\xDF"
                                     "\xE0\xE1\xED\xEF\xF0\xF3\xF4\xF5\xFF";
  for (unsigned number = 0; number != 20 * 20 * 20 * 20; ++number)
    for (size_t before : {0, 10, 11, 12, 13}) {
      std::string text = "\u00E9" + std::string(before, 'a');
      for (unsigned i = 0, rest = number; i != 4; ++i, rest /= 20)
        text += edges[rest % 20];
      text.append(number % 3 * 9, 'a');
      const llvm::UTF8 *first = StringRef(text).bytes_begin();
      if (isUtf8(text) !=
          llvm::isLegalUTF8String(&first, first + text.size())) {
        std::printf("wrong verdict on %s\n", makePrintable(text).c_str());
        return false;
      }
    }
  return true;
}

int main() {
  using R = ByteRange;
  bool allAgree = agrees<R{0, 0}>() && agrees<R{255, 255}>() &&
                  agrees<R{0, 31}>() && agrees<R{127, 128}>() &&
                  agrees<R{128, 255}>() && agrees<R{0, 254}>() &&
                  agrees<R{':', '/'}>() && agrees<R{255, 0}>() &&
                  agrees<R{127, 31}, R{'"', '"'}, R{'0', '9'}>();
  return !allAgree || !findsEscapes() || !validatesUtf8();
}
