//===- Fields.cpp - Reading fields that a fork may have changed -----------===//
#include "cfgc/Dialect/Support/Fields.h"
#include "cfgc/Basic/Format.h"

namespace cfgc::dialect {
bool hasNoneOf(ir::Value message, ArrayRef<StringRef> fields) {
  return llvm::all_of(
      fields, [&](StringRef name) { return isEmpty(message.all(name)); });
}

std::string format_as(Description description) {
  auto [kind, name] = description;
  return name.empty() ? formatText("this {}", kind)
                      : formatText("{} '{}'", kind, name);
}

std::string formatList(ArrayRef<int64_t> numbers) {
  // A diagnostic has no room for more.
  constexpr size_t maxShown = 32;
  std::string text = "[";
  for (auto [index, number] : llvm::enumerate(numbers.take_front(maxShown)))
    text += formatText("{}{}", index ? ", " : "", number);
  return text + (numbers.size() > maxShown ? ", ...]" : "]");
}

Numbers toNumbers(ir::Values values) {
  Numbers numbers;
  for (ir::Value value : integers(values))
    numbers.push_back(value.asInt());
  return numbers;
}
} // namespace cfgc::dialect
