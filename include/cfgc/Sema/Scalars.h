//===- Scalars.h - Typing one name or scalar of the AST -------------------===//
#pragma once

#include "cfgc/IR/Builder.h"
#include "cfgc/Sema/Sema.h"

#include "llvm/ADT/DenseMap.h"

// The checks and the wording that all languages share.
namespace cfgc::sema {
/// Adds the scalar \p node as a value of \p field, by the rules of the text
/// format. Reports one that does not fit, and adds an invalid value.
void bindScalar(const syntax::Node &node, const schema::Field &field,
                ir::Builder &builder, DiagnosticEngine &diags);

/// Reports "'dims' takes an integer, not a string" at the value.
DiagnosticBuilder reportMismatch(const syntax::Node &node,
                                 const schema::Field &field,
                                 DiagnosticEngine &diags);

/// Reports `unknown-field` with the nearest name, or with the message nearby
/// that has such a field. \p severity is Warning under `--ignore-unknown`.
DiagnosticBuilder reportUnknownField(StringRef name, SourceRange range,
                                     const schema::MessageType &type,
                                     DiagnosticEngine &diags,
                                     Severity severity = Severity::Error);

/// Reports the unknown fields of one input.
class UnknownFieldReporter {
public:
  UnknownFieldReporter(ir::Builder &builder, const Context &context)
      : builder(builder), context(context) {}

  /// As reportUnknownField, for a field of the open message. A name that recurs
  /// is reported once. If it misspells a required field, that is not also
  /// reported as missing.
  void report(StringRef name, SourceRange range,
              const schema::MessageType &type);

private:
  ir::Builder &builder;
  const Context &context;
  llvm::DenseMap<std::pair<const schema::MessageType *, StringRef>,
                 const schema::Field *>
      nearestFields;
  /// Copies of those names, since a second parse frees the first one's text.
  Arena names;
};

/// The field that a misspelt name most likely stands for, or null.
const schema::Field *findNearestField(StringRef name,
                                      const schema::MessageType &type);

/// `true`, `True`, `t` and their opposites.
inline std::optional<bool> decodeBoolWord(StringRef word) {
  if (word == "true" || word == "True" || word == "t")
    return true;
  if (word == "false" || word == "False" || word == "f")
    return false;
  return std::nullopt;
}

/// Reports that the URL of an `Any` ends in \p name, which \p pool lacks.
void reportUnknownType(StringRef name, SourceLoc loc, const schema::Pool &pool,
                       const Context &context);

void reportDeprecated(const schema::Field &field, SourceRange range,
                      DiagnosticEngine &diags);

/// Warns if there is a \p value, and it is deprecated.
void checkDeprecated(const schema::EnumValue *value, SourceRange range,
                     DiagnosticEngine &diags);

/// Warns of a JSON `null` that an overlay gives to a field.
void checkNull(const syntax::Node &node, const Context &context);

/// Whether \p text is UTF-8. Reports `invalid-utf8` if not.
bool checkUtf8(StringRef text, const schema::Field &field, SourceRange range,
               DiagnosticEngine &diags);

/// What \p field takes in the text format, such as "an integer".
std::string describeWanted(const schema::Field &field);

/// "'dims'", or for the key or value of a map, "a key of 'parameters'".
std::string describeField(const schema::Field &field);
} // namespace cfgc::sema
