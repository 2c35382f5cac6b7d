//===- Text.cpp - The whole text of a file --------------------------------===//
#include "cfgc/Edit/Text.h"

#include <algorithm>

using namespace cfgc;
using namespace cfgc::edit;

Text::Text(StringRef text, std::vector<Edit> edits) {
  std::ranges::stable_sort(edits, {}, [](const Edit &edit) {
    return std::pair(edit.offset, edit.size != 0);
  });
  size_t capacity = text.size();
  for (const Edit &edit : edits)
    capacity += edit.replacement.size();
  storage = std::make_shared<const Block>(capacity);

  char *end = storage->data();
  size_t copied = 0;
  for (const Edit &edit : edits) {
    end = llvm::copy(text.slice(copied, edit.offset), end);
    end = llvm::copy(edit.replacement, end);
    copied = std::max(copied, edit.offset + edit.size);
  }
  end = llvm::copy(text.substr(copied), end);
  bytes = StringRef(storage->data(), end - storage->data());
}
