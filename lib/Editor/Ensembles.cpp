//===- Ensembles.cpp - The names that a Triton ensemble takes from others -===//
//
// A step names a model, and maps that model's tensors to those of the ensemble:
//
//   step { model_name: "decode" input_map { key: "bytes" value: "image" } }
//
//===----------------------------------------------------------------------===//
#include "Ensembles.h"
#include "cfgc/IR/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace cfgc;
using namespace cfgc::editor;

namespace {
/// The place of a string in a step.
struct StepPart {
  enum Kind : uint8_t { ModelName, MemberTensor, EnsembleTensor };

  /// The field of a config that lists such tensors.
  StringRef tensors() const { return isInput ? "input" : "output"; }

  Kind kind;
  StringRef modelName;
  bool isInput = false;
};
} // namespace

static bool isIn(const Cursor::Scope &scope, StringRef field) {
  return scope.field && scope.field->name == field &&
         scope.field->owner->fullName == "inference.ModelEnsembling.Step";
}

static std::optional<StepPart> findStepPart(const Cursor &cursor) {
  if (cursor.role != Cursor::Role::Value || !cursor.scope().field)
    return std::nullopt;
  if (isIn(cursor.scope(), "model_name"))
    return StepPart{StepPart::ModelName, unquote(cursor.word)};
  if (cursor.scopes.size() == 1)
    return std::nullopt;

  const Cursor::Scope &step = cursor.scopes.end()[-2];
  StepPart part{cursor.scope().field->name == "key" ? StepPart::MemberTensor
                                                    : StepPart::EnsembleTensor};
  part.isInput = isIn(step, "input_map");
  if (!part.isInput && !isIn(step, "output_map"))
    return std::nullopt;
  for (const Cursor::Entry &entry : step.entries)
    if (entry.field && entry.field->name == "model_name")
      part.modelName = unquote(entry.value);
  return part;
}

/// All that could be bound, even after an error.
static ir::Message partialTreeOf(const frontend::Document &document) {
  return document.inputs.empty() ? ir::Message() : document.inputs[0].message;
}

/// Null if the step's model has no config.
static std::unique_ptr<frontend::Document> readMember(const Analysis &analysis,
                                                      const StepPart &part) {
  auto model = std::ranges::find(analysis.models, part.modelName.str(),
                                 &Analysis::Model::name);
  if (model == analysis.models.end() || model->configPath.empty())
    return nullptr;
  return analysis.document->workspace.compile(
      model->configPath, analysis.settings, frontend::Phase::Parse);
}

static std::string describeTensor(ir::Value tensor) {
  std::vector<std::string> dims;
  for (ir::Value dim : tensor.all("dims"))
    dims.push_back(ir::toString(dim));
  return formatText("{} [{}]", tensor["data_type"].enumName(),
                    llvm::join(dims, ", "));
}

std::vector<Completion> editor::completeInEnsemble(const Analysis &analysis,
                                                   const Cursor &cursor) {
  std::optional<StepPart> part = findStepPart(cursor);
  if (!part)
    return {};
  std::vector<Completion> items;
  llvm::StringSet<> seen;
  auto add = [&](Completion::Kind kind, StringRef name, std::string detail) {
    if (!name.empty() && seen.insert(name).second)
      items.push_back({kind, name.str(), name.str(), "", std::move(detail)});
  };
  auto addTensors = [&](ir::Message config) {
    for (ir::Value tensor : config.all(part->tensors()))
      add(Completion::Tensor, tensor["name"].asString(),
          describeTensor(tensor));
  };

  if (part->kind == StepPart::ModelName) {
    for (const Analysis::Model &model : analysis.models)
      if (model.configPath != analysis.document->path)
        add(Completion::Model, model.name, "");
  } else if (part->kind == StepPart::MemberTensor) {
    if (auto member = readMember(analysis, *part))
      addTensors(partialTreeOf(*member));
  } else {
    // A step reads what another writes, and writes what another reads.
    ir::Message ensemble = partialTreeOf(*analysis.document);
    addTensors(ensemble);
    for (ir::Value step : ensemble["ensemble_scheduling"].all("step"))
      for (ir::Value entry :
           step.all(part->isInput ? "output_map" : "input_map"))
        add(Completion::Tensor, entry["value"].asString(),
            formatText("{} {}", part->isInput ? "from" : "for",
                       step["model_name"].asString()));
  }
  return items;
}

std::optional<Location> editor::findInEnsemble(const Analysis &analysis,
                                               const Cursor &cursor) {
  std::optional<StepPart> part = findStepPart(cursor);
  if (!part || part->kind == StepPart::EnsembleTensor)
    return std::nullopt;
  std::unique_ptr<frontend::Document> member = readMember(analysis, *part);
  if (!member)
    return std::nullopt;
  if (part->kind == StepPart::ModelName)
    return Location{member->path};
  for (ir::Value tensor : partialTreeOf(*member).all(part->tensors()))
    if (ir::Value name = tensor["name"];
        name && name.asString() == unquote(cursor.word)) {
      PresumedLoc place = member->sources.describe(name.loc());
      return Location{member->path, {place.offset, place.offset + place.size}};
    }
  return std::nullopt;
}
