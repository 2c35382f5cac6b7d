//===- TextBinder.h - Binding an AST by the text format's rules -----------===//
//
// The binder keeps a stack of the open messages and lists. It looks up each
// node's name in the innermost one, converts the value to the field's type and
// adds it to an ir::Builder.
//
// take() handles any node. tryTake() is the fast path for a node that needs no
// diagnostic, and it is defined here so that the parser can inline it. The two
// share the functions that open, close and convert.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "ScalarValues.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace cfgc::sema {
class TextBinder final : public syntax::NodeSink {
  using Node = syntax::Node;
  using Field = schema::Field;

public:
  /// The root node is a message of \p type or, with \p field, that field's
  /// value.
  TextBinder(const schema::MessageType &type, const Context &context,
             const Field *field = nullptr, bool isElement = false)
      : builder(context.arena, context.diags), context(context),
        diags(context.diags),
        outermost{isElement ? Scope::List : Scope::Outside, &type, field} {
    restart();
  }

  void take(ArrayRef<Node> nodes) override;
  void restart() override;

  LLVM_ATTRIBUTE_ALWAYS_INLINE bool tryTake(const Node &node) {
    if (node.kind == syntax::NodeKind::End)
      return tryClose();
    const Field *field = fieldOf(node);
    if (!field ||
        (node.hasName() && (field->isDeprecated || scope().role >= Scope::Any ||
                            node.has(Node::HasError))))
      return false;
    if (!node.opens())
      return tryBindScalar(node, *field, builder);
    return !node.has(Node::HasError) && !needsColon(node, *field) &&
           tryOpen(node, *field);
  }

  /// The root, or the message around the field's value.
  ir::Message finish() { return outermost.field ? builder.close() : root; }

  ir::Builder builder;

private:
  struct Scope {
    enum Role : uint8_t {
      Message,  ///< The value of a field.
      List,     ///< The elements of `field`.
      Detached, ///< The root, or the message after a type URL.
      Outside,  ///< What is around the root node.
      Any,      ///< A message of the type `Any`, wherever it stands.
      Skipped   ///< A message or list that is not bound.
    };
    Role role;
    const schema::MessageType *type; ///< That of the innermost open message.
    const Field *field;
    SourceLoc loc; ///< For an Any that is not empty, that of its last field.
    bool isEmpty = true;
    bool isExpanded = false; ///< Whether an Any has a type URL as its field.
  };

  Scope &scope() { return scopes.back(); }

  /// The field that \p node names or is an element of, or null.
  LLVM_ATTRIBUTE_ALWAYS_INLINE const Field *fieldOf(const Node &node) {
    if (node.hasName())
      return scope().type->byTextName().findPadded(node.name());
    scope().isEmpty = false;
    return scope().field;
  }

  static bool needsColon(const Node &node, const Field &field) {
    return node.has(Node::WithoutColon) && !field.isMessage();
  }

  /// \p field is null for the root and for the message after a type URL.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void openMessage(const schema::MessageType &type,
                                                const Field *field,
                                                SourceLoc loc) {
    bool isAny = type.wellKnown == schema::WellKnown::Any;
    if (field && !isAny) [[likely]] {
      builder.open(*field, loc);
      scopes.emplace_back(Scope::Message, &type, nullptr, loc);
    } else {
      builder.open(type, loc);
      scopes.emplace_back(isAny ? Scope::Any : Scope::Detached, &type, field,
                          loc);
    }
  }

  /// Opens the message or list \p node, unless \p field cannot hold one.
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool tryOpen(const Node &node,
                                            const Field &field) {
    if (node.kind == syntax::NodeKind::Message && field.isMessage())
      openMessage(*field.message, &field, node.loc());
    else if (node.kind == syntax::NodeKind::List && field.isRepeated &&
             scope().role != Scope::List)
      scopes.emplace_back(Scope::List, scope().type, &field, node.loc());
    else
      return false;
    return true;
  }

  /// Closes the innermost scope if it is a Message or a List.
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool tryClose() {
    if (scope().role == Scope::Message)
      builder.close();
    else if (scope().role != Scope::List)
      return false;
    else if (scope().isEmpty)
      builder.addEmptyList(*scope().field, scope().loc);
    scopes.pop_back();
    return true;
  }

  void bindRoot(const Node &node);
  void bindNamed(const Node &node);
  void bindValue(const Node &node, const Field &field);
  void closeDetached();
  void skip(const Node &node);
  void skipNested(const Node &node);
  void expandAny(const Node &node);
  bool admitToAny(const Node &node, bool expands);
  void reportUnknown(const Node &node);
  void reportWrongShape(const Node &node, const Field &field);
  void reportNoTypeUrl(const Node &node);
  /// Type URLs resolve here, since an Any may itself be of another pool.
  const schema::Pool &rootPool() const { return *outermost.type->pool; }

  const Context &context;
  DiagnosticEngine &diags;
  UnknownFieldReporter unknownFields{builder, context};
  const Scope outermost;
  SmallVector<Scope, 16> scopes;
  /// The open nodes of a skipped value whose field name is reserved.
  std::vector<Node> reserved;
  ir::Message root;
  /// The inferred fields whose values were reported to vary in shape.
  llvm::SmallPtrSet<const Field *, 2> mixedFields;
};
} // namespace cfgc::sema
