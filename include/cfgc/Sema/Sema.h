//===- Sema.h - From source text to the typed tree ------------------------===//
#pragma once

#include "cfgc/IR/Message.h"
#include "cfgc/Syntax/AST.h"

namespace cfgc::ir {
class Builder;
} // namespace cfgc::ir

namespace cfgc::sema {
/// What the readers, passes and dialects of one compilation share. The IR lives
/// in the arena.
struct Context : syntax::ParseContext {
  bool ignoresUnknown = false; ///< `--ignore-unknown`
  bool isLinting = true;       ///< No `--no-lint`
  bool isVerifying = false;    ///< `--verify`
  bool isOverlay = false;      ///< Whether the input being read is an overlay.
  /// A note for the first unknown field, if the schema may be the wrong one.
  StringRef schemaNote;
  /// Collects the full names of the extensions and types that the schema lacks.
  std::set<std::string> *missingNames = nullptr;

  void noteMissing(StringRef name) const {
    if (missingNames)
      missingNames->emplace(name);
  }

  /// Where the messages start that had an unknown field, at any depth. All
  /// copies of a context share them.
  std::shared_ptr<std::set<SourceLoc>> lossyMessages =
      std::make_shared<std::set<SourceLoc>>();

  /// Records that the open messages of \p builder lose a field.
  void recordLostField(const ir::Builder &builder) const;
  /// Whether `--ignore-unknown` dropped a field from within \p message, which
  /// is not the root.
  bool hasLostField(ir::Message message) const {
    return lossyMessages->contains(message.loc());
  }

  /// The severity of a field that the schema lacks.
  Severity severityOfUnknown() const {
    return ignoresUnknown ? Severity::Warning : Severity::Error;
  }
};

/// Reads a whole buffer as a message of a type. After an error the result is
/// still a well-formed tree, which has every valid value that was parsed. It is
/// false only if the buffer is not of the language at all.
using ReadFunction = ir::Message (*)(SourceBuffer &,
                                     const schema::MessageType &,
                                     const Context &);

/// Binds the AST that \p parse gives, by the rules of the text format. Those
/// also hold for any language under an inferred schema.
ir::Message bind(syntax::ParseFunction parse, SourceBuffer &buffer,
                 const schema::MessageType &type, const Context &context);

ir::Message readTextProto(SourceBuffer &buffer, const schema::MessageType &type,
                          const Context &context);
ir::Message readJson(SourceBuffer &buffer, const schema::MessageType &type,
                     const Context &context);
ir::Message readBinary(SourceBuffer &buffer, const schema::MessageType &type,
                       const Context &context);

/// Reads the text-format value from \p offset to the end of \p buffer as the
/// content of \p field. Unless \p isElement, a repeated field takes a list too.
/// Returns nothing after an error.
std::optional<ir::Values> readValue(SourceBuffer &buffer, size_t offset,
                                    const schema::Field &field, bool isElement,
                                    const Context &context);

/// As readValue, for a whole buffer of JSON.
std::optional<ir::Values> readJsonValue(SourceBuffer &buffer,
                                        const schema::Field &field,
                                        bool isElement, const Context &context);

/// Decodes the `value` of an `Any` that was given as bytes, \p depth messages
/// below the root. Returns \p any itself, silently, if the type is unknown or
/// the bytes are bad: that is an error only for JSON output.
ir::Message unpackAny(ir::Message any, unsigned depth, const Context &context);

/// Reports `missing-required`. It runs after overlays, which may supply them.
void checkRequired(ir::Message root, DiagnosticEngine &diags);
} // namespace cfgc::sema
