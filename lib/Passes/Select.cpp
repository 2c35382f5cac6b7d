//===- Select.cpp - The value at a path -----------------------------------===//
#include "PathWalk.h"

#include "cfgc/Passes/Passes.h"

using namespace cfgc;
using namespace cfgc::passes;

namespace {
/// What an absent field with presence leads to.
enum class Absent : uint8_t {
  IsNoValue,     ///< `--select`
  ReadsAsDefault ///< `get`
};

struct Selection {
  void walk(ir::Message message, ArrayRef<BoundStep> steps);
  void arrive(ir::Value value, ArrayRef<BoundStep> rest);
  bool exists(ir::Value value, bool isLast) const;
  void miss(const BoundStep &step, ir::Message message);

  DiagnosticEngine &diags;
  Absent absent;
  bool isPlural;
  ir::Array found;
  bool hasFailed = false;
};
} // namespace

bool Selection::exists(ir::Value value, bool isLast) const {
  const schema::Field &field = *value.field();
  if (value || (!field.hasPresence && !field.isMessage()))
    return true;
  return absent == Absent::ReadsAsDefault && !field.inOneof() &&
         !(isLast && field.isMessage());
}

void Selection::miss(const BoundStep &step, ir::Message message) {
  if (isPlural)
    return;
  hasFailed = true;
  DiagnosticBuilder report = reportNoValue(step, message, diags);
  if (step.field->hasDefault && !step.field->inOneof())
    report.note({}, "'cfgc get' prints the default of a field that is not set");
}

void Selection::arrive(ir::Value value, ArrayRef<BoundStep> rest) {
  if (rest.empty())
    found.emplace_back(value);
  else if (!hasFailed)
    walk(value.asMessage(), rest);
}

void Selection::walk(ir::Message message, ArrayRef<BoundStep> steps) {
  const BoundStep &step = steps.front();
  ArrayRef<BoundStep> rest = steps.drop_front();
  ir::Values values = message.all(*step.field);

  if (step.payloadType) {
    if (ir::Message payload = step.payloadOf(message); !payload)
      miss(step, message);
    else if (rest.empty())
      found.emplace_back(payload);
    else
      walk(payload, rest);
  } else if (const schema::Field *null = step.field->nullField();
             null && message[*null]) {
    if (rest.empty() && step.selector == Path::Selector::None)
      found.emplace_back(message[*null]);
    else
      miss(step, message);
  } else if (step.selector != Path::Selector::None) {
    bool hasPicked = false;
    auto follow = [&](size_t, ir::Value element) {
      hasPicked = true;
      arrive(step.field->isMap() ? element.mapped() : element, rest);
    };
    if (!forEachPicked(step, values, diags, follow))
      hasFailed = true;
    else if (!hasPicked)
      miss(step, message);
  } else if (step.field->isRepeated) {
    found.emplace_back(values);
  } else if (exists(values.front(), rest.empty())) {
    arrive(values.front(), rest);
  } else {
    miss(step, message);
  }
}

static std::optional<Found> lookUp(ir::Message root, const Path &path,
                                   Absent absent,
                                   const sema::Context &context) {
  auto steps = bindPath(path, root.type(), context);
  if (!steps)
    return std::nullopt;
  if (steps->empty())
    return Found{root};

  Selection selection{context.diags, absent, path.isPlural()};
  selection.walk(root, *steps);
  if (selection.hasFailed)
    return std::nullopt;
  return Found{selection.isPlural ? ir::Datum(std::move(selection.found))
                                  : std::move(selection.found.front()),
               steps->back().payloadType ? nullptr : &steps->back().target()};
}

std::optional<ir::Datum> passes::select(ir::Message root, const Path &path,
                                        const sema::Context &context) {
  std::optional<Found> found = lookUp(root, path, Absent::IsNoValue, context);
  if (!found)
    return std::nullopt;
  return std::move(found->datum);
}

std::optional<Found> passes::get(ir::Message root, const Path &path,
                                 const sema::Context &context) {
  return lookUp(root, path, Absent::ReadsAsDefault, context);
}
