//===- DiagnosticFormats.cpp - Diagnostics as programs read them ----------===//
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Emit/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using ir::Array;
using ir::Datum;
using ir::Object;

/// As makePrintable, which also makes it valid UTF-8, but line breaks stay.
static std::string makeLinesPrintable(StringRef text) {
  return llvm::join(llvm::to_vector(llvm::map_range(
                        llvm::split(text.rtrim('\n'), '\n'), makePrintable)),
                    "\n");
}

static std::string messageWithDetails(const Diagnostic &diagnostic) {
  std::string message = makePrintable(diagnostic.message);
  if (!diagnostic.details.empty())
    message += "\n" + makeLinesPrintable(diagnostic.details);
  return message;
}

static std::string percentEncode(StringRef text,
                                 function_ref<bool(char)> isEncoded) {
  std::string encoded;
  for (char byte : text)
    if (isEncoded(byte))
      encoded += formatText("%{:02X}", uint8_t(byte));
    else
      encoded += byte;
  return encoded;
}

/// Text that a program will use, so it stays exact wherever JSON can hold it.
static Datum textIfAny(StringRef text) {
  if (text.empty())
    return {};
  return isUtf8(text) ? text.str() : makeLinesPrintable(text);
}

/// JSON cannot hold an edit that keeps bytes of another encoding.
static bool hasPublishableFix(const Diagnostic &diagnostic) {
  return !diagnostic.fix.edits.empty() &&
         llvm::all_of(diagnostic.fix.edits, [](const FileEdit &edit) {
           return isUtf8(edit.replacement);
         });
}

static Datum numberIfAny(unsigned number) {
  return number ? Datum(int64_t{number}) : Datum();
}

//===----------------------------------------------------------------------===//
// JSON
//===----------------------------------------------------------------------===//

static Object describeEntry(const PresumedLoc &location, StringRef message) {
  return {{"file", textIfAny(location.file)},
          {"line", numberIfAny(location.line)},
          {"column", numberIfAny(location.column)},
          {"end_column", numberIfAny(location.endColumn)},
          {"message", makePrintable(message)}};
}

/// The new text, if the fix does no more than write it over the marked range.
static Datum describeSimpleFix(const Diagnostic &diagnostic) {
  ArrayRef<FileEdit> edits = diagnostic.fix.edits;
  const PresumedLoc &location = diagnostic.location;
  if (edits.size() != diagnostic.repeatCount + 1 ||
      edits[0].begin != LineColumn{location.line, location.column} ||
      edits[0].end != LineColumn{location.line, location.endColumn})
    return {};
  return textIfAny(edits[0].replacement);
}

static Array describeEdits(ArrayRef<FileEdit> edits) {
  Array entries;
  for (const FileEdit &edit : edits)
    entries.emplace_back(Object{{"offset", int64_t(edit.offset)},
                                {"length", int64_t(edit.size)},
                                {"text", StringRef(edit.replacement)},
                                {"line", numberIfAny(edit.begin.line)},
                                {"column", numberIfAny(edit.begin.column)},
                                {"end_line", numberIfAny(edit.end.line)},
                                {"end_column", numberIfAny(edit.end.column)}});
  return entries;
}

Datum emit::describeAsJson(ArrayRef<Diagnostic> diagnostics) {
  Array entries;
  for (const Diagnostic &diagnostic : diagnostics) {
    Array notes;
    for (const Note &note : diagnostic.notes)
      notes.emplace_back(describeEntry(note.location, note.message));
    Object entry = describeEntry(diagnostic.location, diagnostic.message);
    entry.insert(entry.end(), {{"severity", toString(diagnostic.severity)},
                               {"rule", StringRef(diagnostic.rule->name)},
                               {"details", textIfAny(diagnostic.details)},
                               {"notes", std::move(notes)}});
    if (hasPublishableFix(diagnostic)) {
      entry.push_back({"fix", describeSimpleFix(diagnostic)});
      entry.push_back({"edits", describeEdits(diagnostic.fix.edits)});
      entry.push_back(
          {"applicability",
           StringRef(diagnostic.fix.isSafe ? "safe" : "suggestion")});
    }
    entries.emplace_back(std::move(entry));
  }
  return entries;
}

//===----------------------------------------------------------------------===//
// SARIF
//===----------------------------------------------------------------------===//

static std::string toUri(StringRef path) {
  return (path.starts_with("/") ? "file://" : "") +
         percentEncode(llvm::sys::path::remove_leading_dotslash(path),
                       [](char byte) {
                         return !llvm::isAlnum(byte) &&
                                !StringRef("-._~/").contains(byte);
                       });
}

/// In SARIF, braces are placeholders and `[text](target)` is a link.
static Datum toSarifMessage(StringRef message) {
  bool hasLink = message.contains("](");
  std::string text;
  for (char byte : message) {
    if (byte == '{' || byte == '}')
      text += byte;
    else if (hasLink && (byte == '[' || byte == ']' || byte == '\\'))
      text += '\\';
    text += byte;
  }
  return Object{{"text", std::move(text)}};
}

static Datum toRegion(LineColumn begin, LineColumn end) {
  return Object{{"startLine", numberIfAny(begin.line)},
                {"startColumn", numberIfAny(begin.column)},
                {"endLine", numberIfAny(end.line)},
                {"endColumn", numberIfAny(end.column)}};
}

/// GitHub requires a region, so a whole file is represented by its start.
static Datum toPhysicalLocation(const PresumedLoc &location) {
  return Object{{"artifactLocation", Object{{"uri", toUri(location.file)}}},
                {"region", location.line
                               ? toRegion({location.line, location.column},
                                          {location.line, location.endColumn})
                               : toRegion({1, 1}, {1, 1})}};
}

static Datum toFixes(const Diagnostic &diagnostic) {
  if (!hasPublishableFix(diagnostic))
    return {};
  Array replacements;
  for (const FileEdit &edit : diagnostic.fix.edits)
    replacements.emplace_back(Object{
        {"deletedRegion", toRegion(edit.begin, edit.end)},
        {"insertedContent", Object{{"text", StringRef(edit.replacement)}}}});
  Datum change = Object{
      {"artifactLocation", Object{{"uri", toUri(diagnostic.location.file)}}},
      {"replacements", std::move(replacements)}};
  Datum fix = Object{
      {"description",
       toSarifMessage(diagnostic.fix.isSafe ? "Safe fix" : "Suggested fix")},
      {"artifactChanges", Array(1, change)}};
  return Array(1, fix);
}

/// GitHub refuses a whole log for one location without a file, so a note that
/// has none becomes part of the message.
static Datum toMessageWithNotes(const Diagnostic &diagnostic) {
  std::string message = messageWithDetails(diagnostic);
  for (const Note &note : diagnostic.notes)
    if (note.location.file.empty() || diagnostic.location.file.empty())
      message += "\nnote: " + makePrintable(note.message);
  return toSarifMessage(message);
}

static Datum toResult(const Diagnostic &diagnostic) {
  Array notes;
  for (const Note &note : diagnostic.notes)
    if (!note.location.file.empty())
      notes.emplace_back(
          Object{{"id", int64_t(notes.size())},
                 {"message", toSarifMessage(makePrintable(note.message))},
                 {"physicalLocation", toPhysicalLocation(note.location)}});
  Datum location =
      Object{{"physicalLocation", toPhysicalLocation(diagnostic.location)}};
  return Object{{"ruleId", StringRef(diagnostic.rule->name)},
                {"level", toString(diagnostic.severity)},
                {"message", toMessageWithNotes(diagnostic)},
                {"locations", Array(1, location)},
                {"relatedLocations", std::move(notes)},
                {"fixes", toFixes(diagnostic)}};
}

/// What concerns no file is about the run, and is not a result.
static Datum toNotification(const Diagnostic &diagnostic) {
  return Object{
      {"associatedRule", Object{{"id", StringRef(diagnostic.rule->name)}}},
      {"level", toString(diagnostic.severity)},
      {"message", toMessageWithNotes(diagnostic)}};
}

static Datum toReportingDescriptor(const Rule &rule) {
  bool isOff = rule.severity == Severity::Off;
  return Object{
      {"id", StringRef(rule.name)},
      {"shortDescription", toSarifMessage(rule.help)},
      {"fullDescription", toSarifMessage(rule.help)},
      {"help", Object{{"text", StringRef(rule.help)}}},
      {"defaultConfiguration",
       Object{{"enabled", !isOff},
              {"level", toString(isOff ? Severity::Warning : rule.severity)}}}};
}

/// An initializer list would copy \p value, which may be all the results.
static Object withMember(Object object, StringRef key, Datum value) {
  object.push_back({key, std::move(value)});
  return object;
}

Datum emit::describeAsSarif(ArrayRef<Diagnostic> diagnostics) {
  llvm::StringSet<> seen; // Two projects may each define a rule of one name.
  Array rules;
  Array results;
  Array notifications;
  bool hasRun = true;
  for (const Diagnostic &diagnostic : diagnostics) {
    if (seen.insert(diagnostic.rule->name).second)
      rules.push_back(toReportingDescriptor(*diagnostic.rule));
    if (diagnostic.location.file.empty())
      notifications.push_back(toNotification(diagnostic));
    else
      results.push_back(toResult(diagnostic));
    hasRun &= !isUsageOrIoError(*diagnostic.rule);
  }
  Object tool{{"name", StringRef("cfgc")},
              {"semanticVersion", StringRef(CFGC_VERSION)},
              {"rules", std::move(rules)}};
  Datum invocation =
      Object{{"executionSuccessful", hasRun},
             {"toolExecutionNotifications", std::move(notifications)}};
  Array runs;
  runs.emplace_back(withMember({{"tool", Object{{"driver", std::move(tool)}}},
                                {"invocations", Array(1, invocation)},
                                {"columnKind", StringRef("unicodeCodePoints")}},
                               "results", std::move(results)));
  return withMember(
      {{"$schema", StringRef("https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                             "errata01/os/schemas/sarif-schema-2.1.0.json")},
       {"version", StringRef("2.1.0")}},
      "runs", std::move(runs));
}

//===----------------------------------------------------------------------===//
// GitHub Actions
//===----------------------------------------------------------------------===//

static void printAnnotation(const Diagnostic &diagnostic, raw_ostream &os) {
  const PresumedLoc &location = diagnostic.location;
  os << "::"
     << (diagnostic.severity == Severity::Note ? "notice"
                                               : toString(diagnostic.severity))
     << ' ';
  if (!location.file.empty())
    os << "file="
       << percentEncode(
              makeLinesPrintable(
                  llvm::sys::path::remove_leading_dotslash(location.file)),
              [](char byte) { return StringRef("%\n:,").contains(byte); })
       << ',';
  if (location.line)
    os << "line=" << location.line << ",col=" << location.column
       << ",endColumn=" << location.endColumn << ',';

  std::string message = messageWithDetails(diagnostic);
  for (const Note &note : diagnostic.notes) {
    message += '\n';
    if (note.location.line)
      message += formatText("{}:{}:{}: ", makePrintable(note.location.file),
                            note.location.line, note.location.column);
    message += "note: " + makePrintable(note.message);
  }
  os << "title=" << diagnostic.rule->name << "::"
     << percentEncode(message,
                      [](char byte) { return byte == '%' || byte == '\n'; })
     << '\n';
}

void emit::printAsAnnotations(ArrayRef<Diagnostic> diagnostics,
                              raw_ostream &os) {
  for (const Diagnostic &diagnostic : diagnostics)
    printAnnotation(diagnostic, os);
}
