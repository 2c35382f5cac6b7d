//===- Profile.h - The parts of the Arm NN profile dialect ----------------===//
#pragma once

#include "cfgc/Dialect/Dialect.h"

namespace cfgc::rule {
#define RULE CFGC_DEFINE_RULE
#include "Rules.def"
} // namespace cfgc::rule

namespace cfgc::dialect {
extern const Dialect profileDialect;
} // namespace cfgc::dialect

namespace cfgc::dialect::profile {
// The labels that Arm NN gives a meaning.
inline constexpr StringRef inferenceLabel = "inference_measurements";
inline constexpr StringRef executeLabel = "Execute";
inline constexpr StringRef wallClockLabel = "Wall clock time";

/// Stands between a label and its id in a key.
inline constexpr StringRef idMark = "_#";

/// The bytes that any double needs without an exponent and with six decimals.
inline constexpr size_t fixedNotationRoom = 320;

inline bool isGpuKernelTimer(StringRef label) {
  return label.starts_with("OpenClKernelTimer");
}
inline bool isKernelTimer(StringRef label) {
  return isGpuKernelTimer(label) || label.starts_with("NeonKernelTimer");
}

/// Whether a profile starts anywhere in \p log.
bool resembles(StringRef log);

/// Produces the AST of an array of the profiles in \p log, after repairing
/// them.
void parseLog(SourceBuffer &log, syntax::NodeSink &sink,
              syntax::ParseContext context);

ir::Message readLog(SourceBuffer &log, const schema::MessageType &type,
                    const sema::Context &context);

void check(const Unit &unit);

emit::Report summarize(ArrayRef<Unit> units, ArrayRef<StringRef> by);

/// Prints \p profile as Arm NN's JsonPrinter does.
void printLayout(ir::Message profile, raw_ostream &os);
} // namespace cfgc::dialect::profile
