//===- Set.cpp - Replacing the value at a path ----------------------------===//
#include "PathWalk.h"

#include "cfgc/Basic/Limits.h"
#include "cfgc/Passes/Passes.h"
#include "cfgc/Sema/Scalars.h"
#include "cfgc/Syntax/SyntaxError.h"
#include "cfgc/Syntax/TextProto.h"

using namespace cfgc;
using namespace cfgc::passes;
using Selector = Path::Selector;

namespace {
/// Rebuilds the messages along a path, and shares all that lies beside it.
class Setter {
public:
  Setter(ir::Values content, const sema::Context &context)
      : content(content), builder(context.arena, context.diags),
        diags(context.diags) {}

  /// \p message may be absent. The result is meaningless after a failure.
  ir::Message setIn(ir::Message message, SourceLoc loc,
                    ArrayRef<BoundStep> steps);

  bool hasFailed = false;

private:
  void refuseSwitch(const BoundStep &step, ir::Values current);
  void addPicked(ir::Message message, ArrayRef<BoundStep> steps);
  void addElement(ir::Value old, ArrayRef<BoundStep> steps);
  void addValue(ir::Value old, ArrayRef<BoundStep> steps);

  ir::Values content;
  ir::Builder builder;
  DiagnosticEngine &diags;
};
} // namespace

/// Adds what becomes of \p old, the target of the first step, even if absent.
void Setter::addValue(ir::Value old, ArrayRef<BoundStep> steps) {
  if (steps.size() == 1)
    return builder.addAll(content);
  SourceLoc loc = old ? old.loc() : steps.front().name.range.begin;
  builder.addMessage(steps.front().target(),
                     setIn(old.asMessage(), loc, steps.drop_front()));
}

/// As addValue, for an element or a whole map entry.
void Setter::addElement(ir::Value old, ArrayRef<BoundStep> steps) {
  const BoundStep &step = steps.front();
  if (!step.field->isMap())
    return addValue(old, steps);
  builder.open(*step.field, old ? old.loc() : step.name.range.begin);
  builder.add(old ? old.key() : step.wanted);
  addValue(old ? old.mapped() : ir::Value(step.target()), steps);
  builder.close();
}

/// Adds the list or map of the first step, with what that picks replaced.
void Setter::addPicked(ir::Message message, ArrayRef<BoundStep> steps) {
  const BoundStep &step = steps.front();
  ir::Values list = message.all(*step.field);
  std::vector<size_t> picked;
  hasFailed |= !forEachPicked(step, list, diags, [&](size_t index, ir::Value) {
    picked.push_back(index);
  });

  ArrayRef<size_t> pending = picked;
  size_t index = 0;
  for (ir::Value element : list) {
    if (hasFailed)
      return;
    if (!pending.empty() && pending.front() == index) {
      pending = pending.drop_front();
      addElement(element, steps);
    } else {
      builder.add(element);
    }
    ++index;
  }

  if (!picked.empty())
    return;
  if (step.selector == Selector::Key ||
      (step.selector == Selector::Index && step.index == int64_t(index)))
    return addElement(ir::Value(*step.field), steps);
  reportNoValue(step, message, diags);
  hasFailed = true;
}

/// Setting one field inside a member of a oneof does not ask to drop another
/// member.
void Setter::refuseSwitch(const BoundStep &step, ir::Values current) {
  const schema::Field &field = *step.field;
  hasFailed = true;
  diags
      .report(step.name.range, rule::OneofConflict,
              "a path cannot pass through '{0}', because the oneof '{1}' holds "
              "'{2}'; to replace that, set '{0}' itself, as in '{0}={{...}}'",
              field.name, field.owner->oneofs[field.oneof],
              current.field()->name)
      .note(current.loc(), "'{}' is set here", current.field()->name);
}

ir::Message Setter::setIn(ir::Message message, SourceLoc loc,
                          ArrayRef<BoundStep> steps) {
  const schema::Field &field = *steps.front().field;
  bool goesThrough = steps.size() > 1;
  // Adding the fields in their order spares the builder a sort.
  auto keepOthers = [&](auto isOnThisSide) {
    for (ir::Values values : message.fields()) {
      const schema::Field &other = *values.field();
      if (!isOnThisSide(other.index, field.index))
        continue;
      if (!field.excludes(other))
        builder.addAll(values);
      else if (goesThrough && field.inOneof())
        refuseSwitch(steps.front(), values);
    }
  };
  builder.open(*field.owner, loc);
  keepOthers(std::less());
  if (steps.front().selector == Selector::None)
    addValue(message[field], steps);
  else
    addPicked(message, steps);
  keepOthers(std::greater());
  return builder.close();
}

/// How deep the messages of \p values nest; 0 for scalars.
static unsigned depthOf(ir::Values values) {
  if (!values.field()->isMessage())
    return 0;
  auto deepestIn = [](ir::Message message) {
    unsigned deepest = 0;
    for (ir::Values inner : message.fields())
      deepest = std::max(deepest, depthOf(inner));
    return deepest;
  };
  unsigned depth = 0;
  for (ir::Value value : values) {
    ir::Message message = value.asMessage();
    bool isAny = message.type().wellKnown == schema::WellKnown::Any;
    depth = std::max(depth, isAny && message.unpacked()
                                ? 2 + deepestIn(message.unpacked())
                                : 1 + deepestIn(message));
  }
  return depth;
}

/// `--set .={...}`
static ir::Message replaceRoot(ir::Message root, const Assignment &assignment,
                               const sema::Context &context) {
  SourceBuffer &buffer = *assignment.path.buffer;
  StringRef value = assignment.value.ltrim();
  if (!value.starts_with('{') && !value.starts_with('<')) {
    context.diags.report(buffer.rangeOf(value), rule::TypeMismatch,
                         "'.' is the whole message, so it takes '{{ ... }}'");
    return root;
  }
  auto parseValue = [](SourceBuffer &source, syntax::NodeSink &sink,
                       syntax::ParseContext parseContext) {
    syntax::parseTextProtoValue(source, source.text().find('=') + 1, sink,
                                parseContext);
  };
  unsigned errorsBefore = context.diags.errorCount();
  ir::Message result = sema::bind(parseValue, buffer, root.type(), context);
  return context.diags.errorCount() == errorsBefore ? result : root;
}

ir::Message passes::applySet(ir::Message root, StringRef assignment,
                             const sema::Context &context) {
  std::optional<Assignment> parsed = parseAssignment(assignment, context);
  if (!parsed)
    return root;
  if (parsed->path.steps.empty())
    return replaceRoot(root, *parsed, context);
  auto steps = bindPath(parsed->path, root.type(), context);
  if (!steps)
    return root;

  const BoundStep &last = steps->back();
  SourceBuffer &buffer = *parsed->path.buffer;
  std::optional<ir::Values> content =
      readArgument(parsed->value, buffer, last.target(),
                   /*isElement=*/last.selector != Selector::None, context);
  if (!content)
    return root;
  if (last.depth + depthOf(*content) > limits::messageDepth) {
    syntax::reportTooDeep(buffer.rangeOf(parsed->value), context.diags);
    return root;
  }
  for (const BoundStep &step : *steps)
    if (step.field->isDeprecated)
      sema::reportDeprecated(*step.field, step.name.range, context.diags);

  Setter setter(*content, context);
  ir::Message result = setter.setIn(root, root.loc(), *steps);
  return setter.hasFailed ? root : result;
}
