//===- JsonBinder.cpp - From the AST of a JSON file to the typed tree -----===//
#include "cfgc/Basic/Limits.h"
#include "cfgc/Schema/Loader.h"
#include "cfgc/Sema/JsonScalars.h"
#include "cfgc/Sema/Scalars.h"
#include "cfgc/Syntax/Json.h"
#include "cfgc/Syntax/SyntaxError.h"

using namespace cfgc;
using namespace cfgc::sema;
using schema::Field;
using schema::MessageType;
using schema::WellKnown;
using syntax::Node;
using syntax::NodeKind;

static constexpr StringRef typeKey = "@type";

namespace {
/// The members of an `Any` that come before its "@type", and so cannot be bound
/// yet. Each object among them learns of its own "@type" on the way in, so no
/// node is held twice however deep such values nest.
class HeldNodes {
public:
  struct Held {
    Node node;
    uint32_t typeIndex = 0; ///< Of an object's "@type"; 0 if it has none.
  };

  void start(const Node &any) {
    held.assign({{any}});
    open.assign({0});
  }

  /// Returns whether the `Any` has now shown its type, or has ended.
  bool add(const Node &node) {
    uint32_t index = held.size();
    held.push_back({node});
    if (node.name() == typeKey && !held[open.back()].typeIndex)
      held[open.back()].typeIndex = index;
    if (node.opens())
      open.push_back(index);
    else if (node.kind == NodeKind::End)
      open.pop_back();
    return open.empty() || held[0].typeIndex;
  }

  ArrayRef<Held> all() const { return held; }
  const Node *typeOf(const Held &object) const {
    return object.typeIndex ? &held[object.typeIndex].node : nullptr;
  }

private:
  SmallVector<Held, 2> held;
  SmallVector<uint32_t> open;
};

/// An open object or array. Well-known types and maps make one of them stand
/// for several messages, or for none.
struct Frame {
  enum Kind : uint8_t {
    Root,     ///< The file itself.
    Fields,   ///< The members are fields of `type`.
    Elements, ///< Of `field`.
    Entries,  ///< Of the map `field`.
    Untyped,  ///< An `Any` of `type` whose "@type" is still to come.
    Boxed,    ///< An `Any` whose "value" is the JSON form of `type`.
    Skipped
  };

  Kind kind;
  unsigned outerDepth; ///< How many messages stay open when it ends.
  SourceLoc loc;
  const MessageType *type = nullptr;
  const Field *field = nullptr; ///< For an `Any`, its `value`.
  SourceLoc typeLoc;            ///< Of the "@type" of an `Any`.
  bool isEmpty = true;

  /// Its part of `JsonBinder::lists`, and a hash of those fields.
  uint32_t firstList = 0;
  uint64_t listBits = 0;
  bool mayRepeatList = false;
};

class JsonBinder final : public syntax::NodeSink {
public:
  JsonBinder(const MessageType &rootType, SourceLoc start,
             const Context &context)
      : rootType(rootType), start(start), context(context),
        diags(context.diags), builder(context.arena, diags),
        scalars(builder, context) {
    restart();
  }

  void take(ArrayRef<Node> nodes) override {
    for (const Node &node : nodes)
      visit(node);
  }

  void restart() override {
    builder.reset();
    frames.assign({{Frame::Root}});
    payloads.clear();
    lists.clear();
    depth = 0;
    root = ir::Message();
  }

  ir::Message result() const { return root; }

private:
  LLVM_ATTRIBUTE_ALWAYS_INLINE void visit(const Node &node);
  LLVM_ATTRIBUTE_ALWAYS_INLINE void bindMember(const Node &node);
  LLVM_ATTRIBUTE_ALWAYS_INLINE void bindValue(const Node &node,
                                              const Field &field);
  void bindRoot(const Node &node);
  void bindList(const Node &node, const Field &field);
  void bindEntry(const Node &node, const Field &field);
  void bindWellKnown(const Node &node, const MessageType &type);
  void bindBoxed(const Node &node);
  void refuseMember(const Node &node);
  void refuseValue(const Node &node, const Field &field, StringRef wanted);

  void beginAny(const Node &node, const MessageType &any);
  void hold(const Node &node);
  void resolveAny(const Node *typeMember);
  bool isTypeOfAny(const Node &member);

  Frame &push(Frame::Kind kind, const Node &node) {
    return frames.emplace_back(Frame{.kind = kind,
                                     .outerDepth = depthBeforeNode,
                                     .loc = node.loc(),
                                     .firstList = uint32_t(lists.size())});
  }
  void skip(const Node &node) {
    if (node.opens())
      push(Frame::Skipped, node);
  }
  void pop();
  void reportRepeatedLists(const Frame &frame);

  bool descend(SourceRange range);
  bool openPayload(SourceRange range, SourceLoc loc, const MessageType &type,
                   const Field &valueField);
  void closeTo(unsigned outerDepth);

  const MessageType &rootType;
  SourceLoc start;
  const Context &context;
  DiagnosticEngine &diags;
  ir::Builder builder;
  JsonScalarBinder scalars;
  ir::Message root;

  SmallVector<Frame, 16> frames;
  unsigned depth = 0; ///< How many messages are open.
  unsigned depthBeforeNode = 0;

  /// The open messages that an `Any` holds: the depth of each, and its field.
  SmallVector<std::pair<unsigned, const Field *>> payloads;
  /// The lists and maps of the open objects. The builder cannot tell that one
  /// was given twice, because in the text format they append.
  SmallVector<std::pair<uint32_t, SourceLoc>, 16> lists;

  HeldNodes held;
  const HeldNodes::Held *replayed = nullptr;
};
} // namespace

void JsonBinder::visit(const Node &node) {
  Frame &frame = frames.back();
  if (frame.kind == Frame::Untyped) [[unlikely]]
    return hold(node);
  if (node.kind == NodeKind::End)
    return pop();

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

void JsonBinder::pop() {
  const Frame &frame = frames.back();
  if (frame.kind == Frame::Fields) {
    if (frame.mayRepeatList) [[unlikely]]
      reportRepeatedLists(frame);
    lists.truncate(frame.firstList);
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
    reportJsonMismatch(node, formatText("'{}'", rootType.name()), "an object",
                       diags);
    return skip(node);
  }
  ++depth;
  builder.open(rootType, start);
  if (rootType.wellKnown == WellKnown::None)
    push(Frame::Fields, node).type = &rootType;
  else
    bindWellKnown(node, rootType);
}

static const Field *findField(const MessageType &type, StringRef key) {
  const Field *field = type.byTextName.findPadded(key);
  // Only a group or an extension can have a name that is for text alone.
  if (field && field->encoding != schema::Encoding::Delimited &&
      !field->isExtension())
    return field;
  return type.findInJson(key);
}

/// Whether `null` is a value of \p field, and not the lack of one.
static bool holdsNull(const Field &field) {
  return !field.isRepeated &&
         ((field.message && field.message->wellKnown == WellKnown::Value) ||
          (field.enumeration && field.enumeration->isNullValue));
}

void JsonBinder::bindMember(const Node &node) {
  const Field *field = findField(*frames.back().type, node.name());
  if (!field) [[unlikely]]
    return refuseMember(node);
  if (node.kind == NodeKind::Null && !holdsNull(*field))
    return;
  if (field->isDeprecated) [[unlikely]]
    reportDeprecated(*field, node.nameRange, diags);
  if (field->isRepeated)
    bindList(node, *field);
  else
    bindValue(node, *field);
}

static Severity severityOfUnknown(const Context &context) {
  return context.ignoresUnknown ? Severity::Warning : Severity::Error;
}

void JsonBinder::refuseMember(const Node &node) {
  if (!isTypeOfAny(node))
    reportUnknownField(node.name(), withinQuotes(node.nameRange, node.name()),
                       *frames.back().type, diags, severityOfUnknown(context));
  skip(node);
}

void JsonBinder::refuseValue(const Node &node, const Field &field,
                             StringRef wanted) {
  reportJsonMismatch(node, describeField(field), wanted, diags);
  if (!field.isRepeated)
    builder.addInvalid(field, node.loc());
  skip(node);
}

void JsonBinder::bindList(const Node &node, const Field &field) {
  bool isMap = field.isMap();
  if (node.kind != (isMap ? NodeKind::Message : NodeKind::List)) [[unlikely]]
    return refuseValue(node, field, isMap ? "an object" : "an array");
  Frame &object = frames.back();
  uint64_t bit = uint64_t{1} << field.index % 64;
  object.mayRepeatList |= (object.listBits & bit) != 0;
  object.listBits |= bit;
  lists.emplace_back(field.index, node.loc());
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

void JsonBinder::bindValue(const Node &node, const Field &field) {
  if (!field.isMessage()) {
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
  if (!descend(node.nameRange))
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

void JsonBinder::beginAny(const Node &node, const MessageType &any) {
  push(Frame::Untyped, node).type = &any;
  if (!replayed)
    return held.start(node);
  const Node *typeMember = held.typeOf(*replayed);
  if (!typeMember && replayed[1].node.kind != NodeKind::End)
    diags.report(node.valueRange, rule::MissingRequired,
                 "an Any needs a '@type' that says what it holds");
  resolveAny(typeMember);
}

void JsonBinder::hold(const Node &node) {
  if (!held.add(node))
    return;
  // Begin again, now that the type can be looked up.
  Frame untyped = frames.pop_back_val();
  depthBeforeNode = untyped.outerDepth;
  replayed = held.all().begin();
  beginAny(replayed->node, *untyped.type);
  while (++replayed != held.all().end())
    visit(replayed->node);
  replayed = nullptr;
}

/// Decides what the members of the Untyped frame are.
void JsonBinder::resolveAny(const Node *typeMember) {
  Frame &frame = frames.back();
  const MessageType &any = *frame.type;
  frame.kind = Frame::Skipped;
  if (!typeMember)
    return;
  if (typeMember->kind != NodeKind::String) {
    reportJsonMismatch(*typeMember, "'@type'", "a type URL", diags);
    return;
  }
  StringRef url = typeMember->text();
  const MessageType *type = schema::resolveTypeUrl(*any.pool, url);
  if (!type) {
    diags.report(typeMember->valueRange, rule::UnknownField,
                 severityOfUnknown(context), "no loaded file has the type '{}'",
                 url);
    return;
  }

  frame.type = type;
  frame.field = any.find("value");
  frame.typeLoc = typeMember->loc();
  builder.addString(*any.find("type_url"), frame.typeLoc, url);
  if (type->wellKnown != WellKnown::None)
    frame.kind = Frame::Boxed;
  else if (openPayload(typeMember->valueRange, frame.typeLoc, *type,
                       *frame.field))
    frame.kind = Frame::Fields;
}

bool JsonBinder::openPayload(SourceRange range, SourceLoc loc,
                             const MessageType &type, const Field &valueField) {
  if (!descend(range))
    return false;
  builder.open(type, loc);
  payloads.emplace_back(depth, &valueField);
  return true;
}

/// Whether \p member is a "@type" of the open `Any`. Reports a second one.
bool JsonBinder::isTypeOfAny(const Node &member) {
  SourceLoc first = frames.back().typeLoc;
  if (!first || member.name() != typeKey)
    return false;
  if (member.loc() != first)
    diags
        .report(member.nameRange, rule::DuplicateField,
                "'@type' is given twice")
        .note(first, "the earlier one is here");
  return true;
}

void JsonBinder::bindBoxed(const Node &node) {
  if (isTypeOfAny(node))
    return skip(node);
  Frame &frame = frames.back();
  frame.isEmpty = false;
  if (node.name() != "value")
    diags.report(node.nameRange, rule::UnknownField, severityOfUnknown(context),
                 "an Any that holds a {} has no '{}', only '@type' and 'value'",
                 frame.type->name(), node.name());
  else if (openPayload(node.valueRange, node.loc(), *frame.type, *frame.field))
    return bindWellKnown(node, *frame.type);
  skip(node);
}

ir::Message sema::readJson(SourceBuffer &buffer, const MessageType &type,
                           const Context &context) {
  if (type.isInferred())
    return bind(syntax::parseJson, buffer, type, context);
  JsonBinder binder(type, buffer.start(), context);
  syntax::parseJson(buffer, binder, context);
  return binder.result();
}
