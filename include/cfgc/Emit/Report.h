//===- Report.h - Rows as a table, CSV or JSON ----------------------------===//
#pragma once

#include "cfgc/Emit/Json.h"

namespace cfgc::emit {
/// What `summary`, `match` and `diff` yield. In a table or CSV a cell is its
/// bare text, and is empty if null or no value.
struct Report {
  struct Column {
    StringRef name;
    StringRef separator = ","; ///< Joins the elements of a list.
    bool isInTable = true;
    StringRef nullElement = "null";
    StringRef emptyList;
  };
  /// A line above the rows from `firstRow` on, which get a table of their own.
  struct Heading {
    size_t firstRow;
    std::string text;
  };

  std::vector<Column> columns;
  std::vector<ir::Datum> cells; ///< Row by row.
  std::vector<Heading> headings;
  /// What JSON prints in place of an object for each row.
  std::optional<ir::Array> json;

  size_t rowCount() const {
    return columns.empty() ? 0 : cells.size() / columns.size();
  }
  ArrayRef<ir::Datum> row(size_t index) const {
    return ArrayRef(cells).slice(index * columns.size(), columns.size());
  }
};

/// What a table or CSV shows for \p cell.
std::string cellText(const ir::Datum &cell, const Report::Column &column);

void printTable(const Report &report, raw_ostream &os);
void printCsv(const Report &report, raw_ostream &os);
void printJson(const Report &report, const JsonOptions &options,
               raw_ostream &os);
} // namespace cfgc::emit
