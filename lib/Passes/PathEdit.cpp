//===- PathEdit.cpp - Setting, removing or appending the value at a path --===//
#include "PathWalk.h"

#include "cfgc/Basic/Limits.h"
#include "cfgc/IR/Builder.h"
#include "cfgc/Passes/Passes.h"
#include "cfgc/Schema/Loader.h"
#include "cfgc/Sema/Scalars.h"
#include "cfgc/Syntax/SyntaxError.h"
#include "cfgc/Syntax/TextProto.h"

using namespace cfgc;
using namespace cfgc::passes;
using Selector = Path::Selector;

namespace {
/// Rebuilds the messages along a path, and shares all that lies beside it.
class PathEditor {
public:
  PathEditor(PathEdit::Kind kind, const sema::Context &context)
      : kind(kind), builder(context.arena, context.diags),
        diags(context.diags) {}

  /// \p message may be absent, and is returned itself if the path matches
  /// nothing in it. The result is meaningless after a failure.
  ir::Message edit(ir::Message message, SourceLoc loc,
                   ArrayRef<BoundStep> steps);

  /// What is set or appended: the values of a field, or the message of an
  /// `Any`.
  ir::Values newValues;
  ir::Message newPayload;
  bool skipsMisses = false;

  size_t matchCount = 0;
  bool hasFailed = false;

private:
  void miss(const BoundStep &step, ir::Message message);
  void refuseSwitch(const BoundStep &step, ir::Values current);
  void addFields(ir::Message message, ArrayRef<BoundStep> steps);
  void addPayload(ir::Message any, ArrayRef<BoundStep> steps);
  void addPicked(ir::Message message, ArrayRef<BoundStep> steps);
  void addElement(ir::Value old, ArrayRef<BoundStep> steps);
  void addValue(ir::Value old, ArrayRef<BoundStep> steps);

  PathEdit::Kind kind;
  ir::Builder builder;
  DiagnosticEngine &diags;
  bool isBelowPlural = false;
};
} // namespace

void PathEditor::miss(const BoundStep &step, ir::Message message) {
  if (skipsMisses)
    return;
  reportNoValue(step, message, diags);
  hasFailed = true;
}

/// Adds what becomes of \p old, the target of the first step, even if absent.
void PathEditor::addValue(ir::Value old, ArrayRef<BoundStep> steps) {
  if (steps.size() == 1) {
    matchCount += old || kind != PathEdit::Unset;
    return builder.addAll(newValues);
  }
  SourceLoc loc = old ? old.loc() : steps.front().name.range.begin;
  if (ir::Message edited = edit(old.asMessage(), loc, steps.drop_front()))
    builder.addMessage(steps.front().target(), edited);
}

/// As addValue, for an element or a whole map entry.
void PathEditor::addElement(ir::Value old, ArrayRef<BoundStep> steps) {
  const BoundStep &step = steps.front();
  if (!step.field->isMap() || (steps.size() == 1 && kind == PathEdit::Unset))
    return addValue(old, steps);
  builder.open(*step.field, old ? old.loc() : step.name.range.begin);
  builder.add(old ? old.key() : step.wanted);
  addValue(old ? old.mapped() : ir::Value(step.target()), steps);
  builder.close();
}

/// Adds the list or map of the first step, with what that picks edited.
void PathEditor::addPicked(ir::Message message, ArrayRef<BoundStep> steps) {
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
    addElement(ir::Value(*step.field), steps);
  else
    miss(step, message);
}

/// Adds the two fields of \p any, whose message the first step names.
void PathEditor::addPayload(ir::Message any, ArrayRef<BoundStep> steps) {
  const BoundStep &step = steps.front();
  ir::Message old = step.payloadOf(any);
  bool isLast = steps.size() == 1;
  // After a `*` the type is a filter. Otherwise a path may fill an empty `Any`,
  // and may replace another message only as a whole.
  if (!old && (isBelowPlural || kind == PathEdit::Unset))
    return;
  if (!old && any["type_url"] && !isLast)
    return miss(step, any);

  SourceLoc loc = old ? old.loc() : step.name.range.begin;
  ir::Message payload =
      isLast ? newPayload : edit(old, loc, steps.drop_front());
  matchCount += isLast;
  if (!payload)
    return;
  const schema::Field &url = *any.type().find("type_url");
  if (old)
    builder.add(any[url]);
  else
    builder.addString(
        url, loc,
        builder.storage().save(schema::typeUrlOf(step.payloadType->fullName)));
  builder.addUnpacked(*step.field, loc, {payload});
}

/// Setting one field inside a member of a oneof does not ask to drop another
/// member.
void PathEditor::refuseSwitch(const BoundStep &step, ir::Values current) {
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

void PathEditor::addFields(ir::Message message, ArrayRef<BoundStep> steps) {
  const BoundStep &step = steps.front();
  const schema::Field &field = *step.field;
  ir::Values displaced;
  // Adding the fields in their order spares the builder a sort.
  auto keepOthers = [&](auto isOnThisSide) {
    for (ir::Values values : message.fields()) {
      if (!isOnThisSide(values.field()->index, field.index))
        continue;
      if (field.excludes(*values.field()))
        displaced = values;
      else
        builder.addAll(values);
    }
  };
  size_t earlierMatches = matchCount;
  keepOthers(std::less());
  if (step.selector != Selector::None) {
    addPicked(message, steps);
  } else {
    if (kind == PathEdit::Append && steps.size() == 1)
      builder.addAll(message.all(field));
    else if (steps.size() == 1)
      matchCount += message.all(field).isWritten() && !message[field]; // `[]`
    addValue(message[field], steps);
  }
  keepOthers(std::greater());
  if (displaced.isWritten() && field.inOneof() && steps.size() > 1 &&
      matchCount != earlierMatches)
    refuseSwitch(step, displaced);
}

ir::Message PathEditor::edit(ir::Message message, SourceLoc loc,
                             ArrayRef<BoundStep> steps) {
  size_t earlierMatches = matchCount;
  builder.open(*steps.front().field->owner, loc);
  isBelowPlural |= steps.front().isPlural;
  if (steps.front().payloadType)
    addPayload(message, steps);
  else
    addFields(message, steps);
  ir::Message edited = builder.close();
  return matchCount == earlierMatches ? message : edited;
}

static unsigned depthOf(ir::Values values);

/// How deep the messages within \p message nest.
static unsigned depthWithin(ir::Message message) {
  if (message.type().wellKnown == schema::WellKnown::Any && message.unpacked())
    return 1 + depthWithin(message.unpacked());
  unsigned deepest = 0;
  for (ir::Values values : message.fields())
    deepest = std::max(deepest, depthOf(values));
  return deepest;
}

static unsigned depthOf(ir::Values values) {
  unsigned deepest = 0;
  if (values.field()->isMessage())
    for (ir::Value value : values)
      deepest = std::max(deepest, 1 + depthWithin(value.asMessage()));
  return deepest;
}

/// The path's buffer from \p start on, for a parser that takes a whole buffer.
static SourceBuffer *bufferFrom(const char *start, const PathEdit &edit,
                                DiagnosticEngine &diags) {
  SourceBuffer &buffer = *edit.path.buffer;
  size_t pathSize = start - buffer.text().begin();
  return diags.sources().addEdited(buffer, Edit{0, pathSize, ""}, diags);
}

/// Reads the value of an edit whose path ends at a message that is no field's
/// value: the root, or that in an `Any`. It is absent after an error.
static ir::Message readWholeMessage(const PathEdit &edit,
                                    const schema::MessageType &type,
                                    const sema::Context &context) {
  SourceBuffer &buffer = *edit.path.buffer;
  StringRef value = edit.value.ltrim();
  if (!edit.isJson && !value.starts_with('{') && !value.starts_with('<')) {
    context.diags.report(
        buffer.rangeOf(value), rule::TypeMismatch,
        "'{}' is the whole message, so it takes '{{ ... }}'",
        edit.path.steps.empty() ? "." : edit.path.steps.back().name.text);
    return ir::Message();
  }
  // Text format keeps the `=` before its value.
  SourceBuffer *rest =
      bufferFrom(edit.value.begin() - !edit.isJson, edit, context.diags);
  if (!rest)
    return ir::Message();
  auto parseValue = [](SourceBuffer &source, syntax::NodeSink &sink,
                       syntax::ParseContext parseContext) {
    syntax::parseTextProtoValue(source, 1, sink, parseContext);
  };
  TentativeDiagnostics found(context.diags);
  ir::Message message = edit.isJson
                            ? sema::readJson(*rest, type, context)
                            : sema::bind(parseValue, *rest, type, context);
  return found.hasErrors() ? ir::Message() : message;
}

/// Gives \p editor the value of \p edit. Returns false after an error.
static bool readNewValue(const PathEdit &edit, const BoundStep &last,
                         PathEditor &editor, const sema::Context &context) {
  SourceBuffer &buffer = *edit.path.buffer;
  unsigned depth = last.depth;
  if (last.payloadType) {
    if (!(editor.newPayload =
              readWholeMessage(edit, *last.payloadType, context)))
      return false;
    depth += 1 + depthWithin(editor.newPayload);
  } else {
    bool isElement = last.selector != Selector::None;
    std::optional<ir::Values> values;
    if (!edit.isJson)
      values =
          readArgument(edit.value, buffer, last.target(), isElement, context);
    else if (SourceBuffer *json =
                 bufferFrom(edit.value.begin(), edit, context.diags))
      values = sema::readJsonValue(*json, last.target(), isElement, context);
    if (!values)
      return false;
    depth += depthOf(editor.newValues = *values);
  }
  if (depth > limits::messageDepth)
    syntax::reportTooDeep(buffer.rangeOf(edit.value), context.diags);
  return depth <= limits::messageDepth;
}

ir::Message passes::applyEdit(ir::Message root, const PathEdit &edit,
                              const sema::Context &context,
                              size_t *matchCount) {
  DiagnosticEngine &diags = context.diags;
  auto steps = bindPath(edit.path, root.type(), context);
  if (!steps)
    return root;
  if (steps->empty()) {
    if (edit.kind != PathEdit::Set) {
      diags.report(edit.path.buffer->start(), rule::TypeMismatch,
                   "'.' is the whole message, so it can only be set");
      return root;
    }
    if (matchCount)
      ++*matchCount;
    ir::Message replacement = readWholeMessage(edit, root.type(), context);
    return replacement ? replacement : root;
  }

  const BoundStep &last = steps->back();
  if (edit.kind == PathEdit::Append &&
      (!last.field->isRepeated || last.selector != Selector::None)) {
    diags.report(
        last.selector == Selector::None ? last.name.range : last.selectorRange,
        rule::TypeMismatch,
        "--append needs a list, and {} '{}' is a single value; use --set",
        last.field->isRepeated ? "an element of" : "the field",
        last.field->name);
    return root;
  }
  PathEditor editor(edit.kind, context);
  editor.skipsMisses =
      edit.kind == PathEdit::Unset || (matchCount && edit.path.isPlural());
  if (edit.kind != PathEdit::Unset) {
    if (!readNewValue(edit, last, editor, context))
      return root;
    for (const BoundStep &step : *steps)
      if (step.field->isDeprecated)
        sema::reportDeprecated(*step.field, step.name.range, diags);
  }

  ir::Message result = editor.edit(root, root.loc(), *steps);
  if (matchCount)
    *matchCount += editor.matchCount;
  else if (!editor.matchCount && !editor.hasFailed &&
           edit.kind != PathEdit::Unset)
    diags.report(edit.path.buffer->start(), rule::NoSuchValue,
                 "no 'Any' on this path holds the type that it names");
  return editor.hasFailed ? root : result;
}
