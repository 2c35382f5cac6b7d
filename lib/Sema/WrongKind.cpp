//===- WrongKind.cpp - A scalar that its field does not take --------------===//
#include "WrongKind.h"
#include "ScalarValues.h"
#include "cfgc/Syntax/Names.h"
#include "cfgc/Syntax/TextProtoEditor.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using schema::Field;
using schema::Kind;
using syntax::Node;
using syntax::NodeKind;

/// Whether \p text, without its quotes, is a decimal number that fits \p field.
static bool isNumberFor(StringRef text, const Field &field) {
  StringRef digits = text.drop_front(text.starts_with("-"));
  // A leading zero would make it octal.
  if (digits.empty() || !llvm::isDigit(digits[0]) ||
      (digits.size() > 1 && digits[0] == '0' && digits[1] != '.'))
    return false;
  if (field.kind == Kind::Float || field.kind == Kind::Double) {
    double real = 0;
    return text.size() < 32 && !text.getAsDouble(real);
  }
  auto [min, max] = sema::rangeOf(field.kind);
  uint64_t magnitude = 0;
  return field.isNumeric() && field.kind != Kind::Bool &&
         !digits.getAsInteger(10, magnitude) &&
         (digits == text ? magnitude <= max
                         : min && magnitude <= -uint64_t(min));
}

static void fixText(DiagnosticBuilder diagnostic, const Node &node,
                    const DiagnosticEngine &diags) {
  // These say that there is no value, and are no text.
  if (llvm::is_contained<StringRef>({"null", "NULL", "None", "nil"},
                                    node.text()))
    return;
  syntax::TextProtoEditor editor(diags, node.loc());
  if (Replacement words = editor.quoteWords(); words.range.begin)
    diagnostic.suggestFix(words);
  else
    diagnostic.suggestFix('"' + node.signedText() + '"');
}

/// This offers no fix, which would break the script that replaces the word.
static void explainWord(DiagnosticBuilder diagnostic, const Node &node) {
  if (node.kind == NodeKind::Word && syntax::isBarePlaceholder(node.text()))
    diagnostic.advise(
        formatText("it looks like a placeholder, which is written '${{{}}}'",
                   node.text()));
}

static void fixBool(DiagnosticBuilder diagnostic, const Node &node) {
  std::string word = StringRef(node.signedText()).lower();
  if (word == "true" || word == "false") {
    diagnostic.suggest(word);
    if (node.kind == NodeKind::String)
      diagnostic.fix(word);
  } else if (word == "yes" || word == "on") {
    diagnostic.suggest("true");
  } else if (word == "no" || word == "off") {
    diagnostic.suggest("false");
  } else {
    NameMatcher matcher(word);
    matcher.consider("true");
    matcher.consider("false");
    if (matcher.isTypo())
      diagnostic.suggest(matcher.best());
    else
      explainWord(diagnostic, node);
  }
}

static void fixQuotedEnumValue(DiagnosticBuilder diagnostic, StringRef text,
                               const Field &field) {
  if (field.enumeration->find(text))
    diagnostic.suggest(text).fix(text);
  else
    diagnostic.suggest(
        field.owner->pool->hints.findMeant(text, field.enumeration->names()));
}

static void fixQuotedNumbers(DiagnosticBuilder diagnostic, const Node &node,
                             const Field &field) {
  StringRef text = node.text();
  if (isNumberFor(text, field)) {
    diagnostic.fix(text);
    return;
  }
  if (text.ends_with("]") && text.consume_front("["))
    text = text.drop_back();
  SmallVector<StringRef> numbers;
  for (StringRef number : llvm::split(text, ','))
    if (!isNumberFor(numbers.emplace_back(number.trim(' ')), field))
      return;
  if (field.isRepeated && node.hasName())
    diagnostic.suggestFix(formatText("[{}]", llvm::join(numbers, ", ")));
}

/// For `4.0` or `1e3` as an integer, and `010` as a real number.
static void fixNumber(DiagnosticBuilder diagnostic, const Node &node,
                      const Field &field) {
  std::string number = node.isNegative() ? "-" : "";
  if (node.kind == NodeKind::Octal) {
    number += node.text().drop_back().ltrim('0');
    number += node.text().back();
  } else if (node.kind == NodeKind::Float) {
    double value = syntax::decodeFloat(node.text());
    // In much of the world, `1.000` is a thousand.
    if (value != std::trunc(value) || value >= 0x1p53 ||
        node.text().ends_with(".000"))
      return;
    number += llvm::utostr(uint64_t(value));
  }
  if (isNumberFor(number, field))
    diagnostic.suggestFix(number);
}

void sema::reportWrongKind(const Node &node, const Field &field,
                           DiagnosticEngine &diags) {
  DiagnosticBuilder diagnostic = reportMismatch(node, field, diags);
  if (!diagnostic || node.kind == NodeKind::Null)
    return;
  bool isString = node.kind == NodeKind::String;
  if (field.isText())
    fixText(diagnostic, node, diags);
  else if (field.kind == Kind::Bool)
    fixBool(diagnostic, node);
  else if (field.enumeration && isString)
    fixQuotedEnumValue(diagnostic, node.text(), field);
  else if (isString)
    fixQuotedNumbers(diagnostic, node, field);
  else if (node.kind == NodeKind::Word && field.isNumeric())
    explainWord(diagnostic, node);
  else
    fixNumber(diagnostic, node, field);
}
