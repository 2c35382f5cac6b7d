//===- Triton.h - The parts of the Triton dialect -------------------------===//
#pragma once

#include "Config.h"

#include "cfgc/Dialect/Dialect.h"
#include "cfgc/Syntax/TextProtoEditor.h"

namespace cfgc::dialect {
extern const Dialect tritonDialect;
} // namespace cfgc::dialect

namespace cfgc::dialect::triton {
class DataFlow;

namespace rule {
#define RULE CFGC_DEFINE_RULE
#include "Rules.def"
} // namespace rule

using Editor = syntax::TextProtoEditor;

/// Whether \p text has a `${NAME}` left in it. No rule can judge such a string.
bool hasPlaceholder(StringRef text);

// The rules of one file.
void checkPlaceholders(ir::Message message, DiagnosticEngine &diags);
void checkBackend(const Config &config, DiagnosticEngine &diags);
void checkParameters(const Config &config, DiagnosticEngine &diags);
void checkAccelerators(const Config &config, DiagnosticEngine &diags);
void checkTorchScript(const Config &config, DiagnosticEngine &diags);
void checkModel(const Config &config, DiagnosticEngine &diags);
void checkWarmup(const Config &config, DiagnosticEngine &diags);
void checkTensors(const Config &config, DiagnosticEngine &diags);
void checkScheduler(const Config &config, DiagnosticEngine &diags);
void checkEnsemble(const Config &config, DiagnosticEngine &diags);
void checkConnections(const Config &config, const DataFlow &flow,
                      DiagnosticEngine &diags);
void checkUniqueness(const Config &config, DiagnosticEngine &diags);

/// Reports each of \p messages whose \p nameField an earlier one has too.
void checkNamesDiffer(ir::Values messages, StringRef nameField,
                      const Rule &rule, DiagnosticEngine &diags);
/// Reports an enabled cache, which the server refuses for such a \p model.
void checkNoResponseCache(const Config &config, StringRef model,
                          DiagnosticEngine &diags);
/// Reports a tensor's or instance group's \p setting outside TensorRT.
void checkTensorRTOnly(const Config &config, ir::Value owner, ir::Value setting,
                       DiagnosticEngine &diags);

/// Suggests the edits that turn \p dims into \p wanted, which has the same
/// rank, or has one more or one fewer value in front.
void suggestDims(DiagnosticBuilder finding, ir::Values dims,
                 ArrayRef<int64_t> wanted, DiagnosticEngine &diags);
/// Advises the `reshape` that leaves only the batch dimension of \p tensor.
void suggestScalarReshape(DiagnosticBuilder finding, ir::Value tensor,
                          DiagnosticEngine &diags);

/// A message names at most this many tensors.
inline constexpr size_t maxListedNames = 8;
/// As joinQuoted with "and", but ends in "and others" past maxListedNames.
std::string listNames(ArrayRef<StringRef> names);

// These implement the members of Dialect.
ir::Message lowerOnnxModel(SourceBuffer &buffer,
                           const schema::MessageType &type,
                           const sema::Context &context);
ir::Message fillDefaults(const Unit &unit);
emit::Report summarize(ArrayRef<Unit> units, ArrayRef<StringRef> by);
std::optional<std::string> drawGraph(const Unit &unit);
} // namespace cfgc::dialect::triton
