//===- OutputBuffer.h - Writing many small pieces quickly -----------------===//
#pragma once

#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/LLVM.h"

#include "llvm/Support/raw_ostream.h"

namespace cfgc {
/// A buffer in front of a stream. Unlike the stream's own, it lets an emitter
/// write in place and copy whole words.
class OutputBuffer {
public:
  /// What reserve() grants, so that its test does not depend on the size.
  static constexpr size_t largestPiece = 4096;

  explicit OutputBuffer(raw_ostream &os) : os(os) {}
  OutputBuffer(const OutputBuffer &) = delete;
  ~OutputBuffer() { flush(); }

  /// Makes room for \p size bytes. commit() says how many of them were used.
  char *reserve([[maybe_unused]] size_t size) {
    assert(size <= largestPiece);
    if (next > std::end(bytes) - largestPiece) [[unlikely]]
      flush();
    return next;
  }
  /// Where commit() stopped, for a writer that has room left from reserve().
  char *rest() const { return next; }
  void commit(char *used) { next = used; }

  OutputBuffer &operator<<(char byte) {
    char *out = reserve(1);
    *out = byte;
    commit(out + 1);
    return *this;
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE OutputBuffer &operator<<(StringRef text) {
    if (text.size() > largestPiece) {
      writeLarge(text);
    } else if (!text.empty()) {
      char *out = reserve(text.size());
      std::memcpy(out, text.data(), text.size());
      commit(out + text.size());
    }
    return *this;
  }

  /// As `<<`, for a text that is followed by readPadding bytes. Copies of a
  /// fixed size, here and in indent(), save 7% on text output.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void writePadded(StringRef text) {
    if (text.size() > readPadding) [[unlikely]] {
      *this << text;
      return;
    }
    char *out = reserve(readPadding);
    std::memcpy(out, text.data(), readPadding);
    commit(out + text.size());
  }

  /// Writes up to largestPiece spaces.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void indent(size_t width) {
    constexpr size_t usualWidth = 32;
    char *out = reserve(width);
    std::memset(out, ' ', usualWidth);
    if (width > usualWidth) [[unlikely]]
      std::memset(out, ' ', width);
    commit(out + width);
  }

private:
  LLVM_ATTRIBUTE_NOINLINE void flush() {
    os.write(bytes, next - bytes);
    next = bytes;
  }

  LLVM_ATTRIBUTE_NOINLINE void writeLarge(StringRef text) {
    flush();
    os << text;
  }

  raw_ostream &os;
  char *next = bytes;
  char bytes[64 << 10];
};
} // namespace cfgc
