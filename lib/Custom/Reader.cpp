//===- Reader.cpp - Parsing the strings of a `rule` -----------------------===//
#include "Reader.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/TextProto.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::custom;

namespace {
class Reader {
public:
  Reader(SourceBuffer &buffer, syntax::ParseContext context)
      : buffer(buffer), context(context) {}

  ParsedRule read(ir::Message entry);

private:
  const SourceBuffer *contentOf(ir::Value string) {
    return string ? syntax::addStringValue(buffer, string.loc(), context.diags)
                  : nullptr;
  }
  SourceRange rangeOf(ir::Value string) {
    const SourceBuffer *content = contentOf(string);
    return content ? content->rangeOf(content->text()) : string.loc();
  }
  const cel::Expr *noteNames(const cel::Expr *expr);
  const cel::Expr *readExpression(ir::Value string);
  void readLet(ir::Message let);
  void readMessage(ir::Value string);

  SourceBuffer &buffer;
  syntax::ParseContext context;
  ParsedRule parsed{};
};
} // namespace

static bool readsRoot(const cel::Expr *expr) {
  return (expr->form == cel::Expr::Name && expr->name == "root") ||
         llvm::any_of(expr->operands, readsRoot);
}

const cel::Expr *Reader::noteNames(const cel::Expr *expr) {
  if (expr) {
    cel::addQualifiedNames(*expr, parsed.qualifiedNames);
    parsed.readsRoot |= readsRoot(expr);
  }
  return expr;
}

/// The result is null if the field is absent or has a mistake.
const cel::Expr *Reader::readExpression(ir::Value string) {
  const SourceBuffer *content = contentOf(string);
  return content ? noteNames(cel::parseExpression(*content, context)) : nullptr;
}

void Reader::readLet(ir::Message let) {
  StringRef name = let["name"].asString();
  if (!cel::isVariableName(name))
    context.diags.report(rangeOf(let["name"]), rule::Syntax,
                         "'{}' cannot name a value", name);
  else if (llvm::is_contained({"this", "root", "file", "it"}, name) ||
           llvm::is_contained(llvm::make_first_range(parsed.lets), name))
    context.diags.report(rangeOf(let["name"]), rule::Syntax,
                         "the name '{}' is taken", name);
  parsed.lets.emplace_back(name, readExpression(let["value"]));
}

void Reader::readMessage(ir::Value string) {
  const SourceBuffer *content = contentOf(string);
  for (StringRef rest = content ? content->text() : ""; !rest.empty();) {
    StringRef text = rest.take_front(rest.find("{{"));
    rest = rest.drop_front(text.size());
    const cel::Expr *value = nullptr;
    if (rest.consume_front("{{") &&
        !(value = noteNames(cel::parseInterpolation(rest, *content, context))))
      return;
    parsed.message.push_back({text, value});
  }
}

static Severity severityOf(ir::Value given) {
  return !given || given.enumName() == "ERROR" ? Severity::Error
         : given.enumName() == "WARNING"       ? Severity::Warning
                                               : Severity::Off;
}

/// The one line that `--list-rules` and SARIF give for the rule.
static std::string summarize(ir::Message entry) {
  std::string help = formatText("In each `{}`", entry["type"].asString());
  if (ir::Value when = entry["when"])
    help += formatText(" with `{}`", when.asString());
  if (ir::Value each = entry["each"])
    help += formatText(", for each of `{}`", each.asString());
  if (ir::Value key = entry["unique"])
    help += formatText(", `{}` must be unique{}.", key.asString(),
                       entry["across_files"].asBool() ? " across files" : "");
  else
    help += formatText(", `{}` must hold.", entry["require"].asString());
  SmallVector<StringRef, 32> words;
  llvm::SplitString(help, words);
  return makePrintable(llvm::join(words, " "));
}

ParsedRule Reader::read(ir::Message entry) {
  TentativeDiagnostics mistakes(context.diags);
  parsed.rule = {.name = entry["id"].asString(),
                 .severity = severityOf(entry["severity"]),
                 .help = context.arena.save(summarize(entry)),
                 .isCustom = true};
  parsed.type = entry["type"].asString();
  parsed.typeRange = rangeOf(entry["type"]);
  for (ir::Value let : entry.all("let"))
    readLet(let.asMessage());
  parsed.when = readExpression(entry["when"]);
  parsed.each = readExpression(entry["each"]);
  ir::Value key = entry["unique"];
  parsed.subject = readExpression(key ? key : entry["require"]);
  if (key)
    parsed.demand = entry["across_files"].asBool() ? ParsedRule::UniqueInRun
                                                   : ParsedRule::UniqueInFile;
  readMessage(entry["message"]);
  parsed.isWellFormed = !mistakes.hasErrors();
  return std::move(parsed);
}

ParsedRule custom::readRule(ir::Message entry, SourceBuffer &buffer,
                            syntax::ParseContext context) {
  return Reader(buffer, context).read(entry);
}
