//===- Caffe.h - The parts of the Caffe dialect ---------------------------===//
#pragma once

#include "Net.h"

#include "cfgc/Dialect/Dialect.h"
#include "cfgc/Syntax/TextProtoEditor.h"

namespace cfgc::rule {
#define RULE CFGC_DEFINE_RULE
#include "Rules.def"
} // namespace cfgc::rule

namespace cfgc::dialect::caffe {
using Editor = syntax::TextProtoEditor;

inline constexpr llvm::StringLiteral solverMessage = "caffe.SolverParameter";

/// Whether a check reports what it finds, or runs only for its result.
enum class Reporting : bool { Off, On };

inline bool isSolver(const Unit &unit) {
  return unit.root.type().fullName == solverMessage;
}

/// Checks the root of \p unit, or a net inside it. \p phase is the only one
/// that a solver builds the net for.
void checkNet(ir::Message message, const Unit &unit,
              std::optional<Phase> phase = std::nullopt);
void checkSolver(const Unit &unit);

/// The parts of checkNet.
void checkLayerNames(const Net &net, DiagnosticEngine &diags);
/// Runs the layer, graph and shape rules in one pass over the layers.
void checkLayers(const Net &net, const Unit &unit);
/// Returns whether BVLC Caffe would find no fault with the layer alone,
/// whichever of the rules are reported.
bool checkLayer(const Net &net, const Node &node, const Layer &layer,
                const Settings &settings, const Unit &unit,
                Reporting reporting);

/// BVLC's type for the elements of `layers` or of `layer`.
const schema::MessageType &stockLayerType(bool isLegacy);

/// Reports why there is no net for \p command, and then returns null.
std::unique_ptr<Net> buildNet(const Unit &unit, StringRef command);
emit::Report summarize(ArrayRef<Unit> units, ArrayRef<StringRef> by);
std::optional<std::string> drawGraph(const Unit &unit);

/// Reports diagnostics on one layer or solver, and lets each rule fire only
/// once, so that a rule can list its conditions from the most basic on.
class Findings {
public:
  /// For a solver.
  explicit Findings(DiagnosticEngine &diags) : diags(diags) {}
  /// For a layer, whose name then starts each message.
  Findings(DiagnosticEngine &diags, const Layer &layer)
      : diags(diags), layer(&layer) {}

  template <typename... Args>
  DiagnosticBuilder report(SourceLoc loc, const Rule &rule,
                           fmt::format_string<const Args &...> pattern,
                           const Args &...args) {
    hasError |= rule.severity == Severity::Error;
    if (reporting == Reporting::Off || llvm::is_contained(fired, &rule))
      return {};
    fired.push_back(&rule);
    return diags.report(loc, rule, "{}{}",
                        layer ? layer->describe() + " " : std::string(),
                        formatText(pattern, args...));
  }

  Editor edit(ir::Value value) const { return {diags, value.loc()}; }

  Reporting reporting = Reporting::On;
  bool hasError = false; ///< Whether it was reported or not.

private:
  DiagnosticEngine &diags;
  const Layer *layer = nullptr;
  SmallVector<const Rule *, 4> fired;
};

/// As countOf, but "no tops" for 0.
inline std::string countOrNo(size_t count, StringRef noun) {
  return count ? countOf(count, noun) : formatText("no {}s", noun);
}
} // namespace cfgc::dialect::caffe
