//===- JsonBinder.cpp - From the AST of a JSON file to the typed tree -----===//
#include "JsonBinder.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/Strings.h"
#include "cfgc/Sema/Scalars.h"
#include "cfgc/Syntax/Json.h"
#include "cfgc/Syntax/NumberLiterals.h"
#include "cfgc/Syntax/SyntaxError.h"

using namespace cfgc;
using namespace cfgc::sema;
using schema::Field;
using schema::MessageType;
using schema::WellKnown;
using syntax::Node;
using syntax::NodeKind;

LLVM_ATTRIBUTE_ALWAYS_INLINE void JsonBinder::visit(const Node &node) {
  Frame &frame = frames.back();
  if (frame.kind == Frame::Untyped) [[unlikely]]
    return hold(node);
  if (node.kind == NodeKind::End)
    return pop(node);

  depthBeforeNode = depth;
  if (frame.kind == Frame::Fields) {
    bindMember(node);
  } else if (frame.kind == Frame::Elements) {
    frame.isEmpty = false;
    bindValue(node, *frame.field);
  } else if (frame.kind == Frame::Entries) {
    frame.isEmpty = false;
    bindEntry(node, *frame.field);
  } else if (frame.kind == Frame::Boxed) {
    bindBoxed(node);
  } else if (frame.kind == Frame::Root) {
    bindRoot(node);
  } else {
    skip(node);
  }
  // Every node that opens has pushed one frame, whose end does this.
  if (depth != depthBeforeNode && !node.opens())
    closeTo(depthBeforeNode);
}

void JsonBinder::pop(const Node &end) {
  const Frame &frame = frames.back();
  if (frame.kind == Frame::Fields) {
    if (frame.mayRepeatList) [[unlikely]]
      reportRepeatedLists(frame);
    lists.truncate(frame.firstList);
    // What a syntax error swallowed is not missing as well.
    if (end.has(Node::HasError)) [[unlikely]]
      for (const Field *field : frame.type->required)
        builder.addInvalid(*field, {});
  } else if (frame.isEmpty && frame.kind == Frame::Boxed) {
    diags.report(frame.typeLoc, rule::MissingRequired,
                 "an Any that holds a {} needs a 'value'", frame.type->name());
  } else if (frame.isEmpty && frame.kind != Frame::Skipped) {
    builder.addEmptyList(*frame.field, frame.loc);
  }
  closeTo(frame.outerDepth);
  frames.pop_back();
}

/// Counts a message that is about to be opened, unless it is one too many.
bool JsonBinder::descend(SourceRange range) {
  if (depth > limits::messageDepth) [[unlikely]] {
    syntax::reportTooDeep(range, diags);
    return false;
  }
  ++depth;
  return true;
}

void JsonBinder::closeTo(unsigned outerDepth) {
  for (; depth != outerDepth; --depth) {
    ir::Message message = builder.close();
    if (depth == 1)
      root = message;
    else if (!payloads.empty() && payloads.back().first == depth)
      builder.addUnpacked(*payloads.pop_back_val().second, message.loc(),
                          {message});
  }
}

void JsonBinder::bindRoot(const Node &node) {
  if (rootType.wellKnown == WellKnown::None && node.kind != NodeKind::Message) {
    reportJsonMismatch(node,
                       rootType.isFromJson
                           ? "a file without a schema"
                           : formatText("'{}'", rootType.name()),
                       "an object", diags);
    return skip(node);
  }
  ++depth;
  builder.open(rootType, start);
  if (rootType.wellKnown == WellKnown::None)
    push(Frame::Fields, node).type = &rootType;
  else
    bindWellKnown(node, rootType);
}

/// Whether `null` is a value of \p field, and not the lack of one.
static bool holdsNull(const Field &field) {
  return !field.isRepeated &&
         ((field.message && field.message->wellKnown == WellKnown::Value) ||
          (field.enumeration && field.enumeration->isNullValue));
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void JsonBinder::bindMember(const Node &node) {
  const Field *field = frames.back().type->byJsonKey.findPadded(node.name());
  if (!field) [[unlikely]]
    return refuseMember(node);
  if (node.kind == NodeKind::Null && !holdsNull(*field)) [[unlikely]]
    return bindNull(node, *field);
  if (field->owner->isFromJson && !field->isRepeated && field->nullField())
      [[unlikely]]
    noteKey(node, *field);
  if (field->isDeprecated) [[unlikely]]
    reportDeprecated(*field, node.nameRange, diags);
  if (field->isRepeated)
    bindList(node, *field);
  else
    bindValue(node, *field);
}

void JsonBinder::bindNull(const Node &node, const Field &field) {
  const Field *nullField = field.nullField();
  if (!nullField)
    return checkNull(node, context);
  noteKey(node, field);
  builder.addNumber(*nullField, node.loc(), 0);
}

void JsonBinder::refuseMember(const Node &node) {
  const MessageType &type = *frames.back().type;
  // Where the output has no null, a key that is only ever null has no field.
  if (!isTypeOfAny(node) && !type.isFromJson)
    unknownFields.report(node.name(), withinQuotes(node.nameRange, node.name()),
                         type);
  skip(node);
}

/// Whether `--ignore-unknown` drops \p node, as protobuf does a name that the
/// enum of \p field lacks.
bool JsonBinder::dropsEnumName(const Node &node, const Field &field) {
  if (!context.ignoresUnknown || !field.enumeration ||
      node.kind != NodeKind::String || field.enumeration->find(node.text()) ||
      isDigits(node.text().ltrim("+-").take_front()))
    return false;
  diags
      .report(withinQuotes(node.valueRange, node.text()),
              rule::UnknownEnumValue, Severity::Warning,
              "the enum '{}' has no value '{}'", field.typeName(), node.text())
      .suggest(node.text(), field.enumeration->names());
  return true;
}

void JsonBinder::refuseValue(const Node &node, const Field &field,
                             StringRef wanted) {
  reportJsonMismatch(node, describeField(field), wanted, diags);
  builder.addInvalid(field, node.loc());
  skip(node);
}

void JsonBinder::noteKey(const Node &node, const Field &field) {
  Frame &object = frames.back();
  uint64_t bit = uint64_t{1} << field.index % 64;
  object.mayRepeatList |= (object.listBits & bit) != 0;
  object.listBits |= bit;
  lists.emplace_back(field.index, node.loc());
}

void JsonBinder::bindList(const Node &node, const Field &field) {
  bool isMap = field.isMap();
  if (node.kind != (isMap ? NodeKind::Message : NodeKind::List)) [[unlikely]]
    return refuseValue(node, field, isMap ? "an object" : "an array");
  noteKey(node, field);
  push(isMap ? Frame::Entries : Frame::Elements, node).field = &field;
}

void JsonBinder::reportRepeatedLists(const Frame &frame) {
  auto given = MutableArrayRef(lists).drop_front(frame.firstList);
  llvm::sort(given);
  for (auto [earlier, later] : llvm::zip(given, given.drop_front()))
    if (earlier.first == later.first)
      diags
          .report(later.second, rule::DuplicateField,
                  "'{}' is given twice; JSON has all its values under one key",
                  frame.type->fields[later.first].name)
          .note(earlier.second, "the earlier one is here");
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void JsonBinder::bindValue(const Node &node,
                                                        const Field &field) {
  if (!field.isMessage()) {
    if (!dropsEnumName(node, field)) [[likely]]
      scalars.bind(node, field);
    return skip(node);
  }
  bool isOrdinary = field.message->wellKnown == WellKnown::None;
  if (isOrdinary && node.kind != NodeKind::Message) [[unlikely]]
    return refuseValue(node, field, "an object");
  if (!descend(node.valueRange)) [[unlikely]]
    return skip(node);
  builder.open(field, node.loc());
  if (isOrdinary)
    push(Frame::Fields, node).type = field.message;
  else
    bindWellKnown(node, *field.message);
}

void JsonBinder::bindEntry(const Node &node, const Field &field) {
  if (dropsEnumName(node, field.message->valueField()) ||
      !descend(node.nameRange))
    return skip(node);
  builder.open(field, node.loc());
  scalars.bindKey(node, field.message->keyField());
  bindValue(node, field.message->valueField());
}

/// The member of google.protobuf.Value that holds such a node.
static StringRef alternativeFor(NodeKind kind) {
  switch (kind) {
  case NodeKind::Message:
    return "struct_value";
  case NodeKind::List:
    return "list_value";
  case NodeKind::String:
    return "string_value";
  case NodeKind::Word:
    return "bool_value";
  case NodeKind::Null:
    return "null_value";
  default:
    return "number_value";
  }
}

/// Fills the open message, whose \p type has a JSON form of its own.
void JsonBinder::bindWellKnown(const Node &node, const MessageType &type) {
  switch (type.wellKnown) {
  case WellKnown::Value:
    // Canonical JSON spells an integer that a double would round as a string.
    if (rootType.isFromJson && node.kind == NodeKind::Decimal &&
        syntax::decodeInteger(node.text()).value_or(UINT64_MAX) >> 53)
      return builder.addString(
          *type.find("string_value"), node.loc(),
          context.arena.save((node.isNegative() ? "-" : "") +
                             node.text().str()));
    return bindValue(node, *type.find(alternativeFor(node.kind)));
  case WellKnown::Wrapper:
    return bindValue(node, type.fields[0]);
  case WellKnown::Struct:
    if (node.kind == NodeKind::Message) {
      push(Frame::Entries, node).field = &type.fields[0];
      return;
    }
    reportJsonMismatch(node, "a Struct", "an object", diags);
    break;
  case WellKnown::ListValue:
    if (node.kind == NodeKind::List) {
      push(Frame::Elements, node).field = &type.fields[0];
      return;
    }
    reportJsonMismatch(node, "a ListValue", "an array", diags);
    break;
  case WellKnown::Any:
    if (node.kind == NodeKind::Message)
      return beginAny(node, type);
    reportJsonMismatch(node, "an Any", "an object", diags);
    break;
  case WellKnown::Timestamp:
    scalars.bindTimestamp(node, type);
    break;
  case WellKnown::Duration:
    scalars.bindDuration(node, type);
    break;
  case WellKnown::FieldMask:
    scalars.bindFieldMask(node, type);
    break;
  case WellKnown::None:
    llvm_unreachable("an ordinary message");
  }
  skip(node);
}

void JsonBinder::take(ArrayRef<Node> nodes) {
  for (const Node &node : nodes)
    visit(node);
}

void JsonBinder::restart() {
  builder.reset();
  frames.assign({{Frame::Root}});
  payloads.clear();
  lists.clear();
  depth = 0;
  root = ir::Message();
}

ir::Message sema::readJson(SourceBuffer &buffer, const MessageType &type,
                           const Context &context) {
  if (type.isInferred() && !type.isFromJson)
    return bind(syntax::parseJson, buffer, type, context);
  JsonBinder binder(type, buffer.start(), context);
  syntax::parseJson(buffer, binder, context);
  return binder.result();
}
