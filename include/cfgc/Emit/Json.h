//===- Json.h - Printing canonical JSON -----------------------------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/IR/Datum.h"

namespace cfgc::emit {
/// How a style departs from canonical JSON.
struct JsonStyle {
  bool usesJsonNames = false;
  /// Gives each present message all its scalars, lists and maps, but for oneof
  /// members and extensions.
  bool printsAbsentFields = false;
  /// Whether a 64-bit integer is printed as a string. If this is null, it is a
  /// string only when a double would round it.
  bool (*quotesInteger)(const schema::Field &) = nullptr;
};

inline constexpr JsonStyle protoJsonStyle{
    .usesJsonNames = true,
    .quotesInteger = [](const schema::Field &) { return true; }};

struct JsonOptions {
  JsonStyle style;
  bool isCompact = false;
};

/// Reports `no-json-form` for each value that JSON cannot hold, and returns
/// whether there was none. Printing such a value gives `null`.
bool checkJsonForm(const ir::Datum &datum, DiagnosticEngine &diags);

/// Prints \p datum and a newline.
void printJson(const ir::Datum &datum, const JsonOptions &options,
               raw_ostream &os);

/// Compact canonical JSON, without a newline.
std::string toJson(const ir::Datum &datum);

/// As toJson, but a JSON string is given without quotes or escapes.
std::string toBareText(const ir::Datum &datum);

/// Turns the values of flattened objects into the strings of `--flatten=attrs`.
/// No list among them is empty.
void convertToAttributes(ir::Datum &flattened);
} // namespace cfgc::emit
