//===- PathBinding.cpp - Checking a path against a schema -----------------===//
#include "PathWalk.h"

#include "cfgc/Basic/Limits.h"
#include "cfgc/IR/Text.h"
#include "cfgc/Schema/Loader.h"
#include "cfgc/Sema/Scalars.h"
#include "cfgc/Syntax/SyntaxError.h"

using namespace cfgc;
using namespace cfgc::passes;
using Selector = Path::Selector;

/// The values that \p add gives to \p field of an otherwise empty message.
static ir::Values build(const schema::Field &field, SourceLoc loc,
                        const sema::Context &context,
                        function_ref<void(ir::Builder &)> add) {
  ir::Builder builder(context.arena, context.diags);
  builder.open(*field.owner, loc);
  add(builder);
  return builder.close().all(field);
}

static std::optional<ir::Values> buildText(StringRef text, SourceRange range,
                                           const schema::Field &field,
                                           const sema::Context &context) {
  if (field.kind == schema::Kind::String &&
      !sema::checkUtf8(text, field, range, context.diags))
    return std::nullopt;
  return build(field, range.begin, context, [&](ir::Builder &builder) {
    builder.addString(field, range.begin, text);
  });
}

std::optional<ir::Values> passes::readArgument(StringRef text,
                                               SourceBuffer &buffer,
                                               const schema::Field &field,
                                               bool isElement,
                                               const sema::Context &context) {
  bool isQuoted = text.starts_with('"') || text.starts_with('\'');
  bool isList = field.isRepeated && !isElement && text.starts_with('[');
  if (field.isText() && !isQuoted && !isList)
    return buildText(text, buffer.rangeOf(text), field, context);

  // A value runs to the end of its buffer, so replace the rest of a path by a
  // space.
  size_t begin = text.begin() - buffer.text().begin();
  size_t end = begin + text.size();
  SourceBuffer *source = &buffer;
  if (size_t rest = buffer.text().size() - end)
    source = context.diags.sources().addEdited(buffer, Edit{end, rest, " "},
                                               context.diags);
  if (!source)
    return std::nullopt;
  return sema::readValue(*source, begin, field, isElement, context);
}

/// Reads \p text leniently. The caller checks that the number formats as \p
/// text again.
static schema::Bits guessKeyBits(StringRef text, schema::Kind kind) {
  if (kind == schema::Kind::Bool)
    return text == "true";
  bool isNegative = text.consume_front("-");
  uint64_t bits = 0;
  if (text.getAsInteger(10, bits))
    return 0;
  if (isNegative)
    bits = -bits;
  if (kind == schema::Kind::Int32)
    return int64_t(int32_t(bits));
  return kind == schema::Kind::UInt32 ? uint32_t(bits) : bits;
}

/// Returns an absent value after an error.
static ir::Value bindKey(const BoundStep &step, const sema::Context &context) {
  const schema::Field &field = step.field->message->keyField();
  auto [text, range] = step.key;
  if (field.isText())
    return buildText(text, range, field, context)
        .value_or(ir::Values())
        .front();

  ir::Value key = build(field, range.begin, context, [&](ir::Builder &builder) {
                    builder.addNumber(field, step.key.range.begin,
                                      guessKeyBits(step.key.text, field.kind));
                  }).front();
  if (ir::toString(key) == text)
    return key;
  context.diags.report(range, rule::TypeMismatch,
                       "'{}' has keys of type '{}', such as \"{}\", and \"{}\" "
                       "is not one",
                       step.field->name, field.typeName(),
                       field.kind == schema::Kind::Bool ? "true" : "7", text);
  return {};
}

static const schema::Field *findField(const Path::Word &name,
                                      const schema::MessageType &type,
                                      const sema::Context &context) {
  const schema::Field *field = type.find(name.text);
  if (field)
    return field;
  if (name.text.starts_with('['))
    context.noteMissing(name.text.trim("[]"));
  sema::reportUnknownField(name.text, name.range, type, context.diags);
  return nullptr;
}

/// Binds a step that follows an `Any`. The name may be a whole type URL.
static bool bindPayload(BoundStep &step, const schema::MessageType &any,
                        const sema::Context &context) {
  if (!step.name.text.starts_with('[') || step.selector != Selector::None) {
    context.diags.report(step.selector == Selector::None ? step.name.range
                                                         : step.selectorRange,
                         rule::TypeMismatch,
                         "a path enters an 'Any' by the type that it holds, as "
                         "in '.[pkg.Type].field'");
    return false;
  }
  StringRef name = step.name.text.trim("[]");
  name = name.substr(name.rfind('/') + 1);
  step.field = any.find("value");
  step.payloadType = schema::resolveTypeUrl(*any.pool, schema::typeUrlOf(name));
  if (!step.payloadType) {
    context.noteMissing(name);
    StringRef nearest = nearestName(
        name, llvm::map_range(any.pool->messages(),
                              std::mem_fn(&schema::MessageType::fullName)));
    context.diags
        .report(step.name.range, rule::UnknownField,
                "the schema has no message '{}'", name)
        .suggest(nearest.empty() ? "" : formatText("[{}]", nearest));
  }
  return step.payloadType;
}

/// Returns an absent value after an error.
static ir::Value bindCondition(const BoundStep &step, SourceBuffer &buffer,
                               const sema::Context &context) {
  const schema::Field *field =
      findField(step.key, *step.field->message, context);
  if (!field)
    return {};
  if (field->isRepeated || field->isMessage()) {
    context.diags.report(
        step.key.range, rule::TypeMismatch,
        "only a single scalar can pick an element, and '{}' is a {}",
        field->name,
        field->isMap() ? "map" : (field->isRepeated ? "list" : "message"));
    return {};
  }
  if (step.operand.empty() && !field->isText()) {
    context.diags.report(step.selectorRange, rule::TypeMismatch,
                         "'{}' needs a value of type '{}' after the '='",
                         field->name, field->typeName());
    return {};
  }
  return readArgument(step.operand, buffer, *field, /*isElement=*/true, context)
      .value_or(ir::Values())
      .front();
}

/// Why the selector of \p step, or its lack of one, does not suit the field.
/// Empty if it does.
static StringRef explainMismatch(const BoundStep &step, bool isLast) {
  const schema::Field &field = *step.field;
  if (!field.isRepeated)
    return step.selector == Selector::None
               ? ""
               : "is neither a list nor a map, so it takes no selector";
  if (step.selector == Selector::All ||
      (step.selector == Selector::None && isLast))
    return "";
  if (field.isMap())
    return step.selector == Selector::Key
               ? ""
               : "is a map, so it needs the selector '[\"key\"]' or '[*]'";
  if (step.selector == Selector::Index)
    return "";
  if (!field.isMessage() || field.isOpaque())
    return "is a list of single values, so it needs a selector such as '[0]' "
           "or '[*]'";
  return step.selector == Selector::Condition
             ? ""
             : "is a list, so it needs a selector such as '[0]', "
               "'[field=value]' or '[*]'";
}

static bool bindSelector(BoundStep &step, bool isLast, SourceBuffer &buffer,
                         const sema::Context &context) {
  if (StringRef why = explainMismatch(step, isLast); !why.empty()) {
    context.diags.report(step.selector == Selector::None ? step.name.range
                                                         : step.selectorRange,
                         rule::TypeMismatch, "'{}' {}", step.field->name, why);
    return false;
  }
  if (step.selector == Selector::Key)
    step.wanted = bindKey(step, context);
  else if (step.selector == Selector::Condition)
    step.wanted = bindCondition(step, buffer, context);
  else
    return true;
  return bool(step.wanted);
}

std::optional<std::vector<BoundStep>>
passes::bindPath(const Path &path, const schema::MessageType &root,
                 const sema::Context &context) {
  DiagnosticEngine &diags = context.diags;
  std::vector<BoundStep> steps;
  for (const Path::Step &written : path.steps) {
    const schema::Field *outer =
        steps.empty() ? nullptr : &steps.back().target();
    const schema::MessageType *type = outer ? steps.back().targetType() : &root;
    BoundStep step{written};
    if (type && type->wellKnown == schema::WellKnown::Any) {
      if (!bindPayload(step, *type, context))
        return std::nullopt;
    } else if (!type || type->wellKnown != schema::WellKnown::None) {
      diags.report(
          written.name.range, rule::TypeMismatch,
          "{} is a single value of type '{}', so no path goes inside it",
          outer ? sema::describeField(*outer) : "the input",
          type ? type->name() : outer->typeName());
      return std::nullopt;
    } else if (!(step.field = findField(written.name, *type, context)) ||
               !bindSelector(step, &written == &path.steps.back(), *path.buffer,
                             context)) {
      return std::nullopt;
    }
    // A map entry is a message too.
    step.depth = (outer ? steps.back().depth + 1 : 0) + step.picksEntry();
    if (step.depth > limits::messageDepth) {
      syntax::reportTooDeep(written.name.range, diags);
      return std::nullopt;
    }
    steps.push_back(step);
  }
  return steps;
}

void passes::findMissingNames(const Path &path, const schema::MessageType &root,
                              const sema::Context &context) {
  TentativeDiagnostics trial(context.diags);
  bindPath(path, root, context);
  trial.discard();
}
