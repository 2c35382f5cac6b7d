//===- JsonBuilder.cpp - The rare paths of the JSON builder ---------------===//
#include "cfgc/Syntax/JsonBuilder.h"

#include "cfgc/Syntax/Encoding.h"
#include "cfgc/Syntax/Json.h"

using namespace cfgc;
using namespace cfgc::syntax;

void JsonBuilderBase::deliver(const Node &node) {
  if (!isDiscarding())
    sink.take(node);
}

/// The text of a string, or of a mistake that stands for one.
std::optional<StringRef> JsonBuilderBase::decode(Token token) {
  if (token.kind == Tok::String)
    return decodeJsonString(token.text().drop_front().drop_back(), errors,
                            context.arena);
  if (token.kind == Tok::BareWord)
    log.add(token.begin);
  errors.reportToken(token);
  if (token.kind == Tok::Placeholder)
    return std::nullopt;
  return token.kind == Tok::BareWord ? token.text()
                                     : stripMisplacedQuotes(token.text());
}

void JsonBuilderBase::decodeKey(Token key) {
  if (std::optional<StringRef> text = decode(key)) {
    name = *text;
  } else {
    hasLostMember[depth] = true;
    discardValue();
  }
}

/// Keeps the rest of this member or element from the sink.
void JsonBuilderBase::discardValue() {
  discardingDepth = std::min(discardingDepth, depth);
}

void JsonBuilderBase::refuseTooDeep(Token opener) {
  reportTooDeep(buffer.rangeOf(opener.text()), context.diags);
  deliver(makeNode(NodeKind::Error, opener));
  discardValue();
}

/// One open bracket at the end may have been forgotten anywhere, and so may
/// several if the file still ends with a closer in column 1. Otherwise, the
/// end of the file is lost.
bool JsonBuilderBase::isCutOff(const SyntaxError &error) const {
  if (Token string = error.found; string.kind == Tok::UnclosedString)
    return depth && string.end() == buffer.text().end() &&
           string.text().find_first_of("]}") == StringRef::npos;
  const char *last = error.previous.begin;
  bool endsNormally = JsonGrammar::closers.contains(error.previous.kind) &&
                      (last[-1] == '\n' || last[-1] == '\r');
  return error.found.isEnd() && depth > 1 && !endsNormally;
}

/// Tells Sema of a value that was meant to be here, so that the field is not
/// also reported as missing.
void JsonBuilderBase::markFailedValue(const SyntaxError &error) {
  if (!depth && position.isAfterValue()) {
    if (loneScalar)
      loneScalar->kind = NodeKind::Error;
    return;
  }
  if (position.key.kind == Tok::AsciiString && !position.isAfterValue()) {
    name = position.key.text().drop_front().drop_back();
    nameRange = buffer.rangeOf(position.key.text());
  }
  if (name.data())
    deliver(makeNode(NodeKind::Error, error.found));
  else
    hasLostMember[depth] = true;
}

void JsonBuilderBase::error(Rule, const SyntaxError &error) {
  failedAt = error.found.kind;
  lacksOpener = error.isTooDeep;
  // After another error, recovery may be what has lost the last closers.
  log.isBeyondRepair |= error.isTooDeep || (isCutOff(error) && !log.count);
  log.add(error.found.begin);
  // At the top level the parse ends here. Count the rest as errors, so that the
  // search for repairs does not favour an edit that ends the value early.
  if (!depth)
    log.count += std::count(error.found.begin, buffer.text().end(), ',');
  if (error.isTooDeep) {
    if (objectDepth <= limits::messageDepth + 1)
      reportExpected("", error, buffer, context.diags);
  } else if (isCutOff(error)) {
    errors.reportCutOff(position.opener);
  } else {
    errors.reportError(error, position);
  }
  markFailedValue(error);
  position.last = position.key = {};
  isSkipping = true;
}

void JsonBuilderBase::abandon(Rule rule) {
  if ((rule == Rule::Object || rule == Rule::Array) &&
      !std::exchange(lacksOpener, false)) {
    hasLostMember[depth] = true;
    deliver(close({position.opener, 1}));
  }
  exit(rule);
}

bool JsonBuilderBase::canResume(Rule rule, Token previous, Token next) {
  constexpr TokenSet keys{Tok::AsciiString, Tok::String, Tok::MisquotedString};
  bool isAfterComma = previous.kind == Tok::Comma;
  bool starts = keys.contains(next.kind);
  // The parser would take an error right where it resumes for a cascading one.
  if (rule == Rule::Element && isAfterComma &&
      badJsonValues.contains(next.kind) && badJsonValues.contains(failedAt))
    errors.reportBadValue(next);
  if (rule == Rule::Element)
    starts |= jsonValues.contains(next.kind) || next.kind == Tok::Placeholder;
  else
    starts |= next.kind == Tok::BareWord &&
              StringRef(next.end(), 2).ltrim('"').starts_with(":");
  isSkipping = !starts || previous.kind == Tok::Colon ||
               !(isAfterComma || areOnDifferentLines(previous, next));
  return !isSkipping;
}

std::optional<StringRef> syntax::checkStartOfJson(const SourceBuffer &buffer,
                                                  DiagnosticEngine &diags) {
  std::optional<StringRef> text = checkEncoding(buffer, diags);
  if (!text)
    return std::nullopt;
  Token first = lexSignificant<JsonGrammar>(text->begin(), text->end());
  if (jsonValues.contains(first.kind) || first.kind == JsonTok::Placeholder)
    return text;
  if (first.isEnd())
    diags.report(buffer.locOf(text->begin()), rule::Syntax,
                 "the file holds no JSON value; an empty config is '{{}}'");
  else if (!reportMergeConflict(buffer, diags) &&
           !reportTemplate(buffer, JsonGrammar::info(), diags))
    reportExpected("'{' or another JSON value", {{}, first}, buffer, diags);
  return std::nullopt;
}

void syntax::scanJsonStrings(StringRef text,
                             function_ref<void(StringRef)> onString) {
  scanStrings<JsonGrammar>(text, onString);
}

static void checkJson(const SourceBuffer &buffer, ParseContext context,
                      ErrorLog &log) {
  NodeDiscarder discarder;
  JsonBuilder<NodeSink>(buffer, discarder, context, log).build(buffer.text());
}

RepairableLanguage syntax::jsonLanguage() {
  return {JsonGrammar::info(), JsonTok::UnclosedString, checkJson};
}

void syntax::parseJson(SourceBuffer &buffer, NodeSink &sink,
                       ParseContext context) {
  parseJsonInto(buffer, sink, context);
}
