//===- ValueErrors.cpp - Explaining and fixing invalid values -------------===//
#include "ValueErrors.h"

#include "cfgc/Basic/Strings.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/SyntaxError.h"

#include "llvm/ADT/StringSwitch.h"

using namespace cfgc;
using namespace cfgc::dialect;
using syntax::Node;

/// \p text without the double quotes around it, if it has any.
static StringRef unquote(StringRef text) {
  StringRef inner = text;
  return inner.consume_front("\"") && inner.consume_back("\"") && !inner.empty()
             ? inner
             : text;
}

/// The numbers between the \p separators of \p text, joined by \p joint. Empty
/// if the text has anything else.
static std::string rejoinNumbers(StringRef text, StringRef separators,
                                 StringRef joint) {
  SmallVector<StringRef> numbers;
  llvm::SplitString(text, numbers, separators);
  return llvm::all_of(numbers, isDigits) ? llvm::join(numbers, joint) : "";
}

void optest::reportBadInteger(const Node &node, const schema::Field &field,
                              DiagnosticEngine &diags) {
  StringRef text = node.text();
  DiagnosticBuilder diagnostic =
      diags.report(node.valueRange, rule::TypeMismatch,
                   "'{}' takes a decimal integer, not '{}'", field.name, text);
  if (StringRef digits = unquote(text.rtrim(',')); isDigits(digits))
    diagnostic.fix(digits);
  else if (text.equals_insensitive("true") || text.equals_insensitive("false"))
    diagnostic.suggestFix(text.equals_insensitive("true") ? "1" : "0");
}

void optest::reportUnknownChoice(const Node &node, const schema::Field &field,
                                 bool isDtype, DiagnosticEngine &diags) {
  auto names = field.enumeration->names();
  DiagnosticBuilder diagnostic = diags.report(
      node.valueRange, isDtype ? rule::OptestDtype : rule::OptestInitializer,
      "'{}' is {}, not '{}'", field.name, joinQuoted(names), node.text());
  std::string lowered = unquote(node.text()).lower();
  StringRef meant = llvm::StringSwitch<StringRef>(lowered)
                        .Cases({"float", "float32"}, "fp32")
                        .Cases({"double", "float64"}, "fp64")
                        .Default(lowered);
  if (field.enumeration->find(meant))
    diagnostic.fix(meant);
  else if (!isDtype) // The name nearest to `fp16` is that of another type.
    diagnostic.suggest(node.text(), names);
}

void optest::reportBadDims(const Node &node, DiagnosticEngine &diags) {
  StringRef text = node.text();
  DiagnosticBuilder diagnostic = diags.report(
      node.valueRange, rule::OptestDims,
      "'dims' takes integers joined by 'x', as in '8x3x32', not '{}'", text);
  std::string dims = rejoinNumbers(text, "xX*,[](){}\" ", "x");
  if (dims.empty())
    return;
  // In `8x` or `8xx8`, a dim may be missing.
  if (text.count('x') + text.count('X') + text.count('*') >
      StringRef(dims).count('x'))
    diagnostic.suggestFix(dims);
  else
    diagnostic.fix(dims);
}

/// The likeliest reason why \p text is not a LoD.
static StringRef explainLod(StringRef text) {
  std::string packed = text.str();
  llvm::erase_if(packed, llvm::isSpace);
  if (!StringRef(packed).starts_with("{{"))
    return "each level has braces of its own";
  if (StringRef(packed).contains("},"))
    return "levels have no comma between them";
  if (StringRef(packed).contains("{}"))
    return "a level has at least one offset";
  if (StringRef(packed).find_first_not_of("{},0123456789") != StringRef::npos)
    return "offsets are unsigned decimal integers";
  return "commas join the offsets, and a space may only follow a comma or a "
         "level that is not the last";
}

void optest::reportBadLod(const Node &node, DiagnosticEngine &diags) {
  DiagnosticBuilder diagnostic =
      diags.report(node.valueRange, rule::OptestLodSyntax,
                   "'lod' is written as in '{{{{0,2}} {{0,3,8}}}}': {}",
                   explainLod(node.text()));
  SmallVector<StringRef> pieces;
  llvm::SplitString(node.text(), pieces, "{}[]");
  std::vector<std::string> levels;
  for (StringRef piece : pieces) {
    constexpr StringRef separators = ", \t\r\n";
    if (piece.trim(separators).empty())
      continue;
    std::string offsets = rejoinNumbers(piece, separators, ",");
    if (offsets.empty())
      return;
    levels.push_back("{" + offsets + "}");
  }
  if (!levels.empty())
    diagnostic.fix("{" + llvm::join(levels, " ") + "}");
}

void optest::checkOddWord(StringRef word, const schema::Field &field,
                          const SourceBuffer &buffer, DiagnosticEngine &diags) {
  if (StringRef invisible = findInvisible(word); !invisible.empty()) {
    diags
        .report(buffer.rangeOf(invisible), rule::OptestOddWord,
                "Paddle reads {} as part of the word",
                syntax::describeCharacter(invisible))
        .suggestFix("");
    return;
  }
  // Only its operator knows whether the value of an attribute needs quotes.
  if (unquote(word) != word && !field.owner->isMapEntry)
    diags
        .report(buffer.rangeOf(word), rule::OptestOddWord,
                "Paddle keeps the quotes as part of '{}'", field.name)
        .fix(unquote(word));
}
