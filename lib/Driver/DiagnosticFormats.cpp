//===- DiagnosticFormats.cpp - Diagnostics as programs read them ----------===//
#include "DiagnosticFormats.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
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

static Datum numberIfAny(unsigned number) {
  return number ? Datum(int64_t{number}) : Datum();
}

//===----------------------------------------------------------------------===//
// JSON
//===----------------------------------------------------------------------===//

static Object describeEntry(const Place &place, StringRef message) {
  return {{"file", textIfAny(place.file)},
          {"line", numberIfAny(place.line)},
          {"column", numberIfAny(place.column)},
          {"end_column", numberIfAny(place.endColumn)},
          {"message", makePrintable(message)}};
}

Datum driver::describeAsJson(ArrayRef<Diagnostic> diagnostics) {
  Array entries;
  for (const Diagnostic &diagnostic : diagnostics) {
    Array notes;
    for (const Note &note : diagnostic.notes)
      notes.emplace_back(describeEntry(note.place, note.message));
    Object entry = describeEntry(diagnostic.place, diagnostic.message);
    entry.insert(entry.end(), {{"severity", spell(diagnostic.severity)},
                               {"rule", StringRef(diagnostic.rule->name)},
                               {"fix", textIfAny(diagnostic.fix)},
                               {"details", textIfAny(diagnostic.details)},
                               {"notes", std::move(notes)}});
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

static Datum toPhysicalLocation(const Place &place) {
  if (place.file.empty())
    return {};
  Object location{{"artifactLocation", Object{{"uri", toUri(place.file)}}}};
  if (place.line)
    location.push_back(
        {"region", Object{{"startLine", numberIfAny(place.line)},
                          {"startColumn", numberIfAny(place.column)},
                          {"endColumn", numberIfAny(place.endColumn)}}});
  return location;
}

static Datum toResult(const Diagnostic &diagnostic) {
  Array locations;
  if (!diagnostic.place.file.empty())
    locations.emplace_back(
        Object{{"physicalLocation", toPhysicalLocation(diagnostic.place)}});
  Array notes;
  for (auto [index, note] : llvm::enumerate(diagnostic.notes))
    notes.emplace_back(
        Object{{"id", int64_t(index)},
               {"message", toSarifMessage(makePrintable(note.message))},
               {"physicalLocation", toPhysicalLocation(note.place)}});
  return Object{{"ruleId", StringRef(diagnostic.rule->name)},
                {"level", spell(diagnostic.severity)},
                {"message", toSarifMessage(messageWithDetails(diagnostic))},
                {"locations", std::move(locations)},
                {"relatedLocations", std::move(notes)}};
}

static Datum toReportingDescriptor(const Rule &rule) {
  bool isOff = rule.severity == Severity::Off;
  return Object{
      {"id", StringRef(rule.name)},
      {"shortDescription", toSarifMessage(rule.help)},
      {"defaultConfiguration",
       Object{{"enabled", !isOff},
              {"level", spell(isOff ? Severity::Warning : rule.severity)}}}};
}

/// An initializer list would copy \p value, which may be all the results.
static Object withMember(Object object, StringRef key, Datum value) {
  object.push_back({key, std::move(value)});
  return object;
}

Datum driver::describeAsSarif(ArrayRef<Diagnostic> diagnostics) {
  llvm::SetVector<const Rule *> seen;
  Array rules;
  Array results;
  for (const Diagnostic &diagnostic : diagnostics) {
    if (seen.insert(diagnostic.rule))
      rules.push_back(toReportingDescriptor(*diagnostic.rule));
    results.push_back(toResult(diagnostic));
  }
  Object tool{{"name", StringRef("cfgc")},
              {"semanticVersion", StringRef(CFGC_VERSION)},
              {"rules", std::move(rules)}};
  Array runs;
  runs.emplace_back(withMember({{"tool", Object{{"driver", std::move(tool)}}},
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
  const Place &place = diagnostic.place;
  os << "::"
     << (diagnostic.severity == Severity::Note ? "notice"
                                               : spell(diagnostic.severity))
     << ' ';
  if (!place.file.empty())
    os << "file="
       << percentEncode(
              makeLinesPrintable(
                  llvm::sys::path::remove_leading_dotslash(place.file)),
              [](char byte) { return StringRef("%\n:,").contains(byte); })
       << ',';
  if (place.line)
    os << "line=" << place.line << ",col=" << place.column
       << ",endColumn=" << place.endColumn << ',';

  std::string message = messageWithDetails(diagnostic);
  for (const Note &note : diagnostic.notes) {
    message += '\n';
    if (note.place.line)
      message += formatText("{}:{}:{}: ", makePrintable(note.place.file),
                            note.place.line, note.place.column);
    message += "note: " + makePrintable(note.message);
  }
  os << "title=" << diagnostic.rule->name << "::"
     << percentEncode(message,
                      [](char byte) { return byte == '%' || byte == '\n'; })
     << '\n';
}

void driver::printAsAnnotations(ArrayRef<Diagnostic> diagnostics,
                                raw_ostream &os) {
  for (const Diagnostic &diagnostic : diagnostics)
    printAnnotation(diagnostic, os);
}
