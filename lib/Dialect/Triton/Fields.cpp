//===- Fields.cpp - Reading fields that a fork may have changed -----------===//
#include "Fields.h"

#include "cfgc/Emit/Json.h"

namespace cfgc::dialect::triton {
bool hasNoneOf(ir::Value message, ArrayRef<StringRef> fields) {
  return llvm::all_of(
      fields, [&](StringRef name) { return isEmpty(message.all(name)); });
}

ir::Value lookUp(ir::Values map, StringRef key) {
  if (entries(map).empty())
    return {};
  ir::Value entry = map.findEntry(key);
  return entry ? entry.mapped() : ir::Value();
}

std::string spell(ir::Value scalar) { return emit::toBareText(scalar); }

std::string spell(ArrayRef<int64_t> numbers) {
  // A diagnostic has no room for more.
  constexpr size_t mostShown = 32;
  std::string text = "[";
  for (auto [index, number] : llvm::enumerate(numbers.take_front(mostShown)))
    text += formatText("{}{}", index ? ", " : "", number);
  return text + (numbers.size() > mostShown ? ", ...]" : "]");
}

Numbers toNumbers(ir::Values values) {
  Numbers numbers;
  for (ir::Value value : integers(values))
    numbers.push_back(value.asInt());
  return numbers;
}

std::optional<SourceLoc> RepeatFinder::findEarlier(ir::Value value,
                                                   SourceLoc loc) {
  auto [first, isNew] =
      firstUses.try_emplace({value.asString(), value.asInt()}, loc);
  return isNew ? std::nullopt : std::optional(first->second);
}
} // namespace cfgc::dialect::triton

fmt::appender fmt::formatter<cfgc::dialect::triton::Description>::format(
    cfgc::dialect::triton::Description description,
    format_context &context) const {
  auto [kind, name] = description;
  return name.empty() ? fmt::format_to(context.out(), "this {}", kind)
                      : fmt::format_to(context.out(), "{} '{}'", kind, name);
}
