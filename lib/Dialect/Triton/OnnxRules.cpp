//===- OnnxRules.cpp - A config's names and types against its model -------===//
#include "Onnx.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace cfgc::dialect::triton {
namespace {
using ValuesByName = llvm::MapVector<StringRef, const onnx::Value *>;

/// Follows the backend's `ValidateInputs` and `ValidateOutputs`.
class SignatureChecker {
public:
  SignatureChecker(const Completion &completion, const OnnxModel &model,
                   DiagnosticEngine &diags);
  void run();

private:
  const onnx::Value *resolve(ir::Value name, StringRef kind,
                             const ValuesByName &values, const Rule &rule);
  void checkType(ir::Value owner, ir::Value at, StringRef type,
                 const onnx::Value &value);
  void checkInput(ir::Value input);
  void checkControl(const Control &control);
  void checkOutputs();
  bool checkInputCount();
  std::string explainInputCount() const;
  void checkBound();

  const Completion &completion;
  const Config &config;
  const OnnxModel &model;
  DiagnosticEngine &diags;
  OnnxShapeChecker shapes;
  ValuesByName requiredInputs, allInputs, outputs;
  /// The names of the inputs that each request gets, whoever makes them.
  SmallVector<StringRef> supplied;
  llvm::DenseSet<StringRef> mentioned; ///< Anywhere in the config.
  bool hasUnknownInput = false;
};
} // namespace

static void addByName(ArrayRef<onnx::Value> values, ValuesByName &byName) {
  for (const onnx::Value &value : values)
    byName[value.name] = &value;
}

SignatureChecker::SignatureChecker(const Completion &completion,
                                   const OnnxModel &model,
                                   DiagnosticEngine &diags)
    : completion(completion), config(completion.config), model(model),
      diags(diags), shapes(completion, model, diags) {
  addByName(model.signature.requiredInputs, requiredInputs);
  allInputs = requiredInputs;
  addByName(model.signature.overridableInputs, allInputs);
  addByName(model.signature.outputs, outputs);

  for (ir::Value input : config.inputs)
    if (!input["optional"].asBool())
      supplied.push_back(input["name"].asString());
  for (ir::Value input : config.all("batch_input"))
    supplied.push_back(input["target_name"].asString());
  for (const Control &control : config.controls())
    supplied.push_back(control.input["name"].asString());
  for (ir::Value state : config.states())
    supplied.push_back(state["input_name"].asString());

  mentioned.insert_range(supplied);
  for (ir::Values tensors : {config.inputs, config.outputs})
    for (ir::Value tensor : tensors)
      mentioned.insert(tensor["name"].asString());
}

/// The one of \p values that \p name names. Reports it if there is none.
const onnx::Value *SignatureChecker::resolve(ir::Value name, StringRef kind,
                                             const ValuesByName &values,
                                             const Rule &rule) {
  StringRef written = name.asString();
  if (const onnx::Value *value = values.lookup(written);
      value || !name || hasPlaceholder(written))
    return value;
  DiagnosticBuilder finding = diags.report(
      name.loc(), rule, "{} has no {} '{}'{}", model.name, kind, written,
      &rule == &rule::OnnxUnbound ? ", so every request will fail" : "");
  if (!finding.wantsSuggestion())
    return nullptr;

  SmallVector<StringRef> all(llvm::make_first_range(values)), unused;
  llvm::copy_if(all, std::back_inserter(unused),
                [&](StringRef other) { return !mentioned.contains(other); });
  StringRef meant =
      unused.size() == 1 ? unused[0] : nearestName(written, unused);
  if (!meant.empty())
    finding.suggestInPlaceOf(written, meant);
  else if (!all.empty())
    finding.advise("it has " + listNames(all));
  return nullptr;
}

/// \p at is the field of \p owner that gives it \p type.
void SignatureChecker::checkType(ir::Value owner, ir::Value at, StringRef type,
                                 const onnx::Value &value) {
  StringRef wanted = dataTypeOf(value);
  if (type.empty() || !value.elementType || type == wanted)
    return;
  DiagnosticBuilder error = diags.report(
      locOr(at, owner), rule::OnnxType, "{} is {}, but {} has {}",
      describe(owner), type, model.name,
      wanted.empty() ? formatText("{}, which Triton lacks",
                                  onnx::elementTypeName(value.elementType))
                     : wanted.str());
  if (isEnum(at.field()) && !wanted.empty())
    error.suggestFix(Editor(diags, at.loc()).setValue(wanted));
}

void SignatureChecker::checkInput(ir::Value input) {
  const onnx::Value *value =
      resolve(input["name"], "input", allInputs, rule::OnnxUnknownTensor);
  hasUnknownInput |= !value;
  if (!value)
    return;
  checkType(input, input["data_type"], input["data_type"].enumName(), *value);
  if (ir::Value optional = input["optional"];
      optional.asBool() && completion.isBatchingAssumed)
    diags
        .report(optional.loc(), rule::OptionalInput, Severity::Warning,
                "{} is optional, which backend 'onnxruntime' refuses for a "
                "model that batches",
                describe(input))
        .advise(assumedBatchingAdvice);
  else
    shapes.checkTensor(input, *value, /*isOutput=*/false);
}

void SignatureChecker::checkControl(const Control &control) {
  const onnx::Value *value = resolve(control.input["name"], "input",
                                     requiredInputs, rule::OnnxUnknownTensor);
  hasUnknownInput |= !value;
  if (!value)
    return;
  static constexpr std::pair<StringRef, StringRef> flagTypes[] = {
      {"int32_false_true", "TYPE_INT32"},
      {"fp32_false_true", "TYPE_FP32"},
      {"bool_false_true", "TYPE_BOOL"}};
  if (ir::Value type = control.message["data_type"]; control.isCorrelationId())
    checkType(control.input, type, type.enumName(), *value);
  for (auto [list, type] : flagTypes)
    if (ir::Value first = control.message[list])
      checkType(control.input, first, type, *value);
  shapes.checkControl(control.input, *value);
}

/// A config may leave outputs out.
void SignatureChecker::checkOutputs() {
  // The server cuts these up by its own rules, so any shape will do.
  llvm::DenseSet<StringRef> scattered;
  for (ir::Value output : config.all("batch_output"))
    for (ir::Value target : output.all("target_name"))
      scattered.insert(target.asString());

  for (ir::Value output : config.outputs) {
    const onnx::Value *value =
        resolve(output["name"], "output", outputs, rule::OnnxUnknownTensor);
    if (!value)
      continue;
    ir::Value type = output["data_type"];
    checkType(output, type, type.enumName(), *value);
    if (value->shape && output["dims"] && !scattered.contains(value->name))
      shapes.checkTensor(output, *value, /*isOutput=*/true);
  }
}

std::string SignatureChecker::explainInputCount() const {
  SmallVector<StringRef> missing, optional, overridable, foreign, repeated;
  llvm::DenseSet<StringRef> seen;
  for (StringRef name : supplied)
    if (!seen.insert(name).second)
      repeated.push_back(name);
    else if (!requiredInputs.contains(name))
      (allInputs.contains(name) ? overridable : foreign).push_back(name);
  llvm::DenseSet<StringRef> listed;
  for (ir::Value input : config.inputs)
    listed.insert(input["name"].asString());
  for (StringRef name : llvm::make_first_range(requiredInputs))
    if (!seen.contains(name))
      (listed.contains(name) ? optional : missing).push_back(name);

  std::vector<std::string> causes;
  auto add = [&](ArrayRef<StringRef> names, StringRef before, StringRef after) {
    if (!names.empty())
      causes.push_back(formatText("{}{}{}", before, listNames(names), after));
  };
  add(missing, "the config lacks ", "");
  add(optional, "", " must not be 'optional'");
  add(overridable, "the model has a default for ",
      ", which must be 'optional' or left out");
  add(foreign, "the model has no ", "");
  add(repeated, "the config supplies ",
      completion.wasNeeded
          ? " twice, as the backend adds every input to one that lists none"
          : " twice");
  return llvm::join(causes, "; ");
}

/// The backend compares only the numbers.
bool SignatureChecker::checkInputCount() {
  if (supplied.size() == requiredInputs.size())
    return true;
  diags
      .report(config.inputs.loc() ? DiagLocation(config.inputs.loc())
                                  : model.location,
              rule::OnnxInputCount, "{} needs {}, but the config supplies {}",
              model.name, countOf(requiredInputs.size(), "input"),
              supplied.size())
      .advise(explainInputCount());
  return false;
}

/// The backend looks these up only when a request comes.
void SignatureChecker::checkBound() {
  for (ir::Value input : config.all("batch_input"))
    for (ir::Value target : input.all("target_name"))
      resolve(target, "input", allInputs, rule::OnnxUnbound);
  for (ir::Value state : config.states()) {
    resolve(state["input_name"], "input", allInputs, rule::OnnxUnbound);
    resolve(state["output_name"], "output", outputs, rule::OnnxUnbound);
  }
}

void SignatureChecker::run() {
  for (ir::Value input : config.inputs)
    checkInput(input);
  for (const Control &control : config.controls())
    checkControl(control);
  checkOutputs();
  if (!hasUnknownInput && checkInputCount())
    checkBound();
}

void checkAgainstModel(const Completion &completion, const OnnxModel &model,
                       DiagnosticEngine &diags) {
  SignatureChecker(completion, model, diags).run();
}
} // namespace cfgc::dialect::triton
