//===- JsonBinder.cpp - From the AST of a JSON file to the typed tree -----===//
#include "JsonBinder.h"
#include "ScalarValues.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/Strings.h"
#include "cfgc/Sema/Scalars.h"
#include "cfgc/Syntax/Json.h"
#include "cfgc/Syntax/JsonBuilder.h"
#include "cfgc/Syntax/NumberLiterals.h"
#include "cfgc/Syntax/SyntaxError.h"

using namespace cfgc;
using namespace cfgc::sema;
using schema::Field;
using schema::MessageType;
using schema::WellKnown;
using syntax::Node;
using syntax::NodeKind;

void JsonBinder::visit(const Node &node) {
  Frame &frame = frames.back();
  if (frame.kind == Frame::Untyped) [[unlikely]]
    return hold(node);
  if (node.kind == NodeKind::End)
    return pop(node);

  depthBeforeNode = builder.depth();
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
  // A node that opens has pushed a frame, whose end will close its messages.
  if (builder.depth() != depthBeforeNode && !node.opens())
    closeTo(depthBeforeNode);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void JsonBinder::pop(const Node &end) {
  const Frame &frame = frames.back();
  if (frame.kind == Frame::Fields) {
    if (lists.size() > frame.firstList + 1)
      reportRepeatedLists(frame);
    lists.truncate(frame.firstList);
    // A required field that a syntax error hid is not also reported as missing.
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

/// Whether one more message may be opened. Reports the limit if not.
bool JsonBinder::checkDepth(SourceRange range) {
  if (builder.depth() <= limits::messageDepth) [[likely]]
    return true;
  syntax::reportTooDeep(range, diags);
  return false;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void JsonBinder::closeTo(unsigned outerDepth) {
  for (unsigned depth = builder.depth(); depth != outerDepth; --depth) {
    ir::Message message = builder.close();
    if (depth == 1)
      root = message;
    else if (!payloads.empty() && payloads.back().first == depth)
      builder.addUnpacked(*payloads.pop_back_val().second, message.loc(),
                          {message});
  }
}

/// Whether \p node is the object or array that \p subject takes. If not, it
/// reports and skips the node.
bool JsonBinder::expectShape(const Node &node, NodeKind kind,
                             StringRef subject) {
  if (node.kind == kind)
    return true;
  DiagnosticBuilder error = reportJsonMismatch(
      node, subject, kind == NodeKind::List ? "an array" : "an object", diags);
  if (auto [begin, size] = node.valueRange;
      kind == NodeKind::List && node.isScalar())
    error.suggestFix({{begin, "["}, {SourceLoc{begin.offset + size}, "]"}});
  skip(node);
  return false;
}

void JsonBinder::bindRoot(const Node &node) {
  if (target) {
    builder.open(rootType, start);
    if (target->isRepeated && !isElement)
      bindList(node, *target);
    else
      bindValue(node, *target);
  } else if (rootType.wellKnown != WellKnown::None) {
    builder.open(rootType, start);
    bindWellKnown(node, rootType);
  } else if (expectShape(node, NodeKind::Message,
                         rootType.isFromJson
                             ? "a file without a schema"
                             : formatText("'{}'", rootType.name()))) {
    builder.open(rootType, start);
    push(Frame::Fields, node).type = &rootType;
  }
}

/// Whether `null` is a value of \p field, and not the lack of one.
static bool holdsNull(const Field &field) {
  return !field.isRepeated &&
         ((field.message && field.message->wellKnown == WellKnown::Value) ||
          (field.enumeration && field.enumeration->isNullValue));
}

void JsonBinder::bindMember(const Node &node) {
  const Field *field = frames.back().type->byJsonKey().findPadded(node.name());
  if (!field) [[unlikely]]
    return refuseMember(node);
  if (node.kind == NodeKind::Null && !holdsNull(*field)) [[unlikely]]
    return bindNull(node, *field);
  if (field->owner->isFromJson && !field->isRepeated && field->nullField())
      [[unlikely]]
    lists.emplace_back(field->index, node.loc());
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
  lists.emplace_back(field.index, node.loc());
  builder.addNumber(*nullField, node.loc(), 0);
}

void JsonBinder::refuseMember(const Node &node) {
  const MessageType &type = *frames.back().type;
  // Where the output has no null, a key that is only ever null has no field.
  bool hasValue = node.kind != NodeKind::Null && node.kind != NodeKind::Error;
  if (!isTypeOfAny(node) && (!type.isFromJson || hasValue))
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
                             NodeKind wanted) {
  expectShape(node, wanted, describeField(field));
  builder.addInvalid(field, node.loc());
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void JsonBinder::openList(const Node &node,
                                                       const Field &field) {
  lists.emplace_back(field.index, node.loc());
  push(node.kind == NodeKind::List ? Frame::Elements : Frame::Entries, node)
      .field = &field;
}

void JsonBinder::bindList(const Node &node, const Field &field) {
  NodeKind wanted = field.isMap() ? NodeKind::Message : NodeKind::List;
  if (node.kind == wanted)
    openList(node, field);
  else
    refuseValue(node, field, wanted);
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

void JsonBinder::bindValue(const Node &node, const Field &field) {
  if (!field.isMessage()) {
    if (!dropsEnumName(node, field))
      scalars.bind(node, field);
    return skip(node);
  }
  bool isObject = field.message->wellKnown == WellKnown::None;
  if (isObject && node.kind != NodeKind::Message) [[unlikely]]
    return refuseValue(node, field, NodeKind::Message);
  if (!checkDepth(node.valueRange)) [[unlikely]]
    return skip(node);
  builder.open(field, node.loc());
  if (isObject)
    push(Frame::Fields, node).type = field.message;
  else
    bindWellKnown(node, *field.message);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void JsonBinder::openEntry(const Node &node,
                                                        const Field &map) {
  builder.open(map, node.loc());
  if (const Field &key = map.message->keyField(); key.isText())
    builder.addString(key, node.loc(), node.name(), isVerbatim(node.name()));
  else
    scalars.bindKey(node, key);
}

void JsonBinder::bindEntry(const Node &node, const Field &field) {
  if (dropsEnumName(node, field.message->valueField()) ||
      !checkDepth(node.nameRange))
    return skip(node);
  openEntry(node, field);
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
    // Canonical JSON writes an integer that a double would round as a string.
    if (rootType.isFromJson && node.kind == NodeKind::Decimal &&
        syntax::decodeInteger(node.text()).value_or(UINT64_MAX) >> 53)
      return builder.addString(*type.find("string_value"), node.loc(),
                               context.arena.save(node.signedText()));
    return bindValue(node, *type.find(alternativeFor(node.kind)));
  case WellKnown::Wrapper:
    return bindValue(node, type.fields[0]);
  case WellKnown::Struct:
    if (expectShape(node, NodeKind::Message, "a Struct"))
      push(Frame::Entries, node).field = &type.fields[0];
    return;
  case WellKnown::ListValue:
    if (expectShape(node, NodeKind::List, "a ListValue"))
      push(Frame::Elements, node).field = &type.fields[0];
    return;
  case WellKnown::Any:
    if (expectShape(node, NodeKind::Message, "an Any"))
      beginAny(node, type);
    return;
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
    llvm_unreachable("not a well-known type");
  }
  skip(node);
}

void JsonBinder::take(ArrayRef<Node> nodes) {
  for (const Node &node : nodes)
    visit(node);
}

/// Whether \p node has the shape that \p field takes: that of all its values if
/// \p isWholeList, and otherwise that of one.
LLVM_ATTRIBUTE_ALWAYS_INLINE static bool
hasUsualShape(const Node &node, const Field &field, bool isWholeList) {
  if (isWholeList)
    return node.kind == (field.isMap() ? NodeKind::Message : NodeKind::List);
  return field.isMessage() ? node.kind == NodeKind::Message && !field.isOpaque()
                           : node.isScalar();
}

/// With visit() inlined into the parser in its place, JSON takes 9% longer.
bool JsonBinder::tryTake(const Node &node) {
  Frame &frame = frames.back();
  if (frame.kind < Frame::Fields || frame.kind > Frame::Entries)
    return false;
  if (node.kind == NodeKind::End) {
    pop(node);
    return true;
  }
  bool isMember = frame.kind == Frame::Fields;
  bool isEntry = frame.kind == Frame::Entries;
  const Field *field = isMember
                           ? frame.type->byJsonKey().findPadded(node.name())
                       : isEntry ? &frame.field->message->valueField()
                                 : frame.field;
  if (isMember && (!field || field->isDeprecated || frame.type->isFromJson))
    return false;
  bool isWholeList = isMember && field->isRepeated;
  depthBeforeNode = builder.depth();
  if (!hasUsualShape(node, *field, isWholeList) ||
      depthBeforeNode >= limits::messageDepth || context.ignoresUnknown)
    return false;

  frame.isEmpty = false;
  if (isEntry)
    openEntry(node, *frame.field);
  if (!node.opens()) {
    scalars.bind(node, *field);
    if (isEntry)
      builder.close();
  } else if (isWholeList) {
    openList(node, *field);
  } else {
    builder.open(*field, node.loc());
    push(Frame::Fields, node).type = field->message;
  }
  return true;
}

void JsonBinder::restart() {
  builder.reset();
  frames.assign({{Frame::Root}});
  payloads.clear();
  lists.clear();
  root = ir::Message();
}

ir::Message sema::readJson(SourceBuffer &buffer, const MessageType &type,
                           const Context &context) {
  if (type.isInferred() && !type.isFromJson)
    return bind(syntax::parseJson, buffer, type, context);
  JsonBinder binder(type, buffer.start(), context);
  if (buffer.isMapped())
    binder.copyStringsOutOf(buffer.text());
  syntax::parseJsonInto(buffer, binder, context);
  return binder.result();
}

std::optional<ir::Values> sema::readJsonValue(SourceBuffer &buffer,
                                              const Field &field,
                                              bool isElement,
                                              const Context &context) {
  TentativeDiagnostics reported(context.diags);
  JsonBinder binder(*field.owner, buffer.start(), context, &field, isElement);
  syntax::parseJson(buffer, binder, context);
  if (reported.hasErrors())
    return std::nullopt;
  return binder.result().all(field);
}
