//===- DiagnosticPrinter.cpp - Diagnostics as people read them ------------===//
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Emit/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using Colors = raw_ostream::Colors;

/// Source text as it is shown. Tabs become spaces so that the caret lines up.
static std::string showSource(StringRef text) {
  auto pieces = llvm::map_range(llvm::split(text, '\t'), makePrintable);
  return llvm::join(llvm::to_vector(pieces), "    ");
}

/// The new text of each edit within the excerpt, under the column where it
/// goes.
static std::string showFix(const PresumedLoc &location,
                           ArrayRef<FileEdit> edits) {
  std::string line;
  StringRef excerpt = location.excerpt;
  for (const FileEdit &edit : edits) {
    size_t at = edit.offset - location.offset + location.markBegin;
    StringRef text = StringRef(edit.replacement).trim();
    if (edit.begin.line != location.line || at > excerpt.size() ||
        text.empty() || text.contains('\n'))
      continue;
    unsigned column = displayWidth(showSource(excerpt.take_front(at)));
    unsigned used = displayWidth(line);
    line.append(std::max(column, used + (used != 0)) - used, ' ');
    line += makePrintable(text);
  }
  return line;
}

static void printExcerpt(const PresumedLoc &location, ArrayRef<FileEdit> fix,
                         raw_ostream &os) {
  StringRef excerpt = location.excerpt;
  std::string before = showSource(excerpt.take_front(location.markBegin));
  std::string marked =
      showSource(excerpt.slice(location.markBegin, location.markEnd));
  std::string number = std::to_string(location.line);
  unsigned gutter = std::max<size_t>(number.size(), 5);
  os << llvm::right_justify(number, gutter) << " | " << before << marked
     << showSource(excerpt.substr(location.markEnd)) << '\n';

  auto printBelow = [&](unsigned indent, StringRef text, bool isBold) {
    os.indent(gutter) << " | ";
    os.indent(indent).changeColor(Colors::GREEN, isBold) << text;
    os.resetColor() << '\n';
  };
  printBelow(displayWidth(before),
             "^" + std::string(std::max(displayWidth(marked), 1U) - 1, '~'),
             true);
  std::string line = showFix(location, fix);
  if (StringRef text = StringRef(line).ltrim(' '); !text.empty())
    printBelow(line.size() - text.size(), text, false);
}

static Colors colorOf(Severity severity) {
  if (severity == Severity::Error)
    return Colors::RED;
  return severity == Severity::Warning ? Colors::MAGENTA : Colors::CYAN;
}

static void printEntry(const PresumedLoc &location, Severity severity,
                       StringRef message, ArrayRef<FileEdit> fix,
                       raw_ostream &os) {
  os.changeColor(Colors::SAVEDCOLOR, true)
      << (location.file.empty() ? "cfgc" : makePrintable(location.file));
  if (location.line)
    os << ':' << location.line << ':' << location.column;
  os << ": ";
  os.changeColor(colorOf(severity), true) << toString(severity) << ": ";
  os.resetColor();
  if (severity != Severity::Note)
    os.changeColor(Colors::SAVEDCOLOR, true);
  os << makePrintable(message);
  os.resetColor() << '\n';
  if (!location.excerpt.empty())
    printExcerpt(location, fix, os);
}

void emit::printAsText(ArrayRef<Diagnostic> diagnostics, raw_ostream &os) {
  for (const Diagnostic &diagnostic : diagnostics) {
    std::string message = diagnostic.message;
    if (diagnostic.severity != Severity::Note)
      message += " [" + diagnostic.rule->name.str() + "]";
    printEntry(diagnostic.location, diagnostic.severity, message,
               diagnostic.fix.edits, os);
    if (!diagnostic.details.empty())
      for (StringRef line :
           llvm::split(StringRef(diagnostic.details).rtrim('\n'), '\n'))
        os << showSource(line) << '\n';
    for (const Note &note : diagnostic.notes)
      printEntry(note.location, Severity::Note, note.message, {}, os);
  }
}
