//===- ByteScan.h - Finding a byte, sixteen at a time ---------------------===//
#pragma once

#include "llvm/Support/Compiler.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace cfgc {
/// The bytes from `first` to `last`, wrapping from 255 to 0 if need be.
struct ByteRange {
  uint8_t first;
  uint8_t last;

  constexpr bool contains(char byte) const {
    return uint8_t(byte - first) <= uint8_t(last - first);
  }
};

/// 32 bytes, of which the first \p count have all bits set and the rest none.
inline const char *maskOfFirst(size_t count) {
  alignas(64) static constexpr uint64_t words[8] = {~0ULL, ~0ULL, ~0ULL, ~0ULL};
  return reinterpret_cast<const char *>(words) + 32 - count;
}

/// A bit for each of the 16 bytes at \p text that lies in one of the ranges.
template <ByteRange... Ranges>
LLVM_ATTRIBUTE_ALWAYS_INLINE unsigned matchBytesPortably(const char *text) {
  unsigned bits = 0;
  for (unsigned i = 0; i != 16; ++i)
    bits |= unsigned((Ranges.contains(text[i]) || ...)) << i;
  return bits;
}

#ifdef __SSE2__
namespace detail {
/// This is not `const`, or GCC would build it with three instructions at each
/// use.
template <uint8_t Byte>
inline constinit __m128i repeated = {int64_t(Byte * 0x0101010101010101U),
                                     int64_t(Byte * 0x0101010101010101U)};

template <ByteRange Range>
LLVM_ATTRIBUTE_ALWAYS_INLINE __m128i match(__m128i bytes) {
  if constexpr (Range.first == Range.last)
    return _mm_cmpeq_epi8(bytes, repeated<Range.first>);
  // Move the range to the top of the signed bytes: one comparison is left.
  else
    return _mm_cmpgt_epi8(
        _mm_add_epi8(bytes, repeated<uint8_t(127 - Range.last)>),
        repeated<uint8_t(126 - (Range.last - Range.first))>);
}
} // namespace detail
#endif

/// As matchBytesPortably.
template <ByteRange... Ranges>
LLVM_ATTRIBUTE_ALWAYS_INLINE unsigned matchBytes(const char *text) {
#ifdef __SSE2__
  __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i *>(text));
  return _mm_movemask_epi8((detail::match<Ranges>(bytes) | ...));
#else
  return matchBytesPortably<Ranges...>(text);
#endif
}

/// The first byte in one of the ranges. There must be one, with readPadding
/// bytes behind it.
template <ByteRange... Ranges>
LLVM_ATTRIBUTE_ALWAYS_INLINE const char *findByte(const char *text) {
  for (;; text += 16)
    if (unsigned bits = matchBytes<Ranges...>(text))
      return text + std::countr_zero(bits);
}

namespace detail {
template <ByteRange... Ranges>
LLVM_ATTRIBUTE_NOINLINE const char *findFarByte(const char *text) {
  return findByte<Ranges...>(text);
}
} // namespace detail

/// As findByte, for a byte that is usually near, which saves setting up a loop.
template <ByteRange... Ranges>
LLVM_ATTRIBUTE_ALWAYS_INLINE const char *findNearByte(const char *text) {
  if (unsigned bits = matchBytes<Ranges...>(text)) [[likely]]
    return text + unsigned(std::countr_zero(bits));
  return detail::findFarByte<Ranges...>(text + 16);
}

/// As findByte, but stops at an \p Escape just before that byte, unless it is
/// itself escaped. So a text that is full of escapes takes one scan.
template <ByteRange Escape, ByteRange... Ranges>
LLVM_ATTRIBUTE_ALWAYS_INLINE const char *findByteOrItsEscape(const char *text) {
  const char *found = findByte<Ranges...>(text), *first = found;
  while (first != text && Escape.contains(first[-1]))
    --first;
  return found - (found - first) % 2;
}

/// Copies up to the first byte in one of the ranges, or to \p end. Reads and
/// writes up to 16 bytes more.
template <ByteRange... Ranges>
LLVM_ATTRIBUTE_ALWAYS_INLINE void copyUntil(const char *&in, const char *end,
                                            char *&out) {
  for (;; in += 16, out += 16) {
    unsigned bits = matchBytes<Ranges...>(in);
    std::memcpy(out, in, 16);
    if (bits || end - in <= 16) {
      size_t size =
          std::min<size_t>(std::countr_zero(bits | 1U << 16), end - in);
      in += size;
      out += size;
      return;
    }
  }
}

/// The first byte before \p end in one of the ranges, or \p end. Needs no
/// padding.
template <ByteRange... Ranges>
const char *findByte(const char *text, const char *end) {
  for (; end - text >= 16; text += 16)
    if (unsigned bits = matchBytes<Ranges...>(text))
      return text + std::countr_zero(bits);
  while (text != end && !(Ranges.contains(*text) || ...))
    ++text;
  return text;
}
} // namespace cfgc
