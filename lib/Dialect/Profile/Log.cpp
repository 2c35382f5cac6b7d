//===- Log.cpp - Extracting and repairing the profiles of a log -----------===//
// This file only scans strings and braces; the JSON parser does the parsing. It
// works out the edits that turn a log into one JSON array of its profiles, and
// diagnostics in that copy point into the log.
#include "Profile.h"
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/Strings.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/IR/Text.h"
#include "cfgc/Syntax/Encoding.h"
#include "cfgc/Syntax/Json.h"
#include "cfgc/Syntax/SyntaxError.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::dialect;

static constexpr StringRef whitespace = " \t\r\n";
static constexpr StringRef rootKey = "\"ArmNN\"";

/// Takes \p tokens off the front of \p text, with any whitespace before each.
static bool consumeTokens(StringRef &text, ArrayRef<StringRef> tokens) {
  return llvm::all_of(tokens, [&](StringRef token) {
    return (text = text.ltrim(whitespace)).consume_front(token);
  });
}

static bool startsWithTokens(StringRef text, ArrayRef<StringRef> tokens) {
  return consumeTokens(text, tokens);
}

/// The offset of the brace that starts the first profile, or npos.
static size_t findProfile(StringRef log) {
  for (size_t key = 0; (key = findByRareByte(log, rootKey, rootKey.find('N'),
                                             key)) != StringRef::npos;
       ++key)
    if (StringRef before = log.take_front(key).rtrim(whitespace);
        before.ends_with("{") &&
        startsWithTokens(log.drop_front(key), {rootKey, ":", "{"}))
      return before.size() - 1;
  return StringRef::npos;
}

/// The invisible character that hides the start of a profile, if any. Mail,
/// chat and web pages indent with those.
static StringRef findInvisibleInStart(StringRef log) {
  size_t key = log.find(rootKey);
  size_t brace = key == StringRef::npos ? key : log.rfind('{', key);
  if (brace == StringRef::npos ||
      !trimWhitespace(log.slice(brace + 1, key)).empty())
    return {};
  return findInvisible(log.slice(brace, log.find('{', key)));
}

bool profile::resembles(StringRef log) {
  return findProfile(log) != StringRef::npos ||
         !findInvisibleInStart(log).empty();
}

/// \p bytes as a JSON string, with U+FFFD for each byte that is not UTF-8.
/// ir::quoteForJson alone would give one for a whole truncated character.
static std::string quoteLiterally(StringRef bytes) {
  std::string text;
  while (!bytes.empty()) {
    char encoded[4];
    text.append(encoded,
                writeCodePoint(takeCodePoint(bytes).value_or(0xFFFD), encoded));
  }
  return ir::quoteForJson(text);
}

namespace {
class LogRepairer {
public:
  LogRepairer(const SourceBuffer &log, DiagnosticEngine &diags)
      : log(log), diags(diags), rest(log.text()),
        lineEnd(log.loneCrEndsLine ? '\r' : '\n') {}

  /// Returns nullopt after an error.
  std::optional<std::vector<Edit>> findEdits();

private:
  void skip(StringRef text, StringRef punctuation);
  bool scanProfile();
  void scanString();
  bool scanWord();
  void closeBrace();
  StringRef takeString();
  bool isFirstOnLine(const char *byte) const;
  bool repairLabel(const char *quote);
  void repairMember(StringRef key);
  void repairOldDetail(StringRef key);

  StringRef restOfLine(const char *byte) const {
    StringRef text = log.text().drop_front(byte - log.text().begin());
    return text.take_front(text.find(lineEnd)).rtrim(whitespace);
  }
  void replace(StringRef piece, std::string text) {
    edits.push_back({size_t(piece.begin() - log.text().begin()), piece.size(),
                     std::move(text)});
  }
  DiagnosticBuilder warn(StringRef piece, StringRef message) {
    return diags.report(log.rangeOf(piece), rule::ProfileMalformed, "{}",
                        message);
  }
  /// Replaces \p piece in the copy, and offers the same for the log itself.
  void repair(DiagnosticBuilder warning, StringRef piece, std::string text) {
    warning.fix({{log.rangeOf(piece), text}});
    replace(piece, std::move(text));
  }

  /// The braces around the members of "ArmNN".
  static constexpr size_t rootDepth = 2;

  const SourceBuffer &log;
  DiagnosticEngine &diags;
  StringRef rest;
  char lineEnd;
  std::vector<Edit> edits;
  size_t depth = 0;
  bool isInOldDetail = false;
  bool hasOldDetails = false;
};
} // namespace

std::optional<std::vector<Edit>> LogRepairer::findEdits() {
  for (size_t start = 0; (start = findProfile(rest)) != StringRef::npos;) {
    skip(rest.take_front(start), edits.empty() ? "[" : ",");
    rest = rest.drop_front(start);
    if (!scanProfile())
      return std::nullopt;
  }
  skip(rest, "]");
  return std::move(edits);
}

/// Drops \p text, which lies around the profiles.
void LogRepairer::skip(StringRef text, StringRef punctuation) {
  constexpr StringRef samplesKey = "\"raw\":";
  if (size_t at = findByRareByte(text, samplesKey, samplesKey.find('w'), 0);
      at != StringRef::npos)
    diags.report(log.rangeOf(text.substr(at, samplesKey.size() - 1)),
                 rule::ProfileSkipped,
                 "these times are left out, since the '{{ \"ArmNN\": {{' that "
                 "starts their profile is missing or damaged");
  replace(text, punctuation.str());
}

/// Moves past the brace that closes the profile.
bool LogRepairer::scanProfile() {
  SourceRange start = log.rangeOf(rest.take_front());
  do {
    rest = rest.drop_front(
        findByte<ByteRange{'"', '"'}, ByteRange{'A', 'Z'}, ByteRange{'a', '{'},
                 ByteRange{'}', '}'}>(rest.begin(), rest.end()) -
        rest.begin());
    if (rest.empty()) {
      diags
          .report(log.locOf(log.text().rtrim(whitespace).end()), rule::Syntax,
                  "the log ends in the middle of a profile; was it cut off?")
          .note(start, "this '{{' is never closed");
      return false;
    }
    if (rest[0] == '"')
      scanString();
    else if (rest[0] == '}')
      closeBrace();
    else if (rest.consume_front("{"))
      ++depth;
    else if (!scanWord())
      return false;
  } while (depth);
  return true;
}

/// Leaves a word that belongs to a value to the parser, and refuses any other.
bool LogRepairer::scanWord() {
  StringRef word = rest.take_while(llvm::isAlpha);
  if (word.size() == 1 || llvm::is_contained<StringRef>(
                              {"true", "false", "null", "nan", "inf"}, word)) {
    rest = rest.drop_front(word.size());
    return true;
  }
  diags.report(log.rangeOf(restOfLine(word.begin())), rule::Syntax,
               "other output of the log interrupts the profile; remove it");
  return false;
}

void LogRepairer::closeBrace() {
  StringRef brace = rest.take_front();
  rest = rest.drop_front();
  if (--depth != rootDepth || !std::exchange(isInOldDetail, false))
    return;
  StringRef before = log.text()
                         .take_front(brace.begin() - log.text().begin())
                         .rtrim(whitespace);
  if (before.ends_with(","))
    replace(before.take_back(), "");
  replace(brace, "}]");
}

/// Takes a string with its quotes, or, if it is not closed, the rest of its
/// line.
StringRef LogRepairer::takeString() {
  const char *end = rest.begin() + 1;
  while (true) {
    end = findByte<ByteRange{'"', '"'}, ByteRange{'\\', '\\'},
                   ByteRange{'\n', '\r'}>(end, rest.end());
    if (end == rest.end() || *end == lineEnd || *end++ == '"')
      break;
    if (end[-1] == '\\' && (*end == '"' || *end == '\\'))
      ++end;
  }
  StringRef string = rest.take_front(end - rest.begin());
  rest = rest.drop_front(string.size());
  return string;
}

bool LogRepairer::isFirstOnLine(const char *byte) const {
  // The profile's own brace ends the search.
  do
    --byte;
  while (*byte == ' ' || *byte == '\t');
  return *byte == lineEnd;
}

void LogRepairer::scanString() {
  StringRef string = takeString();
  bool isKey = string.size() > 1 && startsWithTokens(rest, {":"});
  if (!(isKey &&
        syntax::isValidInJsonString(string.drop_front().drop_back())) &&
      isFirstOnLine(string.begin()) && repairLabel(string.begin()))
    return;
  if (isKey)
    repairMember(string);
}

/// Arm NN prints a label between quotes as it is, whatever its bytes.
bool LogRepairer::repairLabel(const char *quote) {
  StringRef label = restOfLine(quote).drop_front();
  if (!label.consume_back("\": {"))
    return false;
  StringRef key(quote, label.size() + 2);
  repair(
      warn(key, "this label is not a valid JSON string; it is read literally"),
      key, quoteLiterally(label));
  rest = log.text().drop_front(key.end() - log.text().begin());
  return true;
}

/// Repairs the invalid JSON that `--output-network-details` prints.
void LogRepairer::repairMember(StringRef key) {
  StringRef after = rest;
  if (key == "\"Name\"" && depth == rootDepth) {
    repairOldDetail(key);
  } else if (key == "\"Shape\"" && consumeTokens(after, {":", "\"[,"}) &&
             after.take_while(llvm::isSpace).contains(lineEnd)) {
    repair(
        warn({after.begin() - 3, 2},
             "this shape is never closed; it is read as having no dimensions"),
        {after.begin() - 1, 0}, "]\"");
    rest = after;
  } else if (key == "\"GUID\"" && consumeTokens(after, {":", "\""})) {
    after = after.drop_while(llvm::isDigit);
    if (after.consume_front("\"") &&
        startsWithTokens(after, {"\"Output 0\""})) {
      repair(warn(after.take_front(0),
                  "a ',' is missing after the GUID; it is read "
                  "as if it were there"),
             after.take_front(0), ",");
    }
  }
}

/// Makes `"Name": "X" { ... }` into `"Graph": [{"Name": "X", ... }]`.
void LogRepairer::repairOldDetail(StringRef key) {
  consumeTokens(rest, {":"});
  if (!(rest = rest.ltrim(whitespace)).starts_with("\""))
    return;
  takeString();
  if (!(rest = rest.ltrim(whitespace)).starts_with("{"))
    return;
  if (!std::exchange(hasOldDetails, true))
    warn(key, "these details are in the layout of Arm NN 21.08, which is not "
              "JSON; each block is read as one workload's");
  replace(key.take_front(0), "\"Graph\": [{");
  replace(rest.take_front(), startsWithTokens(rest, {"{", "}"}) ? "" : ",");
  isInOldDetail = true;
}

static bool reportInvisible(const SourceBuffer &log, DiagnosticEngine &diags) {
  StringRef text = log.text();
  StringRef invisible = findInvisibleInStart(text);
  if (invisible.empty())
    return false;
  SmallVector<Replacement> edits;
  for (size_t at = invisible.begin() - text.begin();
       (at = text.find(invisible, at)) != StringRef::npos; ++at)
    edits.push_back({log.rangeOf(text.substr(at, invisible.size())), " "});
  diags
      .report(log.rangeOf(invisible), rule::Syntax,
              "the profile has {} where Arm NN prints a space or a tab",
              syntax::describeCharacter(invisible))
      .suggestFix(edits);
  return true;
}

static void reportNotFound(const SourceBuffer &log, DiagnosticEngine &diags) {
  if (!syntax::checkIsText(log, diags) || reportInvisible(log, diags))
    return;
  DiagnosticBuilder diagnostic =
      diags.report(PresumedLoc{log.name().str()}, rule::ProfileNotFound,
                   "the input holds no Arm NN profile");
  if (size_t key = log.text().find("\"ArmNN\": {"); key != StringRef::npos)
    diagnostic.note(
        log.rangeOf(log.text().substr(key, rootKey.size())),
        "only whitespace may come between this and its '{{'; if every "
        "line has a prefix, as from logcat, remove those");
  diagnostic.note(PresumedLoc{log.name().str()},
                  "'ExecuteNetwork -e' prints one, which starts with "
                  "'{{ \"ArmNN\": {{'");
}

void profile::parseLog(SourceBuffer &log, syntax::NodeSink &sink,
                       syntax::ParseContext context) {
  // In a log, a lone CR mostly redraws a progress bar.
  log.loneCrEndsLine = log.original().loneCrEndsLine =
      !log.text().contains('\n');
  if (findProfile(log.text()) == StringRef::npos)
    return reportNotFound(log, context.diags);
  std::optional<std::vector<Edit>> edits =
      LogRepairer(log, context.diags).findEdits();
  if (!edits)
    return;
  if (SourceBuffer *profiles =
          context.diags.sources().addEdited(log, *edits, context.diags))
    syntax::parseJson(*profiles, sink, context);
}
