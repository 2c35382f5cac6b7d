//===- Parser.cpp - Building the syntax tree of an expression -------------===//
#include "cfgc/CEL/Parser.h"
#include "Literals.h"
#include "cfgc/Syntax/Names.h"

#include "CELGrammar.h"

#include "llvm/ADT/StringSwitch.h"

using namespace cfgc;
using namespace cfgc::cel;
using syntax::CELGrammar;
using syntax::spanning;
using syntax::SyntaxError;
using syntax::Token;

namespace {
/// Keeps the tokens and the finished operands of the open rules on two stacks.
/// When a rule ends, it reduces its part of both to one expression.
class ExprBuilder : public syntax::BuilderBase<CELGrammar> {
public:
  ExprBuilder(const SourceBuffer &buffer, syntax::ParseContext context)
      : buffer(buffer), context(context) {}

  /// Takes what it has parsed off \p text.
  const Expr *parse(StringRef &text, Rule start) {
    syntax::parse<CELGrammar>(text, start, *this, context.parser);
    if (hasFailed)
      return nullptr;
    text = text.drop_front(previous.end() - text.begin());
    return operands.back();
  }

  void enter(Rule) { frames.push_back({tokens.size(), operands.size()}); }
  void token(Rule rule, Token token);
  void exit(Rule rule);
  void error(Rule rule, const SyntaxError &error);

private:
  using Operands = ArrayRef<const Expr *>;
  struct Frame {
    size_t firstToken, firstOperand;
  };

  Expr *make(Expr::Form form, StringRef text, StringRef name = {},
             Operands parts = {});
  const Expr *reduce(Rule rule, ArrayRef<Token> own, Operands parts);
  const Expr *reduceConditionals(ArrayRef<Token> own, Operands parts);
  const Expr *reduceName(ArrayRef<Token> own, Operands parts);
  const Expr *reduceLiteral(Token token);

  const SourceBuffer &buffer;
  syntax::ParseContext context;
  SmallVector<Frame, 32> frames;
  SmallVector<Token, 16> tokens;
  SmallVector<const Expr *, 16> operands;
  Token previous;
  /// The last unary minus, which belongs to a number that follows it at once.
  Token sign;
  bool hasFailed = false;
};
} // namespace

Expr *ExprBuilder::make(Expr::Form form, StringRef text, StringRef name,
                        Operands parts) {
  auto *copy = context.arena.allocate<const Expr *>(parts.size());
  llvm::copy(parts, copy);
  Expr *expr = context.arena.create(Expr{.form = form,
                                         .buffer = &buffer,
                                         .text = text,
                                         .name = name,
                                         .nameText = name,
                                         .operands = {copy, parts.size()}});
  for (const Expr *part : parts)
    expr->height = std::max(expr->height, part->height + 1);
  if (expr->height > limits::expressionDepth && !std::exchange(hasFailed, true))
    context.diags.report(expr->range(), rule::Limit,
                         "the expression nests more than {} deep",
                         limits::expressionDepth);
  return expr;
}

void ExprBuilder::token(Rule rule, Token token) {
  constexpr syntax::TokenSet beforeElement{Tok::Comma, Tok::LBracket,
                                           Tok::LBrace};
  if (token.kind == Tok::Comma && beforeElement.contains(previous.kind))
    error(rule, {previous, token, {Tok::Int}});
  if (rule != Rule::Literal)
    sign = rule == Rule::Unary && token.kind == Tok::Minus ? token : Token();
  tokens.push_back(token);
  previous = token;
}

const Expr *ExprBuilder::reduceLiteral(Token token) {
  // Only with its sign does the least int fit.
  bool isNegative = sign.size && token.kind == Tok::Int;
  std::optional<Value> value = Value();
  if (token.kind == Tok::Int || token.kind == Tok::UInt)
    value = decodeInteger(token.text(), isNegative, buffer, context.diags);
  else if (token.kind == Tok::Double)
    value = decodeDouble(token.text(), buffer, context.diags);
  else if (token.kind == Tok::String)
    value = decodeString(token.text(), buffer, context);
  else if (token.kind != Tok::Null)
    value = Value::ofBool(token.kind == Tok::True);
  hasFailed |= !value;

  Expr *expr =
      make(Expr::Literal,
           isNegative ? spanning(sign.text(), token.text()) : token.text());
  expr->literal = value.value_or(Value());
  return expr;
}

/// Reduces a reference or a selection, with the arguments that it may have.
const Expr *ExprBuilder::reduceName(ArrayRef<Token> own, Operands parts) {
  Token name = own[own[0].kind == Tok::Dot];
  bool isCall = own.back().kind == Tok::RParen;
  bool hasReceiver = !parts.empty() && parts[0]->text.begin() < name.begin;
  Expr *expr = make(
      hasReceiver ? (isCall ? Expr::Method : Expr::Select)
                  : (isCall ? Expr::Call : Expr::Name),
      spanning(hasReceiver ? parts[0]->text : own[0].text(), own.back().text()),
      name.text(), parts);
  expr->name = name.text().trim('`');
  expr->isAbsolute = !hasReceiver && own[0].kind == Tok::Dot;
  return expr;
}

const Expr *ExprBuilder::reduceConditionals(ArrayRef<Token> own,
                                            Operands parts) {
  const Expr *otherwise = parts.back();
  for (size_t at = own.size(); at != 0;) {
    at -= 2;
    Expr *expr =
        make(Expr::Operator, spanning(parts[at]->text, otherwise->text),
             own[at].text(), {parts[at], parts[at + 1], otherwise});
    expr->name = "?:";
    otherwise = expr;
  }
  return otherwise;
}

/// \p own are the tokens that \p rule has matched, and are never none.
const Expr *ExprBuilder::reduce(Rule rule, ArrayRef<Token> own,
                                Operands parts) {
  StringRef delimited = spanning(own.front().text(), own.back().text());
  switch (rule) {
  case Rule::Expression:
    return reduceConditionals(own, parts);
  case Rule::Disjunction:
  case Rule::Conjunction:
    return make(Expr::Operator, spanning(parts[0]->text, parts.back()->text),
                own[0].text(), parts);
  case Rule::Relation:
  case Rule::Sum:
  case Rule::Product: {
    const Expr *left = parts[0];
    for (auto [symbol, right] : llvm::zip_equal(own, parts.drop_front()))
      left = make(Expr::Operator, spanning(left->text, right->text),
                  symbol.text(), {left, right});
    return left;
  }
  case Rule::Unary: {
    const Expr *operand = parts[0];
    for (Token symbol : llvm::reverse(own))
      if (symbol.begin != operand->text.begin()) // Else it is a literal's sign.
        operand = make(Expr::Operator, spanning(symbol.text(), operand->text),
                       symbol.text(), operand);
    return operand;
  }
  case Rule::Index: {
    Expr *expr = make(Expr::Operator, spanning(parts[0]->text, delimited),
                      delimited, parts);
    expr->name = "[]";
    return expr;
  }
  case Rule::Selection:
  case Rule::Reference:
    return reduceName(own, parts);
  case Rule::Literal:
    return reduceLiteral(own[0]);
  case Rule::Group: {
    Expr *expr = context.arena.create(*parts[0]);
    expr->text = delimited;
    return expr;
  }
  case Rule::List:
    return make(Expr::List, delimited, {}, parts);
  case Rule::Map:
    return make(Expr::Map, delimited, {}, parts);
  default:
    return parts[0];
  }
}

void ExprBuilder::exit(Rule rule) {
  auto [firstToken, firstOperand] = frames.pop_back_val();
  // The parts of arguments and entries are left to the rule around them.
  if (hasFailed || firstToken == tokens.size() || rule == Rule::Arguments ||
      rule == Rule::Entry)
    return;
  // A suffix applies to the operand before it.
  firstOperand -= rule == Rule::Selection || rule == Rule::Index;
  const Expr *expr = reduce(rule, ArrayRef(tokens).drop_front(firstToken),
                            ArrayRef(operands).drop_front(firstOperand));
  tokens.truncate(firstToken);
  operands.truncate(firstOperand);
  operands.push_back(expr);
}

/// What CEL has for an operator of another language.
static StringRef translateOperator(StringRef text) {
  return llvm::StringSwitch<StringRef>(text)
      .Case("=", "==")
      .CasesLower({"&", "and"}, "&&")
      .CasesLower({"|", "or"}, "||")
      .Default("");
}

static StringRef describeExpected(CELGrammar::Rule rule,
                                  const SyntaxError &error) {
  using enum CELGrammar::Rule;
  using Tok = CELGrammar::Tok;
  if (error.previous.kind == Tok::Dot)
    return "a name";
  if (error.expected.contains(Tok::Int))
    return "a value";
  switch (rule) {
  case Interpolation:
    return "'}}'";
  case Expression:
  case Entry:
    return "':'";
  case Index:
    return "']'";
  case Group:
    return "')'";
  case Arguments:
    return "',' or ')'";
  case List:
    return "',' or ']'";
  case Map:
    return "',' or '}'";
  default:
    return "an operator";
  }
}

void ExprBuilder::error(Rule rule, const SyntaxError &error) {
  if (std::exchange(hasFailed, true))
    return;
  DiagnosticEngine &diags = context.diags;
  Token before = error.previous, found = error.found;
  SourceRange range = buffer.rangeOf(found.text());
  if (error.isTooDeep) {
    syntax::reportExpected("", error, buffer, diags);
  } else if (found.kind == Tok::Other &&
             StringRef("\"'`").contains(*found.begin)) {
    diags.report(range, rule::Syntax, "this quote is never closed");
  } else if (found.kind == Tok::LBrace && before.kind == Tok::Name) {
    diags.report(range, rule::Syntax,
                 "cfgc does not support message literals; compare the fields "
                 "one by one");
  } else if (found.kind == Tok::Question &&
             StringRef(".[{,").contains(*before.begin)) {
    diags.report(range, rule::Syntax,
                 "cfgc does not support optional types; test with has() or "
                 "'in'");
  } else if (before.text() == "not") {
    diags
        .report(buffer.rangeOf(before.text()), rule::Syntax,
                "'not' is not an operator")
        .suggest("!");
  } else if (found.isEnd()) {
    diags.report(buffer.locOf(before.end()), rule::Syntax,
                 "expected {}, found the end of the expression",
                 describeExpected(rule, error));
  } else {
    diags
        .report(range, rule::Syntax, "expected {}, found {}",
                describeExpected(rule, error), syntax::describeToken(found))
        .suggest(error.expected.contains(Tok::Name)
                     ? ""
                     : translateOperator(found.text()));
  }
}

const Expr *cel::parseExpression(const SourceBuffer &buffer,
                                 syntax::ParseContext context) {
  StringRef text = buffer.text();
  return ExprBuilder(buffer, context).parse(text, CELGrammar::Rule::Whole);
}

const Expr *cel::parseInterpolation(StringRef &rest, const SourceBuffer &buffer,
                                    syntax::ParseContext context) {
  return ExprBuilder(buffer, context)
      .parse(rest, CELGrammar::Rule::Interpolation);
}

bool cel::isVariableName(StringRef name) {
  static constexpr StringRef reserved[] = {
      "as",       "break",   "const",  "continue", "else", "false", "for",
      "function", "if",      "import", "in",       "let",  "loop",  "namespace",
      "null",     "package", "return", "true",     "var",  "void",  "while"};
  return syntax::isIdentifier(name) && !llvm::is_contained(reserved, name);
}
