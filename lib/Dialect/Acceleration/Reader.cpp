//===- Reader.cpp - From the lines of a list to the AST or the IR ---------===//
#include "Acceleration.h"
#include "AccelerationGrammar.h"

#include "cfgc/Basic/Unicode.h"
#include "cfgc/IR/Builder.h"
#include "cfgc/Syntax/Encoding.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using syntax::AccelerationGrammar;
using syntax::Token;

namespace cfgc::dialect::acceleration {
namespace {
/// A rule as pieces of the buffer. Without a comma, the value is the empty
/// piece at the end of the pattern.
struct Line {
  bool denies() const { return start != pattern.begin(); }

  const char *start = nullptr;
  StringRef pattern;
  StringRef value;
};

class LineBuilder : public syntax::BuilderBase<AccelerationGrammar> {
public:
  LineBuilder(const SourceBuffer &buffer, DiagnosticEngine &diags,
              bool warnsOfCrlf, function_ref<void(const Line &)> onLine)
      : buffer(buffer), diags(diags), onLine(onLine), warnsOfCrlf(warnsOfCrlf),
        hasCr(buffer.text().contains('\r')), isAllUtf8(isUtf8(buffer.text())) {}

  void token(Rule inRule, Token token) {
    if (inRule != Rule::Entry)
      return;
    StringRef text = hasCr ? dropCrOfCrlf(token.text()) : token.text();
    if (token.kind != Tok::Value) {
      line = {text.begin(), text.drop_front(token.kind == Tok::Deny),
              text.take_back(0)};
      return;
    }
    if (!line.start)
      line = {text.begin(), text.take_front(0)};
    line.value = text.drop_front();
  }

  void exit(Rule finished) {
    if (finished != Rule::Entry)
      return;
    StringRef text(line.start, line.value.end() - line.start);
    if (hasCr)
      checkForLoneCr(text);
    if (isAllUtf8 || checkUtf8(text))
      onLine(line);
    line = {};
  }

  /// A comment may hold any bytes, but a lone CR makes it swallow rules.
  void hidden(Token comment) {
    if (hasCr)
      checkForLoneCr(comment.text().rtrim());
  }

  /// The grammar takes every other byte.
  void error(Rule, const syntax::SyntaxError &error) {
    diags.report(buffer.rangeOf(error.found.text()), rule::Encoding,
                 "the file holds a NUL byte, at which TFLite stops reading");
  }

private:
  StringRef dropCrOfCrlf(StringRef text) {
    if (*text.end() != '\n' || !text.consume_back("\r"))
      return text;
    if (std::exchange(warnsOfCrlf, false))
      fixLineEnds(diags.report(
          buffer.locOf(text.end()), rule::Crlf,
          "the line ends in CRLF; TFLite on Linux keeps the CR, so a "
          "rule without a comma matches nothing there; save the file "
          "with LF line ends"));
    return text;
  }

  void checkForLoneCr(StringRef text) {
    size_t offset = warnsOfLoneCr ? text.find('\r') : StringRef::npos;
    if (offset == StringRef::npos)
      return;
    warnsOfLoneCr = false;
    fixLineEnds(diags.report(
        buffer.rangeOf(text.substr(offset, 1)), rule::CarriageReturn,
        "a lone carriage return (CR) does not end a line, in TFLite "
        "or here; save the file with LF line ends"));
  }

  void fixLineEnds(DiagnosticBuilder diagnostic) const {
    if (!diagnostic)
      return;
    StringRef text = buffer.text();
    std::vector<Replacement> edits;
    bool hasLoneCr = false;
    for (size_t at = 0; (at = text.find('\r', at)) != StringRef::npos; ++at) {
      bool isLone = !text.substr(at).starts_with("\r\n");
      edits.push_back({buffer.rangeOf(text.substr(at, 1)), isLone ? "\n" : ""});
      hasLoneCr |= isLone;
    }
    // Among other line ends, a lone CR may be a stray byte.
    if (hasLoneCr && text.contains('\n'))
      diagnostic.suggestFix(edits);
    else
      diagnostic.fix(edits);
  }

  bool checkUtf8(StringRef text) {
    size_t offset = findInvalidUtf8(text);
    if (offset != StringRef::npos)
      diags.report(buffer.rangeOf(text.substr(offset, 1)), rule::InvalidUtf8,
                   "the byte 0x{:02X} is not valid UTF-8; save the file as "
                   "UTF-8",
                   uint8_t(text[offset]));
    return offset == StringRef::npos;
  }

  const SourceBuffer &buffer;
  DiagnosticEngine &diags;
  function_ref<void(const Line &)> onLine;
  Line line;
  bool warnsOfCrlf;
  bool warnsOfLoneCr = true;
  // These are computed for the whole file, so that most lines need no second
  // look.
  bool hasCr;
  bool isAllUtf8;
};
} // namespace

void scanComments(StringRef text, function_ref<void(StringRef)> onComment) {
  syntax::scanComments<AccelerationGrammar, AccelerationGrammar::Tok::Comment>(
      text, onComment);
}

static void readLines(SourceBuffer &buffer, syntax::ParseContext context,
                      bool warnsOfCrlf,
                      function_ref<void(const Line &)> onLine) {
  buffer.original().loneCrEndsLine = false;
  std::optional<StringRef> text = syntax::checkEncoding(buffer, context.diags);
  if (!text || syntax::reportMergeConflict(buffer, context.diags) ||
      syntax::reportTemplate(buffer, AccelerationGrammar::info(),
                             context.diags))
    return;
  LineBuilder builder(buffer, context.diags, warnsOfCrlf, onLine);
  syntax::parse<AccelerationGrammar>(*text, AccelerationGrammar::Rule::File,
                                     builder, context.parser);
}

ir::Message read(SourceBuffer &buffer, const schema::MessageType &type,
                 const sema::Context &context) {
  const schema::Field &rules = *type.find("rules");
  const schema::Field &deny = *rules.message->find("deny");
  const schema::Field &pattern = *rules.message->find("pattern");
  const schema::Field &value = *rules.message->find("value");

  ir::Builder builder(context.arena, context.diags);
  builder.open(type, buffer.start());
  readLines(buffer, context, context.isLinting, [&](const Line &line) {
    builder.open(rules, buffer.locOf(line.start));
    builder.addNumber(deny, buffer.locOf(line.start), line.denies());
    builder.addString(pattern, buffer.locOf(line.pattern.begin()),
                      line.pattern);
    builder.addString(value, buffer.locOf(line.value.begin()), line.value);
    builder.close();
  });
  return builder.close();
}

void parse(SourceBuffer &buffer, syntax::NodeSink &sink,
           syntax::ParseContext context) {
  using syntax::NodeKind;
  // The AST's texts must be padded, which those of the arena are.
  Arena &arena = context.arena;
  StringRef rules = arena.save("rules"), deny = arena.save("deny"),
            pattern = arena.save("pattern"), value = arena.save("value"),
            yes = arena.save("true"), no = arena.save("false");

  auto add = [&](NodeKind kind, SourceRange range = {}, StringRef name = {},
                 StringRef text = {}) {
    sink.take(syntax::Node{name.data(), text.data(), uint32_t(name.size()),
                           uint32_t(text.size()), range, range, kind});
  };
  add(NodeKind::Message, buffer.start());
  readLines(buffer, context, /*warnsOfCrlf=*/false, [&](const Line &line) {
    SourceLoc start = buffer.locOf(line.start);
    add(NodeKind::Message, start, rules);
    add(NodeKind::Word, start, deny, line.denies() ? yes : no);
    add(NodeKind::String, buffer.rangeOf(line.pattern), pattern, line.pattern);
    add(NodeKind::String, buffer.rangeOf(line.value), value, line.value);
    add(NodeKind::End);
  });
  add(NodeKind::End);
}

/// Nearly any text is a valid list, so this asks for a typical first rule:
/// `Suite/Name`, or gtest's `Suite.Name`.
bool resembles(StringRef text) {
  text.consume_front(byteOrderMark);
  while ((text = text.ltrim()).starts_with("#"))
    text = text.split('\n').second;
  text.consume_front("-");
  StringRef pattern = text.take_front(4096).split('\n').first.split(',').first;
  return pattern.find_first_of("/.") != StringRef::npos &&
         pattern.rtrim().find_first_of(" \t:=<\"'") == StringRef::npos &&
         (llvm::isAlpha(pattern[0]) || StringRef(".(^").contains(pattern[0]));
}
} // namespace cfgc::dialect::acceleration
