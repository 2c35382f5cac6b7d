//===- Heap.h - The memory and the budget of an evaluation ----------------===//
#pragma once

#include "cfgc/Basic/Budget.h"
#include "cfgc/Basic/Format.h"
#include "cfgc/CEL/Value.h"

namespace cfgc::cel {
/// Thrown when an evaluation goes past a limit, and caught by the evaluator.
/// Unlike an error value, it must end the evaluation wherever it happens.
struct PastLimit {
  enum : uint8_t { Steps, Depth } which;
};

/// Makes the values that an evaluation computes, and counts its steps. Memory
/// counts as steps too, so that one limit bounds both.
class Heap {
public:
  void charge(size_t steps) {
    budget.spend(steps);
    if (budget.isSpent()) [[unlikely]]
      throw PastLimit{PastLimit::Steps};
  }
  /// Charges for a pass over \p text.
  void chargeScan(StringRef text) { charge(text.size() / bytesPerStep); }
  void chargeMemory(size_t bytes) { charge(bytes / bytesPerStep); }

  template <typename T> T *allocate(size_t count) {
    chargeMemory(count * sizeof(T));
    return arena->allocate<T>(count);
  }
  template <typename T> T *create(const T &value) {
    return new (allocate<T>(1)) T(value);
  }
  template <typename T> ArrayRef<T> copy(ArrayRef<T> items) {
    T *first = allocate<T>(items.size());
    llvm::uninitialized_copy(items, first);
    return {first, items.size()};
  }
  StringRef save(StringRef text) {
    chargeMemory(text.size());
    return arena->save(text);
  }

  /// An error, to which the evaluator adds the range.
  template <typename... Args>
  [[gnu::cold]] LLVM_ATTRIBUTE_NOINLINE Value
  fail(fmt::format_string<const Args &...> pattern, const Args &...args) {
    return Value::ofError(create(Error{save(formatText(pattern, args...))}));
  }

  Arena *arena = nullptr;
  Budget budget{0};

private:
  static constexpr size_t bytesPerStep = 4;
};
} // namespace cfgc::cel
