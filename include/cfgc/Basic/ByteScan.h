//===- ByteScan.h - Finding a byte, sixteen at a time ---------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include "llvm/Support/Compiler.h"

#include <xsimd/xsimd.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace cfgc {
/// The bytes from `first` to `last`, wrapping from 255 to 0 if need be.
struct ByteRange {
  uint8_t first;
  uint8_t last;

  constexpr bool contains(char byte) const {
    return uint8_t(byte - first) <= uint8_t(last - first);
  }
};

namespace detail {
/// Every target has this width, so these scans are inlined without a dispatch.
using Sixteen = xsimd::make_sized_batch_t<int8_t, 16>;

/// This is not `const`, or GCC would build it with three instructions at each
/// use.
template <uint8_t Byte>
alignas(16) inline constinit uint64_t repeatedWords[2] = {
    Byte * 0x0101010101010101U, Byte * 0x0101010101010101U};

template <uint8_t Byte> LLVM_ATTRIBUTE_ALWAYS_INLINE Sixteen repeated() {
  return Sixteen::load_aligned(reinterpret_cast<int8_t *>(repeatedWords<Byte>));
}

template <ByteRange Range>
LLVM_ATTRIBUTE_ALWAYS_INLINE auto match(Sixteen bytes) {
  if constexpr (Range.first == Range.last)
    return bytes == repeated<Range.first>();
  // Move the range to the top of the signed bytes: one comparison is left.
  else
    return bytes + repeated<uint8_t(127 - Range.last)>() >
           repeated<uint8_t(126 - (Range.last - Range.first))>();
}
} // namespace detail

/// A bit for each of the 16 bytes at \p text that lies in one of the ranges.
template <ByteRange... Ranges>
LLVM_ATTRIBUTE_ALWAYS_INLINE unsigned matchBytes(const char *text) {
  auto bytes =
      detail::Sixteen::load_unaligned(reinterpret_cast<const int8_t *>(text));
  return (detail::match<Ranges>(bytes) | ...).mask();
}

/// The first byte in one of the ranges. There must be one, with readPadding
/// bytes behind it.
template <ByteRange... Ranges>
LLVM_ATTRIBUTE_ALWAYS_INLINE const char *findByte(const char *text) {
  for (;; text += 16)
    if (unsigned bits = matchBytes<Ranges...>(text))
      return text + std::countr_zero(bits);
}

/// Whether \p text, which is followed by readPadding bytes, has a byte in one
/// of the ranges.
template <ByteRange... Ranges> bool containsPadded(StringRef text) {
  for (size_t at = 0; at < text.size(); at += 16)
    if (unsigned bits = matchBytes<Ranges...>(text.data() + at))
      return at + std::countr_zero(bits) < text.size();
  return false;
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
