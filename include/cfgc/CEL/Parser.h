//===- Parser.h - The syntax tree of an expression ------------------------===//
//
// An expression in CEL takes three steps:
//
//   const Expr *syntax = parseExpression(buffer, context);     // Once.
//   const Node *node = program.check(*syntax, scope, diags);   // Per schema.
//   Evaluator(program, config).getDatum(*node, datum);         // Per config.
//
// The first two give constant results, which threads may share.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/CEL/Value.h"
#include "cfgc/Syntax/ParseContext.h"

namespace cfgc::cel {
/// It lies in the parser's arena, and points into the buffer.
struct Expr {
  enum Form : uint8_t {
    Literal,
    Name,
    Select,   ///< `operands[0].name`
    Operator, ///< The name is its symbol, `[]` or `?:`.
    Call,     ///< `name(operands...)`
    Method,   ///< `operands[0].name(operands...)`
    List,
    Map ///< The operands are keys and values in turn.
  };

  SourceRange range() const { return buffer->rangeOf(text); }
  SourceRange nameRange() const { return buffer->rangeOf(nameText); }

  Form form;
  bool isAbsolute = false; ///< Whether a name has a leading dot.
  unsigned height = 1;
  const SourceBuffer *buffer;
  StringRef text;
  StringRef name;
  StringRef nameText; ///< Where the name or the operator is written.
  /// A whole chain of `&&` or of `||` is one operator.
  ArrayRef<const Expr *> operands;
  Value literal;
};

/// Reports the first mistake and returns null. The buffer may be an edited
/// copy, such as the content of a string, so that carets land in its file.
const Expr *parseExpression(const SourceBuffer &buffer,
                            syntax::ParseContext context);

/// The same for an expression that ends at a `}}`. It is taken off the front of
/// \p rest, which is the end of the buffer's text.
const Expr *parseInterpolation(StringRef &rest, const SourceBuffer &buffer,
                               syntax::ParseContext context);

/// Adds what looks like the full name of an extension or a message in \p expr.
void addQualifiedNames(const Expr &expr, std::set<std::string> &names);

/// Whether \p name is an identifier that CEL does not reserve.
bool isVariableName(StringRef name);
} // namespace cfgc::cel
