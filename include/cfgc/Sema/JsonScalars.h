//===- JsonScalars.h - Typing one scalar of a JSON file -------------------===//
#pragma once

#include "cfgc/IR/Builder.h"
#include "cfgc/Sema/Sema.h"

namespace cfgc::sema {
/// Adds scalars to the open message as ProtoJSON reads them. A value that is
/// written as in the text format goes through bindScalar.
class JsonScalarBinder {
public:
  JsonScalarBinder(ir::Builder &builder, const Context &context)
      : builder(builder), arena(context.arena), diags(context.diags) {}

  /// Adds \p node, which may be any node, as a value of \p field, which is not
  /// a message. Reports one that does not fit, and adds an invalid value.
  void bind(const syntax::Node &node, const schema::Field &field) {
    // The parser has checked the UTF-8.
    if (field.kind == schema::Kind::String &&
        node.kind == syntax::NodeKind::String)
      builder.addString(field, node.loc(), node.text(),
                        node.has(syntax::Node::Verbatim));
    else
      bindOther(node, field);
  }

  /// Adds the enum value that the string \p node names.
  void bindEnumName(const syntax::Node &node, const schema::Field &field);

  /// Adds the name of \p member as the key of the open map entry, which
  /// is not a string.
  void bindKey(const syntax::Node &member, const schema::Field &keyField);

  /// These fill the open message of \p type from a string.
  void bindTimestamp(const syntax::Node &node, const schema::MessageType &type);
  void bindDuration(const syntax::Node &node, const schema::MessageType &type);
  void bindFieldMask(const syntax::Node &node, const schema::MessageType &type);

private:
  void bindOther(const syntax::Node &node, const schema::Field &field);
  bool bindInteger(const syntax::Node &node, const schema::Field &field);
  bool bindReal(const syntax::Node &node, const schema::Field &field);
  bool bindEnum(const syntax::Node &node, const schema::Field &field);
  bool bindBytes(const syntax::Node &node, const schema::Field &field);
  void refuseTooLarge(const syntax::Node &node, const schema::Field &field);
  void addReal(StringRef magnitude, bool isNegative, const syntax::Node &node,
               const schema::Field &field);
  void addTime(int64_t seconds, int32_t nanos, const syntax::Node &node,
               const schema::MessageType &type);

  ir::Builder &builder;
  Arena &arena;
  DiagnosticEngine &diags;
};

/// Reports "\p subject takes \p wanted, not an array", unless \p node is an
/// error already.
DiagnosticBuilder reportJsonMismatch(const syntax::Node &node,
                                     StringRef subject, StringRef wanted,
                                     DiagnosticEngine &diags);

/// Where a string's \p text was written, so that a fix keeps the quotes.
SourceRange withinQuotes(SourceRange range, StringRef text);
} // namespace cfgc::sema
