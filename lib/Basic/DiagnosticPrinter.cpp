//===- DiagnosticPrinter.cpp - Diagnostics as people read them ------------===//
#include "cfgc/Basic/DiagnosticPrinter.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using Colors = raw_ostream::Colors;

/// Source text as it is shown. Tabs become spaces so that the caret lines up.
static std::string showSource(StringRef text) {
  std::string shown;
  SmallVector<StringRef> pieces;
  text.split(pieces, '\t');
  for (auto [index, piece] : llvm::enumerate(pieces))
    shown += (index ? "    " : "") + makePrintable(piece);
  return shown;
}

static void printExcerpt(const Place &place, StringRef fix, raw_ostream &os) {
  StringRef excerpt = place.excerpt;
  std::string before = showSource(excerpt.take_front(place.markBegin));
  std::string marked =
      showSource(excerpt.slice(place.markBegin, place.markEnd));
  std::string number = std::to_string(place.line);
  unsigned gutter = std::max<size_t>(number.size(), 5);
  os << llvm::right_justify(number, gutter) << " | " << before << marked
     << showSource(excerpt.substr(place.markEnd)) << '\n';

  auto printBelow = [&](StringRef text, bool isBold) {
    os.indent(gutter) << " | ";
    os.indent(displayWidth(before)).changeColor(Colors::GREEN, isBold) << text;
    os.resetColor() << '\n';
  };
  printBelow("^" + std::string(std::max(displayWidth(marked), 1U) - 1, '~'),
             true);
  if (!fix.empty())
    printBelow(makePrintable(fix), false);
}

static Colors colorOf(Severity severity) {
  if (severity == Severity::Error)
    return Colors::RED;
  return severity == Severity::Warning ? Colors::MAGENTA : Colors::CYAN;
}

static void printEntry(const Place &place, Severity severity, StringRef message,
                       StringRef fix, raw_ostream &os) {
  os.changeColor(Colors::SAVEDCOLOR, true)
      << (place.file.empty() ? "cfgc" : makePrintable(place.file));
  if (place.line)
    os << ':' << place.line << ':' << place.column;
  os << ": ";
  os.changeColor(colorOf(severity), true) << spell(severity) << ": ";
  os.resetColor();
  if (severity != Severity::Note)
    os.changeColor(Colors::SAVEDCOLOR, true);
  os << makePrintable(message);
  os.resetColor() << '\n';
  if (!place.excerpt.empty())
    printExcerpt(place, fix, os);
}

void cfgc::printAsText(ArrayRef<Diagnostic> diagnostics, raw_ostream &os) {
  for (const Diagnostic &diagnostic : diagnostics) {
    std::string message = diagnostic.message;
    if (diagnostic.severity != Severity::Note)
      message += " [" + diagnostic.rule->name.str() + "]";
    printEntry(diagnostic.place, diagnostic.severity, message, diagnostic.fix,
               os);
    if (!diagnostic.details.empty())
      for (StringRef line :
           llvm::split(StringRef(diagnostic.details).rtrim('\n'), '\n'))
        os << showSource(line) << '\n';
    for (const Note &note : diagnostic.notes)
      printEntry(note.place, Severity::Note, note.message, "", os);
  }
}
