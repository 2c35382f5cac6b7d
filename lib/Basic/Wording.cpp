//===- Wording.cpp - Lists and counts within a message --------------------===//
#include "cfgc/Basic/Wording.h"

#include "cfgc/Basic/Format.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;

std::string cfgc::countOf(size_t count, StringRef noun) {
  return formatText("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string cfgc::joinWords(ArrayRef<std::string> words,
                            StringRef conjunction) {
  if (words.size() < 2)
    return llvm::join(words, "");
  return llvm::join(words.drop_back(), ", ") + " " + conjunction.str() + " " +
         words.back();
}
