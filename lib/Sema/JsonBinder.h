//===- JsonBinder.h - From the AST of a JSON file to the typed tree -------===//
//
// The binder keeps a stack of JsonFrames, one for each open object or array,
// whose kind says what the nodes directly inside it mean. In the text format
// each `{` is one message, but in ProtoJSON the two do not correspond:
//
//   {"limits": {"cpu": 2}}   The inner object is a map, so it is no message,
//                            but each of its members is an entry message.
//   {"extra": [1]}           For a google.protobuf.Value, the array is a Value
//                            and a ListValue, and `1` is another Value.
//
// So a node may open any number of messages in the ir::Builder. The binder
// notes the builder's depth before the node, and closes back to that depth when
// the node ends: at once for a scalar, and at its frame's end otherwise.
//
// An `Any` cannot be bound until its "@type" has been read, which may come
// last. JsonAny.cpp buffers the nodes up to there and then replays them.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/Sema/JsonScalars.h"
#include "cfgc/Sema/Scalars.h"

namespace cfgc::sema {
/// The members of an `Any` that come before its "@type", and so cannot be bound
/// yet. Each object among them records where its own "@type" is, so no node is
/// buffered twice, however deep such values nest.
class HeldNodes {
public:
  struct Held {
    syntax::Node node;
    uint32_t typeIndex = 0; ///< The index of an object's "@type", or 0.
  };

  void start(const syntax::Node &any) {
    held.assign({{any}});
    open.assign({0});
  }

  /// Returns whether the `Any` has now shown its type, or has ended.
  bool add(const syntax::Node &node);

  ArrayRef<Held> all() const { return held; }
  const syntax::Node *typeOf(const Held &object) const {
    return object.typeIndex ? &held[object.typeIndex].node : nullptr;
  }

private:
  SmallVector<Held, 2> held;
  SmallVector<uint32_t> open;
};

/// An open object or array.
struct JsonFrame {
  enum Kind : uint8_t {
    Root,     ///< The file itself.
    Fields,   ///< The members are fields of `type`.
    Elements, ///< The elements are those of `field`.
    Entries,  ///< The members are entries of the map `field`.
    Untyped,  ///< An `Any` of `type` whose "@type" is still to come.
    Boxed,    ///< An `Any` whose "value" is the JSON form of `type`.
    Skipped
  };

  Kind kind;
  unsigned outerDepth; ///< How many messages stay open when it ends.
  SourceLoc loc;
  const schema::MessageType *type = nullptr;
  const schema::Field *field = nullptr; ///< For an `Any`, its `value`.
  SourceLoc typeLoc;                    ///< Where an `Any` has its "@type".
  bool isEmpty = true;
  uint32_t firstList = 0; ///< Where its part of `JsonBinder::lists` starts.
};

class JsonBinder final : public syntax::NodeSink {
public:
  /// With a \p target, the file holds only the content of that field of the
  /// root, or with \p isElement one element of it.
  JsonBinder(const schema::MessageType &rootType, SourceLoc start,
             const Context &context, const schema::Field *target = nullptr,
             bool isElement = false)
      : rootType(rootType), target(target), isElement(isElement), start(start),
        context(context), diags(context.diags), builder(context.arena, diags),
        scalars(builder, context) {
    restart();
  }

  void take(ArrayRef<syntax::Node> nodes) override;
  void restart() override;
  /// The fast path, for a node that has the shape that its field takes.
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool tryTake(const syntax::Node &node);

  void copyStringsOutOf(StringRef text) { builder.copyStringsOutOf(text); }
  ir::Message result() const { return root; }

private:
  using Frame = JsonFrame;

  void visit(const syntax::Node &node);
  void bindMember(const syntax::Node &node);
  void bindValue(const syntax::Node &node, const schema::Field &field);
  void bindRoot(const syntax::Node &node);
  void bindList(const syntax::Node &node, const schema::Field &field);
  void openList(const syntax::Node &node, const schema::Field &field);
  void openEntry(const syntax::Node &node, const schema::Field &map);
  void bindEntry(const syntax::Node &node, const schema::Field &field);
  void bindWellKnown(const syntax::Node &node, const schema::MessageType &type);
  void bindBoxed(const syntax::Node &node);
  void bindNull(const syntax::Node &node, const schema::Field &field);
  bool dropsEnumName(const syntax::Node &node, const schema::Field &field);
  void refuseMember(const syntax::Node &node);
  void refuseValue(const syntax::Node &node, const schema::Field &field,
                   syntax::NodeKind wanted);

  bool expectShape(const syntax::Node &node, syntax::NodeKind kind,
                   StringRef subject);

  void beginAny(const syntax::Node &node, const schema::MessageType &any);
  void hold(const syntax::Node &node);
  void resolveAny(const syntax::Node *typeMember);
  void refuseTypeUrl(const syntax::Node &typeMember);
  bool isTypeOfAny(const syntax::Node &member);

  LLVM_ATTRIBUTE_ALWAYS_INLINE Frame &push(Frame::Kind kind,
                                           const syntax::Node &node) {
    return frames.emplace_back(Frame{.kind = kind,
                                     .outerDepth = depthBeforeNode,
                                     .loc = node.loc(),
                                     .firstList = uint32_t(lists.size())});
  }
  void skip(const syntax::Node &node) {
    if (node.opens())
      push(Frame::Skipped, node);
  }
  void pop(const syntax::Node &end);
  void reportRepeatedLists(const Frame &frame);

  bool checkDepth(SourceRange range);
  bool openPayload(SourceRange range, SourceLoc loc,
                   const schema::MessageType &type,
                   const schema::Field &valueField);
  void closeTo(unsigned outerDepth);

  const schema::MessageType &rootType;
  const schema::Field *target;
  bool isElement;
  SourceLoc start;
  const Context &context;
  DiagnosticEngine &diags;
  ir::Builder builder;
  JsonScalarBinder scalars;
  UnknownFieldReporter unknownFields{builder, context};
  ir::Message root;

  SmallVector<Frame, 16> frames;
  unsigned depthBeforeNode = 0; ///< How many messages were open before it.

  /// The open messages that an `Any` holds: the depth of each, and its field.
  SmallVector<std::pair<unsigned, const schema::Field *>> payloads;
  /// The lists, maps and nulls of the open objects. The builder cannot tell
  /// that one was given twice, because in the text format lists append.
  SmallVector<std::pair<uint32_t, SourceLoc>, 16> lists;

  HeldNodes held;
  const HeldNodes::Held *replayed = nullptr;
};
} // namespace cfgc::sema
