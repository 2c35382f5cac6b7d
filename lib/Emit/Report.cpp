//===- Report.cpp - Rows as a table, CSV or JSON --------------------------===//
#include "cfgc/Emit/Report.h"
#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/OutputBuffer.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using emit::Report;

std::string emit::cellText(const ir::Datum &cell,
                           const Report::Column &column) {
  auto elementText = [&](const ir::Datum &element) {
    return element.getIf<std::nullptr_t>() ? column.nullElement.str()
                                           : emit::toBareText(element);
  };
  auto join = [&](const auto &elements) {
    std::string text;
    llvm::ListSeparator separator(column.separator);
    for (const auto &element : elements)
      text.append(StringRef(separator)).append(elementText(element));
    return elements.empty() ? column.emptyList.str() : text;
  };
  if (cell.getIf<std::monostate>() || cell.getIf<std::nullptr_t>())
    return "";
  if (const auto *array = cell.getIf<ir::Array>())
    return join(*array);
  if (const auto *values = cell.getIf<ir::Values>())
    return join(*values);
  return emit::toBareText(cell);
}

/// Prints the rows from \p first up to \p last under the columns' names.
static void printAligned(const Report &report, size_t first, size_t last,
                         OutputBuffer &out) {
  // One long cell does not widen every line.
  constexpr unsigned widestColumn = 120;
  struct Cell {
    StringRef text;
    unsigned width;
  };
  size_t columns =
      llvm::count_if(report.columns, std::mem_fn(&Report::Column::isInTable));
  std::vector<unsigned> widths(columns);
  std::vector<Cell> cells;
  cells.reserve((last - first + 1) * columns);
  Arena texts;
  auto add = [&](StringRef text) {
    unsigned width = displayWidth(text);
    if (unsigned &widest = widths[cells.size() % columns];
        width <= widestColumn)
      widest = std::max(widest, width);
    cells.push_back({texts.save(text), width});
  };
  for (const Report::Column &column : report.columns)
    if (column.isInTable)
      add(column.name);
  for (size_t row = first; row != last; ++row)
    for (auto [cell, column] : llvm::zip(report.row(row), report.columns))
      if (column.isInTable)
        add(makePrintable(emit::cellText(cell, column)));

  for (size_t start = 0; start != cells.size(); start += columns) {
    unsigned pendingSpaces = 0; // No line ends in spaces.
    for (auto [cell, width] : llvm::zip(ArrayRef(cells).slice(start), widths)) {
      if (!cell.text.empty())
        out.indent(std::exchange(pendingSpaces, 0));
      out << cell.text;
      pendingSpaces += width - std::min(width, cell.width) + 2;
    }
    out << '\n';
  }
}

void emit::printTable(const Report &report, raw_ostream &os) {
  OutputBuffer out(os);
  if (report.headings.empty())
    return printAligned(report, 0, report.rowCount(), out);
  for (auto [index, heading] : llvm::enumerate(report.headings)) {
    out << (index ? "\n" : "") << makePrintable(heading.text) << '\n';
    bool isLast = index + 1 == report.headings.size();
    printAligned(
        report, heading.firstRow,
        isLast ? report.rowCount() : report.headings[index + 1].firstRow, out);
  }
}

/// Whether a spreadsheet would run \p text.
static bool isFormula(StringRef text) {
  if (text.empty() || !StringRef("=+-@\t\r").contains(text[0]))
    return false;
  double number = 0;
  bool isNumber =
      (text[0] == '-' || text[0] == '+') &&
      text.find_first_not_of("0123456789+-.eE") == StringRef::npos &&
      llvm::to_float(text, number);
  return !isNumber;
}

static void printCsvCell(StringRef text, OutputBuffer &out) {
  bool needsQuotes =
      findByte<ByteRange{',', ','}, ByteRange{'"', '"'}, ByteRange{'\r', '\r'},
               ByteRange{'\n', '\n'}>(text.begin(), text.end()) != text.end();
  if (!needsQuotes && !isFormula(text)) {
    out << text;
    return;
  }
  StringRef quote = needsQuotes ? "\"" : "";
  out << quote << (isFormula(text) ? "'" : "");
  llvm::ListSeparator doubledQuote("\"\"");
  for (StringRef piece : llvm::split(text, '"'))
    out << StringRef(doubledQuote) << piece;
  out << quote;
}

void emit::printCsv(const Report &report, raw_ostream &os) {
  OutputBuffer out(os);
  size_t width = report.columns.size();
  auto endCell = [&](size_t index) {
    out << ((index + 1) % width ? ',' : '\n');
  };
  for (auto [index, column] : llvm::enumerate(report.columns)) {
    printCsvCell(column.name, out);
    endCell(index);
  }
  for (auto [index, cell] : llvm::enumerate(report.cells)) {
    if (const auto *text = cell.getIf<StringRef>())
      printCsvCell(*text, out);
    else
      printCsvCell(cellText(cell, report.columns[index % width]), out);
    endCell(index);
  }
}
