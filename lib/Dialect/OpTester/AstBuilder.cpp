//===- AstBuilder.cpp - From op-tester text to the AST --------------------===//
#include "OpTester.h"

#include "OpTesterGrammar.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/Encoding.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::syntax;

namespace {
/// Gathers the nodes of one config at a time, and reports the common mistakes
/// that the grammar lets through. The inlining marks here and in Lowering.cpp
/// save 10% on a large file.
class AstBuilder : public BuilderBase<OpTesterGrammar> {
public:
  AstBuilder(const SourceBuffer &buffer, DiagnosticEngine &diags,
             bool warnsOfComments, function_ref<void(ArrayRef<Node>)> onConfig)
      : buffer(buffer), diags(diags), warnsOfComments(warnsOfComments),
        onConfig(onConfig) {}

  LLVM_ATTRIBUTE_ALWAYS_INLINE void token(Rule rule, Token token);
  LLVM_ATTRIBUTE_ALWAYS_INLINE void hidden(Token token);
  void error(Rule rule, const SyntaxError &error);

  /// Where the last syntax error was found, if there was one since the last
  /// call.
  const char *takeErrorPosition() {
    return std::exchange(errorPosition, nullptr);
  }

private:
  /// What the last token was, as far as the next one cares.
  enum class Last : uint8_t { Other, WordInBlock, Reported };

  LLVM_ATTRIBUTE_ALWAYS_INLINE void follow(Token token) {
    if (token.begin == previous.end() && last != Last::Reported) [[unlikely]]
      reportTouching(token);
    previous = token;
    last = Last::Other;
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE void takeKey(Token token);
  LLVM_ATTRIBUTE_NOINLINE void takeMisspacedKey(Token token);
  LLVM_ATTRIBUTE_NOINLINE void takeInGroup(Token token);
  LLVM_ATTRIBUTE_ALWAYS_INLINE void takeSemicolon(Token token);
  LLVM_ATTRIBUTE_NOINLINE void checkComment(Token token);
  LLVM_ATTRIBUTE_NOINLINE bool checkFilenameColon(StringRef gap,
                                                  StringRef space);
  LLVM_ATTRIBUTE_ALWAYS_INLINE void addValue(StringRef text, bool isWellFormed);
  LLVM_ATTRIBUTE_ALWAYS_INLINE void open(Token brace, bool isNamed);
  void close(Token brace);

  LLVM_ATTRIBUTE_NOINLINE void reportTouching(Token token);
  LLVM_ATTRIBUTE_NOINLINE void reportSemicolon(Token token);
  void reportUnclosed();
  void reportUnexpected(Rule rule, const SyntaxError &error);

  const SourceBuffer &buffer;
  DiagnosticEngine &diags;
  bool warnsOfComments;
  function_ref<void(ArrayRef<Node>)> onConfig;

  std::vector<Node> nodes; ///< Of the open config.
  SmallVector<size_t, 2> openNodes;
  StringRef key;
  Token previous;
  Last last = Last::Other;
  const char *groupBegin = nullptr;
  unsigned groupDepth = 0;
  const char *errorPosition = nullptr;

  /// A block that was closed by a `}` in column 1, where the `}` of its config
  /// belongs.
  std::optional<size_t> suspectBlock;
  bool hasMalformedLod = false;
  /// Set if the last `;` was reported.
  std::optional<TentativeDiagnostics> semicolonError;
};
} // namespace

static bool isLineEnd(char byte) { return byte == '\n' || byte == '\r'; }

void AstBuilder::token(Rule rule, Token token) {
  switch (rule) {
  case Rule::File:
    return;
  case Rule::Config:
  case Rule::Block:
    follow(token);
    if (token.kind == Tok::LeftBrace)
      return open(token, /*isNamed=*/rule == Rule::Block);
    return close(token);
  case Rule::Section:
  case Rule::Field:
  case Rule::SectionNamedField:
    follow(token);
    return takeKey(token);
  case Rule::Value:
    follow(token);
    return addValue(token.text(), token.kind != Tok::SpacedList);
  case Rule::Group:
    return takeInGroup(token);
  }
}

void AstBuilder::takeKey(Token token) {
  switch (token.kind) {
  case Tok::Word:
  case Tok::SectionName:
    key = token.text();
    return;
  case Tok::Key:
  case Tok::SectionKey:
    key = token.text().drop_back();
    if (key == "filename") [[unlikely]]
      checkFilenameColon(token.text().take_back(), "");
    return;
  default:
    return takeMisspacedKey(token);
  }
}

/// Reads `key:value`, `key :` and `key :value` as they were meant.
void AstBuilder::takeMisspacedKey(Token token) {
  StringRef text = token.text();
  if (token.kind == Tok::Pair)
    key = text.split(':').first;
  StringRef colon = text.substr(text.find(':'), 1);
  StringRef value = text.substr(text.find(':') + 1);
  // A no-break space was meant as a space.
  StringRef invisible = findInvisible(value);
  if (invisible.begin() == value.begin() && !trimWhitespace(value).empty())
    value = spanning(trimWhitespace(value), value);
  StringRef gap(key.end(), value.begin() - key.end());
  StringRef space = value.empty() ? "" : " ";

  if (!checkFilenameColon(gap, space)) {
    DiagnosticBuilder diagnostic =
        token.kind != Tok::Pair
            ? diags.report(
                  buffer.rangeOf(colon), rule::OptestSpacing,
                  "the ':' must touch '{}', or Paddle takes it for the value",
                  key)
        : invisible.begin() == colon.end()
            ? diags.report(buffer.rangeOf(text), rule::OptestSpacing,
                           "expected a space after '{}:', found {}", key,
                           describeCharacter(invisible))
            : diags.report(
                  buffer.rangeOf(text), rule::OptestSpacing,
                  "'{}:' needs a space after it, or Paddle misses the key",
                  key);
    if (token.kind == Tok::Pair)
      diagnostic.fix(formatText("{}: {}", key, trimWhitespace(value)));
    else if (!gap.contains('#'))
      diagnostic.fix({{buffer.rangeOf(gap), (":" + space).str()}});
  }
  if (value.empty())
    last = Last::Reported;
  else
    addValue(value, /*isWellFormed=*/true);
}

/// \p gap follows the key and holds the colon. \p space is to take its place.
bool AstBuilder::checkFilenameColon(StringRef gap, StringRef space) {
  if (key != "filename" || nodes[openNodes.back()].name() != "input")
    return false;
  DiagnosticBuilder diagnostic = diags.report(
      buffer.rangeOf(spanning(key, gap)), rule::OptestFilenameColon,
      "'filename' takes no ':'; with one, Paddle ignores it and reads no data");
  if (!gap.contains('#'))
    diagnostic.fix((key + space).str());
  last = Last::Reported;
  return true;
}

void AstBuilder::takeInGroup(Token token) {
  if (groupDepth == 0) {
    follow(token);
    groupBegin = token.begin;
    hasMalformedLod |= key == "lod";
  }
  previous = token;
  groupDepth +=
      (token.kind == Tok::LeftBrace) - (token.kind == Tok::RightBrace);
  if (groupDepth == 0)
    addValue({groupBegin, size_t(token.end() - groupBegin)},
             /*isWellFormed=*/false);
}

void AstBuilder::addValue(StringRef text, bool isWellFormed) {
  Node &node = nodes.emplace_back();
  node.nameData = key.data();
  node.nameSize = key.size();
  node.nameRange = buffer.rangeOf(key);
  node.textData = text.data();
  node.textSize = text.size();
  node.valueRange = buffer.rangeOf(text);
  node.kind = NodeKind::Word;
  node.flags = isWellFormed ? 0 : Node::Malformed;
  if (openNodes.size() == 2 && text[0] != '{')
    last = Last::WordInBlock;
}

void AstBuilder::open(Token brace, bool isNamed) {
  openNodes.push_back(nodes.size());
  Node &node = nodes.emplace_back();
  node.kind = NodeKind::Message;
  node.valueRange = buffer.rangeOf(brace.text());
  node.nameRange = isNamed ? buffer.rangeOf(key) : node.valueRange.begin;
  if (isNamed) {
    node.nameData = key.data();
    node.nameSize = key.size();
  }
}

void AstBuilder::close(Token brace) {
  Node &end = nodes.emplace_back();
  end.kind = NodeKind::End;
  end.nameRange = end.valueRange = buffer.rangeOf(brace.text());
  size_t opener = openNodes.pop_back_val();
  if (!openNodes.empty()) {
    if (isLineEnd(brace.begin[-1]))
      suspectBlock = opener;
    return;
  }
  onConfig(nodes);
  nodes.clear();
  suspectBlock.reset();
  hasMalformedLod = false;
}

void AstBuilder::hidden(Token token) {
  if (token.kind == Tok::Comment)
    checkComment(token);
  if (groupDepth)
    return;
  if (token.kind == Tok::Comment)
    follow(token);
  else
    takeSemicolon(token);
}

void AstBuilder::takeSemicolon(Token token) {
  bool touches = token.begin == previous.end();
  bool isAllowed = touches && last == Last::WordInBlock;
  bool continuesError = touches && last == Last::Reported;
  semicolonError.reset();
  if (!isAllowed && !continuesError) [[unlikely]] {
    semicolonError.emplace(diags);
    reportSemicolon(token);
  }
  previous = token;
  last = isAllowed ? Last::Other : Last::Reported;
}

void AstBuilder::reportSemicolon(Token token) {
  const char *end = token.end();
  while (*end == ';')
    ++end;
  bool followsValue = last == Last::WordInBlock;
  const char *begin = followsValue ? previous.end() : token.begin;
  std::string replacement = followsValue ? ";" : "";
  if (*end && !llvm::isSpace(*end))
    replacement += ' ';
  diags
      .report(buffer.rangeOf(token.text()), rule::OptestSemicolon, "{}",
              followsValue
                  ? "the ';' must touch its value, or Paddle takes it for a key"
                  : "Paddle misreads this ';'; one may only end a word inside "
                    "'input' or 'attrs'")
      .fix({{buffer.rangeOf({begin, size_t(end - begin)}), replacement}});
}

/// Between configs Paddle skips every word but `{`, so most comments are safe.
void AstBuilder::checkComment(Token token) {
  if (!warnsOfComments)
    return;
  StringRef text = token.text();
  if (!openNodes.empty()) {
    StringRef before =
        buffer.text().take_front(token.begin - buffer.text().begin());
    StringRef whitespace = before.substr(before.rtrim(" \t").size());
    diags
        .report(buffer.rangeOf(text), rule::OptestComment,
                "Paddle reads a comment inside a config as keys; move it "
                "between configs")
        .suggestFix({{nodes[0].valueRange.begin, (text + "\n").str()},
                     {buffer.rangeOf(spanning(whitespace, text)), ""}});
    return;
  }
  SmallVector<Replacement> edits;
  for (size_t at = 0; (at = text.find('{', at + 1)) != StringRef::npos;)
    if (llvm::isSpace(text[at - 1]) &&
        (at + 1 == text.size() || llvm::isSpace(text[at + 1])))
      edits.push_back(
          {buffer.rangeOf(text.slice(text.take_front(at).rtrim().size(), at)),
           ""});
  if (!edits.empty())
    diags
        .report(buffer.rangeOf(text), rule::OptestComment,
                "Paddle starts a config at the '{{' in this comment; remove "
                "the space before it")
        .fix(edits);
}

void AstBuilder::reportTouching(Token token) {
  diags
      .report(buffer.rangeOf(token.text()), rule::OptestSpacing,
              "{} needs a space before it, or Paddle reads it as one word "
              "with {}",
              describeToken(token), describeToken(previous))
      .fix({{buffer.locOf(token.begin), " "}});
}

void AstBuilder::reportUnclosed() {
  // The LoD has been reported, and it may have taken the brace that is missing.
  if (hasMalformedLod && !groupDepth)
    return;
  bool isSuspectUnclosed = openNodes.size() == 1 && suspectBlock;
  const Node &node =
      nodes[isSuspectUnclosed ? *suspectBlock : openNodes.back()];
  StringRef name = groupDepth ? key : node.name();
  DiagnosticBuilder diagnostic = diags.report(
      groupDepth ? buffer.rangeOf({groupBegin, 1}) : node.valueRange,
      rule::Syntax, "{} has no closing '}}'",
      name.empty() ? "the config" : formatText("'{}'", name));
  if (name.empty())
    diagnostic.suggestFix({{buffer.locOf(previous.end()), "\n}"}});
}

void AstBuilder::reportUnexpected(Rule rule, const SyntaxError &error) {
  Token found = error.found;
  SourceRange range = buffer.rangeOf(found.text());
  if (openNodes.empty()) {
    diags.report(range, rule::Syntax,
                 "expected '{{' to start a config, found {}",
                 describeToken(found));
    return;
  }
  if (error.isTooDeep) {
    reportExpected("", error, buffer, diags);
    return;
  }
  if (rule == Rule::Config || rule == Rule::Block || rule == Rule::Group) {
    if (found.isEnd() ||
        (found.kind == Tok::LeftBrace && isLineEnd(found.begin[-1])))
      reportUnclosed();
    else
      diags.report(range, rule::Syntax, "expected a key or '}}', found {}",
                   describeToken(found));
    return;
  }
  // In `axis: ;` the mistake is the missing value, not the `;`.
  if (previous.kind == Tok::Semicolon && semicolonError)
    semicolonError->discard();
  reportExpected(formatText("{} '{}'",
                            rule == Rule::Section ? "'{' after" : "a value for",
                            key),
                 error, buffer, diags);
}

void AstBuilder::error(Rule rule, const SyntaxError &error) {
  // An error at the `{` of a block is reported for its section.
  reportUnexpected(rule == Rule::Block && openNodes.size() == 1 ? Rule::Section
                                                                : rule,
                   error);
  errorPosition = error.found.begin;
  while (!openNodes.empty()) {
    Node &missing = nodes.emplace_back();
    missing.nameRange = missing.valueRange = buffer.locOf(errorPosition);
    close({errorPosition});
  }
  previous = {};
  last = Last::Other;
  groupDepth = 0;
}

void optest::parseConfigs(SourceBuffer &buffer, ParseContext context,
                          bool warnsOfComments,
                          function_ref<void(ArrayRef<Node>)> onConfig) {
  using Grammar = OpTesterGrammar;
  std::optional<StringRef> text = checkEncoding(buffer, context.diags);
  if (!text || reportMergeConflict(buffer, context.diags) ||
      reportTemplate(buffer, Grammar::info(), context.diags))
    return;
  if (size_t nul = text->find('\0'); nul != StringRef::npos) {
    context.diags.report(buffer.rangeOf(text->substr(nul, 1)), rule::Encoding,
                         "the file has a NUL byte, so it is not text");
    return;
  }

  AstBuilder builder(buffer, context.diags, warnsOfComments, onConfig);
  for (StringRef rest = *text; !rest.empty();) {
    syntax::parse<Grammar>(rest, Grammar::Rule::File, builder, context.parser);
    const char *errorPosition = builder.takeErrorPosition();
    if (!errorPosition || context.parser == ParserKind::Antlr)
      return;
    rest = findNextConfig(rest, errorPosition);
  }
}

void optest::parse(SourceBuffer &buffer, NodeSink &sink, ParseContext context) {
  Node root;
  root.kind = NodeKind::List;
  root.nameRange = root.valueRange = buffer.start();
  sink.take(root);
  parseConfigs(buffer, context, /*warnsOfComments=*/false,
               [&](ArrayRef<Node> config) { sink.take(config); });
  root.kind = NodeKind::End;
  sink.take(root);
}
