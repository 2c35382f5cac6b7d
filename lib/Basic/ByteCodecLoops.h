//===- ByteCodecLoops.h - The codecs, for the widest enabled vectors ------===//
//
// Each file that includes this has its own instruction set. So everything here
// has internal linkage and inlines all that it calls; otherwise the linker
// could hand AVX2 code to a caller that runs without it.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/Basic/ByteCodecs.h"

#include <xsimd/xsimd.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace cfgc::loops {
using Bytes = xsimd::batch<int8_t>;
using Words = xsimd::batch<uint32_t>;
static constexpr ptrdiff_t width = Bytes::size;
static_assert(width <= ByteCodecs::slack);

static Bytes load(const char *in) {
  return Bytes::load_unaligned(reinterpret_cast<const int8_t *>(in));
}
static void store(Bytes bytes, char *out) {
  bytes.store_unaligned(reinterpret_cast<int8_t *>(out));
}

/// Loads less than a vector, and fills the rest with \p filler.
static Bytes loadLast(const char *in, const char *end, char filler) {
  char padded[width];
  std::memset(padded, filler, width);
  std::memcpy(padded, in, end - in);
  return load(padded);
}

/// Gives each lane the byte at `Order::get(lane, width)`.
template <typename Order> static Bytes reorder(Bytes bytes) {
  return xsimd::swizzle(bytes, xsimd::make_batch_constant<uint8_t, Order>());
}

static Bytes::batch_bool_type isWithin(Bytes bytes, char first, char last) {
  return (bytes > int8_t(first - 1)) & (bytes < int8_t(last + 1));
}

static Bytes choose(Bytes::batch_bool_type condition, Bytes yes, Bytes no) {
  return xsimd::select(condition, yes, no);
}

//===--- Base64 -----------------------------------------------------------===//
// A word holds three bytes as a big-endian number, or their four digits.

static constexpr ptrdiff_t bytesPerVector = width / 4 * 3;

struct TriplesToWords {
  static constexpr uint8_t get(size_t lane, size_t) {
    return lane / 4 * 3 + 2 - lane % 4 % 3;
  }
};
struct WordsToTriples {
  static constexpr uint8_t get(size_t lane, size_t size) {
    return (lane / 3 * 4 + 2 - lane % 3) % size;
  }
};

static Bytes encodeVector(Bytes bytes) {
  Words words = xsimd::bitwise_cast<uint32_t>(reorder<TriplesToWords>(bytes));
  Bytes values = xsimd::bitwise_cast<int8_t>(
      (words >> 18 & 0x3F) | (words >> 4 & 0x3F00) | (words << 10 & 0x3F0000) |
      (words << 24 & 0x3F000000));
  Bytes shift = choose(values < 26, 'A', 'a' - 26);
  shift = choose(values > 51, '0' - 52, shift);
  shift = choose(values == 62, '+' - 62, shift);
  return choose(values == 63, '/', values + shift);
}

[[gnu::flatten]] static char *encodeBase64(const char *in, const char *end,
                                           char *out) {
  for (; end - in >= bytesPerVector; in += bytesPerVector, out += width)
    store(encodeVector(end - in >= width ? load(in) : loadLast(in, end, 0)),
          out);
  if (in == end)
    return out;
  store(encodeVector(loadLast(in, end, 0)), out);
  size_t digits = ((end - in) * 4 + 2) / 3;
  std::memcpy(out + digits, "==", 2);
  return out + (digits + 3) / 4 * 4;
}

/// Returns whether every character was a digit.
static bool decodeVector(Bytes digits, char *out) {
  Bytes values = choose(isWithin(digits, 'A', 'Z'), digits - 'A', -1);
  values = choose(isWithin(digits, 'a', 'z'), digits - ('a' - 26), values);
  values = choose(isWithin(digits, '0', '9'), digits - ('0' - 52), values);
  values = choose((digits == '+') | (digits == '-'), 62, values);
  values = choose((digits == '/') | (digits == '_'), 63, values);
  Words words = xsimd::bitwise_cast<uint32_t>(values);
  Words pairs = (words & 0x3F003F) << 6 | (words >> 8 & 0x3F003F);
  words = pairs << 12 | pairs >> 16;
  store(reorder<WordsToTriples>(xsimd::bitwise_cast<int8_t>(words)), out);
  return xsimd::none(values < 0);
}

[[gnu::flatten]] static char *decodeBase64(const char *in, const char *end,
                                           char *out) {
  for (; end - in >= width; in += width, out += bytesPerVector)
    if (!decodeVector(load(in), out))
      return nullptr;
  if (in != end && !decodeVector(loadLast(in, end, 'A'), out))
    return nullptr;
  return out + (end - in) * 3 / 4;
}

//===--- Escapes ----------------------------------------------------------===//
// Every lane computes what an escape that starts there would stand for. Bit
// masks then say which lanes lie inside an escape, and those are dropped.

/// For each set of eight lanes, the numbers of those lanes, a byte each.
static constexpr std::array<uint64_t, 256> lanesOf = [] {
  std::array<uint64_t, 256> table{};
  for (unsigned set = 0; set != 256; ++set)
    for (int lane = 7; lane >= 0; --lane)
      if (set >> lane & 1)
        table[set] = table[set] << 8 | lane;
  return table;
}();

/// Writes the lanes of \p bytes that have a bit in \p kept.
static char *storeKept(Bytes bytes, uint64_t kept, char *out) {
  // SSE2 cannot shuffle bytes, and xsimd's substitute takes twice this long.
  if constexpr (xsimd::sse2::supported() && !xsimd::ssse3::supported()) {
    char lanes[width];
    for (store(bytes, lanes); kept; kept &= kept - 1)
      *out++ = lanes[std::countr_zero(kept)];
    return out;
  }
  using Narrow = xsimd::make_sized_batch_t<uint64_t, 2>;
  auto asBytes = [](uint64_t word) {
    return xsimd::bitwise_cast<uint8_t>(Narrow(word));
  };
  uint64_t groups[width / 8];
  store(bytes, reinterpret_cast<char *>(groups));
#pragma GCC unroll 4
  for (uint64_t group : groups) {
    xsimd::swizzle(asBytes(group), asBytes(lanesOf[kept & 0xFF]))
        .store_unaligned(reinterpret_cast<uint8_t *>(out));
    out += std::popcount(kept & 0xFF);
    kept >>= 8;
  }
  return out;
}

/// The first, third and so on of each run of set bits.
static uint64_t alternateBits(uint64_t bits) {
  constexpr uint64_t even = 0x5555555555555555;
  // Adding its lowest bit clears a run.
  uint64_t runsFromEven = bits & ~(bits + (bits & ~(bits << 1) & even));
  return bits & ~(runsFromEven ^ even);
}

[[gnu::flatten]] static void unescape(const char *&position, const char *end,
                                      char *&result) {
  const char *in = position;
  char *out = result;
  uint64_t dropped = 0; // The lanes that an escape before `in` reaches into.
  while (end - in > 2) {
    Bytes bytes = load(in), next = load(in + 1);
    Bytes high = next ^ '0', middle = load(in + 2) ^ '0';
    Bytes low = load(in + 3) ^ '0';
    auto isOctal = ((high | middle | low) & ~7) == 0;
    Bytes letter = choose(next == 'n', '\n', next);
    letter = choose(next == 'r', '\r', choose(next == 't', '\t', letter));
    auto isLetter =
        (letter != next) | (next == '\\') | (next == '"') | (next == '\'');
    Bytes escaped = choose(isOctal, high << 6 | middle << 3 | low, letter);

    size_t size = std::min(end - in, width);
    uint64_t lanes = ((uint64_t{1} << size) - 1) & ~dropped;
    uint64_t starts = alternateBits((bytes == '\\').mask() & lanes);
    if (starts & ~(isOctal | isLetter).mask())
      break;
    uint64_t octals = starts & isOctal.mask();
    dropped = starts << 1 | octals << 2 | octals << 3;
    out =
        storeKept(choose(bytes == '\\', escaped, bytes), lanes & ~dropped, out);
    dropped >>= size;
    in += size;
  }
  position = in + std::popcount(dropped);
  result = out;
}

static constexpr ByteCodecs codecs{encodeBase64, decodeBase64, unescape};
} // namespace cfgc::loops
