//===- Placeholders.cpp - Filling in a template ---------------------------===//
#include "cfgc/Basic/Limits.h"
#include "cfgc/Passes/Passes.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::passes;

/// Calls back with each `${NAME}` that has a definition, and with its value.
static void forEachDefined(StringRef text, ArrayRef<Definition> definitions,
                           function_ref<void(StringRef, StringRef)> onDefined) {
  llvm::SmallDenseMap<StringRef, StringRef, 16> values;
  for (auto [name, value] : definitions)
    values[name] = value;

  for (size_t at = 0; (at = text.find('$', at)) != StringRef::npos; ++at) {
    StringRef rest = text.drop_front(at);
    if (!rest.consume_front("${"))
      continue;
    StringRef name =
        rest.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
    if (!rest.drop_front(name.size()).starts_with('}'))
      continue;
    if (auto found = values.find(name); found != values.end())
      onDefined(text.substr(at, name.size() + strlen("${}")), found->second);
  }
}

SourceBuffer *passes::expandPlaceholders(SourceBuffer &buffer,
                                         ArrayRef<Definition> definitions,
                                         DiagnosticEngine &diags) {
  if (definitions.empty())
    return &buffer;

  // Measuring first refuses a huge result before any of it is made.
  StringRef text = buffer.text();
  size_t count = 0, size = text.size();
  forEachDefined(text, definitions,
                 [&](StringRef placeholder, StringRef value) {
                   ++count;
                   size += value.size() - placeholder.size();
                 });
  if (count == 0)
    return &buffer;
  if (size > limits::inputBytes) {
    diags.report(
        Place{buffer.name().str()}, rule::Limit,
        "with its placeholders filled, the input is larger than {} GiB",
        limits::inputBytes >> 30);
    return nullptr;
  }

  std::vector<Edit> edits;
  edits.reserve(count);
  forEachDefined(text, definitions,
                 [&](StringRef placeholder, StringRef value) {
                   edits.push_back({size_t(placeholder.begin() - text.begin()),
                                    placeholder.size(), value.str()});
                 });
  return diags.sources().addEdited(buffer, edits, diags);
}
