//===- Rules.h - The named kinds of diagnostic ----------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

namespace cfgc {
enum class Severity : uint8_t { Off, Note, Warning, Error };

/// "off", "note", "warning" or "error".
StringRef toString(Severity severity);

/// One row of a `Rules.def` table, which feeds the code, `-W`, `--list-rules`,
/// SARIF and the manual.
struct Rule {
  StringRef name;
  Severity severity;
  StringRef help;
  /// Whether this error of a dialect leaves the tree without a value that the
  /// input has.
  bool losesValue = false;
  /// Whether a project defines it. Its errors fail the run, but leave the tree
  /// sound, and a comment can silence them.
  bool isCustom = false;
};

/// What `RULE` stands for in the header that declares a table's rules.
#define CFGC_DEFINE_RULE(id, name, severity, ...)                              \
  inline constexpr ::cfgc::Rule id{name, ::cfgc::Severity::severity,           \
                                   __VA_ARGS__};

/// What `RULE` stands for in an array of a table's rules.
#define CFGC_LIST_RULE(id, ...) &rule::id,

namespace rule {
#define RULE CFGC_DEFINE_RULE
#include "cfgc/Basic/Rules.def"
} // namespace rule

ArrayRef<const Rule *> coreRules();

/// Whether `-W` may make the errors of \p kind warnings, or turn them off. The
/// other errors leave no tree that could be used.
bool canBeLowered(const Rule &kind);

/// Whether \p kind concerns the command line or the system, and not the input.
/// Such an error makes the exit status 2.
inline bool isUsageOrIoError(const Rule &kind) {
  return &kind == &rule::Usage || &kind == &rule::Io;
}
} // namespace cfgc
