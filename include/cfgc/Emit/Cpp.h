//===- Cpp.h - Printing a header of constexpr structs ---------------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/IR/Datum.h"

namespace cfgc::emit {
/// A `std::string_view` constant beside the value, called NAME and the suffix.
struct TextConstant {
  StringRef suffix;
  std::string text;
};

struct CppOptions {
  StringRef inputPath;     ///< `-` for standard input.
  StringRef namespaceName; ///< If empty, the default is used.
  StringRef valueName;
  /// What to include in place of declaring the schema's types, if anything.
  StringRef typesHeader;
  /// Whether the datum is an Object of configs, which becomes a map. Those are
  /// single values of one type.
  bool isMap = false;
  std::vector<TextConstant> constants;
};

/// Whether `--name`, `--namespace` and `--types-header` can be used as they are
/// given.
bool isUsableCppName(StringRef name);
bool isUsableCppNamespace(StringRef name);
bool isUsableIncludePath(StringRef path);

/// Whether the header of \p datum, whose types are in \p pool, stays within
/// limits::skippedMembers. Reports it at \p where otherwise.
bool checkCppSize(const ir::Datum &datum, const CppOptions &options,
                  const schema::Pool &pool, const DiagLocation &where,
                  DiagnosticEngine &diags);

/// \p datum is a Message, Value or Values, or the result of flattening one.
void printCpp(const ir::Datum &datum, const CppOptions &options,
              raw_ostream &os);

/// Prints a header with the types that \p root reaches, or if that is null with
/// all of \p pool.
void printCppTypes(const schema::Pool &pool, const schema::MessageType *root,
                   raw_ostream &os);
} // namespace cfgc::emit
