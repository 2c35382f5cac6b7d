//===- Suggestions.cpp - Advice and fixes that several rules give ---------===//
#include "Triton.h"

#include <deque>

namespace cfgc::dialect::triton {
void suggestDims(DiagnosticBuilder finding, ir::Values dims,
                 ArrayRef<int64_t> wanted, DiagnosticEngine &diags) {
  if (!finding || dims.empty() || wanted.empty())
    return;
  Editor first(diags, dims.loc());
  if (dims.size() > wanted.size()) {
    finding.suggestFix(first.remove());
    return;
  }
  if (dims.size() < wanted.size()) {
    // Only one of these applies, as the values are fields or a list.
    Replacement asField = first.insertBefore(formatText("dims: {}", wanted[0]));
    std::string asList = formatText("{}, {}", wanted[0], dims.front().asInt());
    finding.suggestFix(asField.range.begin ? asField : first.setValue(asList));
    return;
  }

  std::deque<std::string> texts;
  SmallVector<Replacement> edits;
  for (auto [dim, size] : llvm::zip_equal(dims, wanted))
    if (dim.asInt() != size)
      edits.push_back(Editor(diags, dim.loc())
                          .setValue(texts.emplace_back(std::to_string(size))));
  finding.suggestFix(edits);
}

void suggestScalarReshape(DiagnosticBuilder finding, ir::Value tensor,
                          DiagnosticEngine &diags) {
  constexpr StringRef reshape = "reshape { shape: [ ] }";
  finding.advise(formatText("one value for each sample needs '{}'", reshape))
      .suggestFix(Editor(diags, tensor["name"].loc()).insertAfter(reshape));
}

std::string listNames(ArrayRef<StringRef> names) {
  std::vector<std::string> words;
  for (StringRef name : names.take_front(maxListedNames))
    words.push_back(formatText("'{}'", name));
  if (names.size() > maxListedNames)
    words.emplace_back("others");
  return joinWords(words, "and");
}
} // namespace cfgc::dialect::triton
