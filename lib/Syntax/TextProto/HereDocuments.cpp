//===- HereDocuments.cpp - Recognizing TensorFlow's multi-line strings ----===//
//
// TensorFlow's API definitions look like text format, but a preprocessor first
// turns the lines between `name: <<END` and `END` into one string.
//
//===----------------------------------------------------------------------===//
#include "Lines.h"
#include "cfgc/Basic/Strings.h"
#include "cfgc/Syntax/TextProtoErrors.h"

using namespace cfgc;
using namespace cfgc::syntax;

/// Adjacent strings for the lines of \p body, with \p separator between them.
static std::string quoteLines(StringRef body, StringRef separator) {
  std::string quoted = "\"";
  for (char byte : body) {
    if (byte == '"' || byte == '\\')
      quoted += '\\';
    if (byte == '\n')
      quoted += ("\\n\"" + separator + "\"").str();
    else if (byte != '\r')
      quoted += byte;
  }
  return quoted + '"';
}

bool syntax::reportHereDocuments(const SourceBuffer &buffer,
                                 DiagnosticEngine &diags) {
  StringRef text = buffer.text();
  ErrorReporter errors(buffer, diags);
  bool isFound = false;
  for (size_t at = 0;
       (at = findByRareByte(text, "<<", 0, at)) != StringRef::npos;) {
    StringRef before = lastLine(text.take_front(at));
    StringRef opening = firstLine(text.substr(at));
    StringRef delimiter = opening.drop_front(2).rtrim();
    at += opening.size();
    auto [name, afterColon] = before.split(':');
    if (name == before || !isIdentifier(name.trim()) ||
        !afterColon.trim().empty() || !isIdentifier(delimiter))
      continue;

    isFound = true;
    DiagnosticBuilder diagnostic = errors.reportRecurring(
        opening,
        "a string that starts with '<<' is TensorFlow's own notation, not "
        "text format; write its lines in quotes");
    size_t end = text.find(("\n" + delimiter).str(), at);
    if (end == StringRef::npos)
      break;
    std::string separator = (lineEndingAt(text, opening.end()) +
                             before.take_while(isSpaceOrTab) + "  ")
                                .str();
    std::string quoted =
        quoteLines(text.slice(at, end).split('\n').second, separator);
    at = end + 1 + delimiter.size();
    diagnostic.suggestFix(
        errors.replace(spanning(opening, text.take_front(at)), quoted));
  }
  return isFound;
}
