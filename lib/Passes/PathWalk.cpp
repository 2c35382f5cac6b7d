//===- PathWalk.cpp - Taking one step of a path through a tree ------------===//
#include "PathWalk.h"

#include "cfgc/IR/Text.h"

#include <cmath>

using namespace cfgc;
using namespace cfgc::passes;
using Selector = Path::Selector;

/// What the key or condition of \p step looks at in \p element.
static ir::Value testedIn(ir::Value element, const BoundStep &step) {
  return element.asMessage()[*step.wanted.field()];
}

static bool areEqual(ir::Value left, ir::Value right) {
  schema::Kind kind = left.field()->kind;
  if (kind != schema::Kind::Float && kind != schema::Kind::Double)
    return left.bits() == right.bits() && left.asString() == right.asString();
  return left.asDouble() == right.asDouble() ||
         (std::isnan(left.asDouble()) && std::isnan(right.asDouble()));
}

static void reportAmbiguous(const BoundStep &step, ir::Values list,
                            ArrayRef<size_t> indices, DiagnosticEngine &diags) {
  constexpr size_t maxListed = 20;
  std::vector<std::string> words;
  for (size_t index : indices.take_front(maxListed))
    words.push_back(std::to_string(index));
  if (indices.size() > maxListed)
    words.push_back(formatText("{} more", indices.size() - maxListed));
  DiagnosticBuilder report = diags.report(
      step.selectorRange, rule::AmbiguousPath,
      "the elements {} of '{}' match; pick one by its index, or all with "
      "'[*{}={}]'",
      joinWords(words, "and"), step.field->name, step.key.text, step.operand);
  for (size_t index : indices.take_front(2))
    report.note(testedIn(list[index], step) ? testedIn(list[index], step).loc()
                                            : list[index].loc(),
                "this is '{}[{}]'", step.field->name, index);
}

bool passes::forEachPicked(const BoundStep &step, ir::Values list,
                           DiagnosticEngine &diags,
                           function_ref<void(size_t, ir::Value)> onPicked) {
  SmallVector<size_t, 2> indices;
  if (step.selector == Selector::Index) {
    // One that is still negative wraps round, and so is out of range.
    size_t index = step.index + (step.index < 0 ? list.size() : 0);
    if (index < list.size())
      indices.push_back(index);
  } else {
    size_t index = 0;
    for (ir::Value element : list) {
      if (!step.wanted || areEqual(testedIn(element, step), step.wanted)) {
        if (step.isPlural)
          onPicked(index, element);
        else
          indices.push_back(index);
      }
      ++index;
    }
  }

  if (indices.size() > 1) {
    reportAmbiguous(step, list, indices, diags);
    return false;
  }
  for (size_t index : indices)
    onPicked(index, list[index]);
  return true;
}

static DiagnosticBuilder reportNoMatch(const BoundStep &step, ir::Values list,
                                       DiagnosticEngine &diags) {
  DiagnosticBuilder report =
      step.selector == Selector::Key
          ? diags.report(step.selectorRange, rule::NoSuchValue,
                         "'{}' has no key '{}'", step.field->name,
                         step.key.text)
          : diags.report(step.selectorRange, rule::NoSuchValue,
                         "'{}' has no element whose '{}' is '{}'",
                         step.field->name, step.key.text,
                         ir::toString(step.wanted));
  if (step.wanted.field()->kind != schema::Kind::String ||
      !report.wantsSuggestion())
    return report;
  auto testedText = [&](ir::Value element) {
    return testedIn(element, step).asString();
  };
  StringRef nearest =
      nearestName(step.wanted.asString(), llvm::map_range(list, testedText));
  // The range is the whole selector, which the name alone does not replace.
  return report.suggest(nearest).suggestFix(ArrayRef<Replacement>());
}

static DiagnosticBuilder reportNoElement(const BoundStep &step, ir::Values list,
                                         DiagnosticEngine &diags) {
  StringRef name = step.field->name;
  if (list.empty())
    return diags.report(step.selectorRange, rule::NoSuchValue, "'{}' is empty",
                        name);
  if (step.selector != Selector::Index)
    return reportNoMatch(step, list, diags);
  size_t size = list.size();
  return diags.report(
      step.selectorRange, rule::NoSuchValue,
      "the index is out of range: '{}' has {}, so the last is '[{}]'", name,
      countOf(size, "element"), size - 1);
}

static DiagnosticBuilder reportNotSet(const BoundStep &step,
                                      ir::Message message,
                                      DiagnosticEngine &diags) {
  const schema::Field &field = *step.field;
  if (step.payloadType) {
    StringRef url = message["type_url"].asString();
    return diags.report(
        step.name.range, rule::NoSuchValue, "the 'Any' holds {}, not a '{}'",
        url.empty() ? "nothing"
                    : formatText("a '{}'", url.substr(url.rfind('/') + 1)),
        step.payloadType->fullName);
  }
  for (ir::Values values : message.fields())
    if (field.inOneof() && values.field()->oneof == field.oneof)
      return diags.report(step.name.range, rule::NoSuchValue,
                          "'{}' is not set; its oneof '{}' holds '{}'",
                          field.name, field.owner->oneofs[field.oneof],
                          values.field()->name);
  return diags.report(step.name.range, rule::NoSuchValue, "'{}' is not set",
                      field.name);
}

DiagnosticBuilder passes::reportNoValue(const BoundStep &step,
                                        ir::Message message,
                                        DiagnosticEngine &diags) {
  DiagnosticBuilder report =
      step.selector == Selector::None
          ? reportNotSet(step, message, diags)
          : reportNoElement(step, message.all(*step.field), diags);
  // One command line serves many inputs, so say which one lacks the value.
  if (!message.loc())
    return report;
  if (step.depth != unsigned(step.picksEntry()))
    return report.note(message.loc(), "in this message");
  StringRef file = diags.sources().decompose(message.loc()).first->name();
  return report.note(PresumedLoc{file.str()}, "in this file");
}
