//===- Rules.cpp - The named kinds of diagnostic --------------------------===//
#include "cfgc/Basic/Rules.h"

using namespace cfgc;

StringRef cfgc::toString(Severity severity) {
  static constexpr StringRef names[] = {"off", "note", "warning", "error"};
  return names[size_t(severity)];
}

ArrayRef<const Rule *> cfgc::coreRules() {
  static constexpr const Rule *rules[] = {
#define RULE CFGC_LIST_RULE
#include "cfgc/Basic/Rules.def"
  };
  return rules;
}

bool cfgc::canBeLowered(const Rule &kind) {
  // Python's parser never reports a missing required field.
  return kind.severity != Severity::Error || &kind == &rule::MissingRequired ||
         !(kind.losesValue || llvm::is_contained(coreRules(), &kind));
}
