//===- JsonBinder.h - From the AST of a JSON file to the typed tree -------===//
#pragma once

#include "cfgc/Sema/JsonScalars.h"
#include "cfgc/Sema/Scalars.h"

namespace cfgc::sema {
/// The members of an `Any` that come before its "@type", and so cannot be bound
/// yet. Each object among them learns of its own "@type" on the way in, so no
/// node is held twice however deep such values nest.
class HeldNodes {
public:
  struct Held {
    syntax::Node node;
    uint32_t typeIndex = 0; ///< Of an object's "@type"; 0 if it has none.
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

/// An open object or array. Well-known types and maps make one of them stand
/// for several messages, or for none.
struct JsonFrame {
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
  const schema::MessageType *type = nullptr;
  const schema::Field *field = nullptr; ///< For an `Any`, its `value`.
  SourceLoc typeLoc;                    ///< Of the "@type" of an `Any`.
  bool isEmpty = true;

  /// Its part of `JsonBinder::lists`, and a hash of those fields.
  uint32_t firstList = 0;
  uint64_t listBits = 0;
  bool mayRepeatList = false;
};

class JsonBinder final : public syntax::NodeSink {
public:
  JsonBinder(const schema::MessageType &rootType, SourceLoc start,
             const Context &context)
      : rootType(rootType), start(start), context(context),
        diags(context.diags), builder(context.arena, diags),
        scalars(builder, context) {
    restart();
  }

  void take(ArrayRef<syntax::Node> nodes) override;
  void restart() override;

  ir::Message result() const { return root; }

private:
  using Frame = JsonFrame;

  void visit(const syntax::Node &node);
  void bindMember(const syntax::Node &node);
  void bindValue(const syntax::Node &node, const schema::Field &field);
  void bindRoot(const syntax::Node &node);
  void bindList(const syntax::Node &node, const schema::Field &field);
  void bindEntry(const syntax::Node &node, const schema::Field &field);
  void bindWellKnown(const syntax::Node &node, const schema::MessageType &type);
  void bindBoxed(const syntax::Node &node);
  void bindNull(const syntax::Node &node, const schema::Field &field);
  void noteKey(const syntax::Node &node, const schema::Field &field);
  bool dropsEnumName(const syntax::Node &node, const schema::Field &field);
  void refuseMember(const syntax::Node &node);
  void refuseValue(const syntax::Node &node, const schema::Field &field,
                   StringRef wanted);

  void beginAny(const syntax::Node &node, const schema::MessageType &any);
  void hold(const syntax::Node &node);
  void resolveAny(const syntax::Node *typeMember);
  bool isTypeOfAny(const syntax::Node &member);

  Frame &push(Frame::Kind kind, const syntax::Node &node) {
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

  bool descend(SourceRange range);
  bool openPayload(SourceRange range, SourceLoc loc,
                   const schema::MessageType &type,
                   const schema::Field &valueField);
  void closeTo(unsigned outerDepth);

  const schema::MessageType &rootType;
  SourceLoc start;
  const Context &context;
  DiagnosticEngine &diags;
  ir::Builder builder;
  JsonScalarBinder scalars;
  UnknownFieldReporter unknownFields{builder, context};
  ir::Message root;

  SmallVector<Frame, 16> frames;
  unsigned depth = 0; ///< How many messages are open.
  unsigned depthBeforeNode = 0;

  /// The open messages that an `Any` holds: the depth of each, and its field.
  SmallVector<std::pair<unsigned, const schema::Field *>> payloads;
  /// The lists, maps and nulls of the open objects. The builder cannot tell
  /// that one was given twice, because in the text format lists append.
  SmallVector<std::pair<uint32_t, SourceLoc>, 16> lists;

  HeldNodes held;
  const HeldNodes::Held *replayed = nullptr;
};
} // namespace cfgc::sema
