//===- Triton.h - The parts of the Triton dialect -------------------------===//
#pragma once

#include "Config.h"

#include "cfgc/Dialect/Dialect.h"

namespace cfgc::dialect {
extern const Dialect tritonDialect;
} // namespace cfgc::dialect

namespace cfgc::dialect::triton {
namespace rule {
#define RULE CFGC_DEFINE_RULE
#include "Rules.def"
} // namespace rule

// The rules of one file.
void checkModel(const Config &config, DiagnosticEngine &diags);
void checkTensors(const Config &config, DiagnosticEngine &diags);
void checkScheduler(const Config &config, DiagnosticEngine &diags);
void checkEnsemble(const Config &config, DiagnosticEngine &diags);
void checkUniqueness(const Config &config, DiagnosticEngine &diags);

/// Reports each of \p messages whose \p nameField an earlier one has too.
void checkNamesDiffer(ir::Values messages, StringRef nameField,
                      const Rule &rule, DiagnosticEngine &diags);
/// Reports a tensor's or instance group's \p setting outside TensorRT.
void checkTensorRTOnly(const Config &config, ir::Value owner, ir::Value setting,
                       DiagnosticEngine &diags);

// As the members of Dialect.
ir::Message fillDefaults(const Unit &unit);
emit::Report summarize(ArrayRef<Unit> units, StringRef by);
std::optional<std::string> drawGraph(const Unit &unit);
} // namespace cfgc::dialect::triton
