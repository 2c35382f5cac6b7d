//===- Expectation.cpp - The `expected-` comments of an input -------------===//
#include "Expectation.h"
#include "cfgc/Basic/SourceManager.h"
#include "cfgc/Basic/Strings.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::testing;

static constexpr StringRef marker = "expected-";
static constexpr Severity severities[] = {Severity::Error, Severity::Warning,
                                          Severity::Note};

static bool isWordByte(char byte) {
  return llvm::isAlnum(byte) || byte == '-' || byte == '_';
}

namespace {
/// The pieces of a directive, before they are judged.
struct Directive {
  StringRef name; ///< With `expected-`.
  std::optional<StringRef> location;
  StringRef count;
  bool hasOpening = false;
  std::optional<StringRef> text;

  StringRef word() const { return name.drop_front(marker.size()); }
};

struct Finder {
  void readComment(StringRef comment);
  void add(const Directive &directive);
  bool resolveLocation(StringRef location, Expectation &expectation);

  DiagnosticEngine &diags;
  const SourceBuffer *buffer = nullptr;
  std::vector<Expectation> found;
  SourceRange noDiagnostics;
};
} // namespace

/// Takes a directive off \p rest, which starts with the marker.
static Directive takeDirective(StringRef &rest) {
  Directive directive{takeWhile(rest, isWordByte)};
  rest = rest.ltrim();
  if (rest.consume_front("@"))
    directive.location = takeWhile(
        rest, [](char byte) { return !llvm::isSpace(byte) && byte != '{'; });
  rest = rest.ltrim();
  directive.count = takeWhile(rest, llvm::isDigit);
  rest = rest.ltrim();
  directive.hasOpening = rest.consume_front("{{");
  if (!directive.hasOpening)
    return directive;
  size_t end = rest.find("}}");
  if (end != StringRef::npos) {
    while (rest.substr(end + 2).starts_with("}"))
      ++end;
    directive.text = rest.take_front(end);
  }
  rest = rest.substr(directive.text ? end + 2 : rest.size());
  return directive;
}

bool Finder::resolveLocation(StringRef location, Expectation &expectation) {
  if (location == "*") {
    expectation.file = "";
    expectation.line = 0;
    return true;
  }
  StringRef digits = location;
  int sign = 0;
  if (location.contains(':')) {
    std::tie(expectation.file, digits) = location.rsplit(':');
    expectation.isPathEnd = true;
  } else if (digits.consume_front("+")) {
    sign = 1;
  } else if (digits.consume_front("-")) {
    sign = -1;
  }

  unsigned number = 0;
  if (digits.getAsInteger(10, number) || expectation.file.empty()) {
    diags.report(buffer->rangeOf(location), rule::Verify,
                 "'@{}' is not a location; write '@+1', '@-1', '@LINE', "
                 "'@FILE:LINE' or '@*'",
                 location);
    return false;
  }
  int64_t line = sign ? expectation.line + sign * int64_t{number} : number;
  // The end of the file is a place too, even after the last line break.
  if (line < 1 || (!expectation.isPathEnd &&
                   line > buffer->lineOf(buffer->text().size()))) {
    diags.report(buffer->rangeOf(location), rule::Verify,
                 "line {} is outside the file", line);
    return false;
  }
  expectation.line = line;
  return true;
}

void Finder::add(const Directive &directive) {
  SourceRange range = buffer->rangeOf(directive.name);
  if (directive.word() == "no-diagnostics") {
    noDiagnostics = range;
    return;
  }
  const Severity *severity = llvm::find_if(severities, [&](Severity one) {
    return toString(one) == directive.word();
  });
  if (severity == std::end(severities)) {
    // Without braces it is prose, such as "the expected-latency table".
    if (directive.hasOpening)
      diags
          .report(range, rule::Verify, "'{}' is not a directive",
                  directive.name)
          .suggest(directive.name,
                   ArrayRef<StringRef>{"expected-error", "expected-warning",
                                       "expected-note"});
    return;
  }
  if (!directive.text) {
    diags.report(range, rule::Verify, "'{}' lacks the {} its text",
                 directive.name,
                 directive.hasOpening ? "'}}' that ends" : "'{{' that starts");
    return;
  }

  Expectation expectation{
      .directive = range,
      .severity = *severity,
      .file = buffer->name(),
      .line = buffer->lineOf(directive.name.begin() - buffer->text().begin()),
      .text = *directive.text};
  if (!directive.count.empty() &&
      directive.count.getAsInteger(10, expectation.count))
    diags.report(buffer->rangeOf(directive.count), rule::Verify,
                 "the count is too large");
  else if (!directive.location ||
           resolveLocation(*directive.location, expectation))
    found.push_back(expectation);
}

void Finder::readComment(StringRef comment) {
  StringRef rest = comment;
  while (!(rest = rest.substr(rest.find(marker))).empty()) {
    if (rest.begin() != comment.begin() && llvm::isAlnum(rest.begin()[-1]))
      rest = rest.drop_front(); // As in "unexpected-error".
    else
      add(takeDirective(rest));
  }
}

std::vector<Expectation>
testing::findExpectations(ArrayRef<const SourceBuffer *> buffers,
                          DiagnosticEngine &diags) {
  Finder finder{diags};
  for (const SourceBuffer *buffer : buffers) {
    if (!buffer->scanComments || !buffer->text().contains(marker))
      continue;
    finder.buffer = buffer;
    finder.noDiagnostics = {};
    size_t first = finder.found.size();
    buffer->scanComments(buffer->text(), [&](StringRef comment) {
      finder.readComment(comment);
    });
    if (finder.noDiagnostics.begin && finder.found.size() != first)
      diags
          .report(finder.noDiagnostics, rule::Verify,
                  "'expected-no-diagnostics' contradicts another directive")
          .note(finder.found[first].directive, "a diagnostic is expected here");
  }
  return std::move(finder.found);
}
