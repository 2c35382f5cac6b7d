//===- byte-codecs.cpp - The vector codecs agree with plain loops ---------===//
#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/ByteCodecs.h"

#include "llvm/Support/Base64.h"

#include <algorithm>
#include <cstdio>
#include <optional>
#include <random>
#include <string>
#include <vector>

using namespace cfgc;

/// The buffers have only the promised room, which the sanitizers then check.
static std::optional<std::string> apply(char *(*codec)(const char *,
                                                       const char *, char *),
                                        StringRef input, size_t resultSize) {
  std::vector<char> in(input.begin(), input.end());
  std::vector<char> out(resultSize + ByteCodecs::slack);
  if (char *end = codec(in.data(), in.data() + in.size(), out.data()))
    return std::string(out.data(), end);
  return std::nullopt;
}

static bool roundTrips(const ByteCodecs &codecs, const std::string &bytes) {
  std::string text = llvm::encodeBase64(bytes);
  std::string digits = StringRef(text).rtrim('=').str(), urlSafe = digits;
  std::ranges::replace(urlSafe, '+', '-');
  std::ranges::replace(urlSafe, '/', '_');
  return apply(codecs.encodeBase64, bytes, text.size()) == text &&
         apply(codecs.decodeBase64, digits, bytes.size()) == bytes &&
         apply(codecs.decodeBase64, urlSafe, bytes.size()) == bytes;
}

static bool knowsTheAlphabets(const ByteCodecs &codecs) {
  for (unsigned byte = 0; byte != 256; ++byte) {
    bool isDigit = std::isalnum(byte) || StringRef("+/-_").contains(char(byte));
    for (size_t place = 0; place != 70; ++place) {
      std::string digits(70, 'x');
      digits[place] = char(byte);
      if (apply(codecs.decodeBase64, digits, 52).has_value() != isDigit)
        return false;
    }
  }
  return true;
}

/// The loop must stop between two pieces, and only near the end or near an
/// escape that it does not know.
static bool unescapes(const ByteCodecs &codecs, std::mt19937 &random) {
  static constexpr std::pair<StringRef, char> known[] = {
      {"\\\\", '\\'}, {"\\n", '\n'},   {"\\r", '\r'}, {"\\t", '\t'},
      {"\\\"", '"'},  {"\\'", '\''},   {"n", 'n'},    {"7", '7'},
      {"\t", '\t'},   {"\xC3", '\xC3'}};
  std::string text, bytes;
  std::vector<size_t> starts{0};
  size_t variety = 1 + random() % (2 * std::size(known));
  for (size_t count = random() % 80; count; --count) {
    if (size_t choice = random() % variety; choice < std::size(known)) {
      text += known[choice].first;
      bytes += known[choice].second;
    } else {
      unsigned value = random() % 512;
      text += {'\\', char('0' + value / 64), char('0' + value / 8 % 8),
               char('0' + value % 8)};
      bytes += char(value);
    }
    starts.push_back(text.size());
  }
  StringRef rest =
      std::array{"", "", "\\x41", "\\12", "\\128", "\\a"}[random() % 6];
  size_t mayLeave = rest.empty() ? 2 : ByteCodecs::slack;
  text += rest;

  std::vector<char> source(text.size() + 1 + readPadding, '\\');
  *std::ranges::copy(text, source.data()).out = '"';
  std::vector<char> result(bytes.size() + ByteCodecs::slack);
  const char *in = source.data();
  char *out = result.data();
  codecs.unescape(in, in + text.size(), out);
  size_t count = out - result.data();
  return StringRef(bytes).starts_with({result.data(), count}) &&
         in == source.data() + starts[count] &&
         starts.back() - starts[count] <= mayLeave;
}

static bool agrees(const ByteCodecs &codecs) {
  std::mt19937 random(1);
  for (unsigned round = 0; round != 20000; ++round) {
    std::string bytes(round % 130, 0);
    std::ranges::generate(bytes, [&] { return char(random()); });
    if (!roundTrips(codecs, bytes) || !unescapes(codecs, random)) {
      std::printf("wrong in round %u\n", round);
      return false;
    }
  }
  return knowsTheAlphabets(codecs);
}

int main() { return !agrees(baselineCodecs) || !agrees(byteCodecs()); }
