//===- Lazy.h - A member that is computed on first use --------------------===//
#pragma once

#include "llvm/Support/Compiler.h"

#include <atomic>
#include <mutex>

namespace cfgc {
/// It is thread-safe. Once the value exists, it costs one load and no call.
template <typename T> class Lazy {
public:
  /// The first call keeps what \p make returns, which must use no Lazy itself.
  template <typename Make>
  LLVM_ATTRIBUTE_ALWAYS_INLINE const T &get(Make make) const {
    if (!isMade.load(std::memory_order_acquire)) [[unlikely]]
      makeOnce(make);
    return value;
  }

private:
  template <typename Make>
  LLVM_ATTRIBUTE_NOINLINE void makeOnce(Make make) const {
    std::lock_guard lock(mutex);
    if (!isMade)
      value = make();
    isMade = true;
  }

  static inline std::mutex mutex;
  mutable T value;
  mutable std::atomic<bool> isMade = false;
};
} // namespace cfgc
