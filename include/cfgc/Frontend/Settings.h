//===- Settings.h - What a caller asks of the compiler --------------------===//
#pragma once

#include "cfgc/Dialect/Language.h"
#include "cfgc/Passes/Passes.h"
#include "cfgc/Passes/Placeholders.h"
#include "cfgc/Schema/Loader.h"

namespace cfgc::frontend {

/// Which inputs may have placeholders without a value. Of such an input, only
/// the syntax, names and types are checked, and it has no tree.
enum class Templates : uint8_t { None, OfProject, Any };

/// `--set`, `--unset` or `--append`.
struct EditArgument {
  passes::PathEdit::Kind kind;
  std::string text;
  bool isJson = false;
};

/// How to compile an input. It owns its strings, and knows no output format.
struct Settings {
  /// The name that the file at \p path goes by.
  StringRef nameOf(StringRef path) const {
    return path == "-" && !standardInputName.empty() ? standardInputName : path;
  }

  /// Null leaves the choice to the file's extension.
  const dialect::Language *language = nullptr;
  syntax::ParserKind parser = syntax::ParserKind::Fast;

  std::string standardInputName;
  /// If not, a document is empty, and its schema needs no root message.
  bool hasInput = true;

  /// The project fills in what the other settings leave open.
  bool usesProject = true;
  std::string projectFile; ///< By default, the nearest to each input.
  std::string environment;

  // What these leave open, the file's header comments, its project and its name
  // decide.
  schema::Sources schemaFiles;
  std::string message;
  const dialect::BuiltinSchema *builtinSchema = nullptr;
  bool infersSchema = false;
  bool ignoresUnknown = false;
  /// Whether a member that is null stays in JSON without a schema.
  bool keepsNulls = true;

  // The passes, in their order.
  std::vector<passes::Definition> definitions;
  Templates templates = Templates::None;
  /// Whether only the overlays' placeholders are filled, and not the input's.
  bool keepsPlaceholders = false;
  std::vector<std::string> overlays;
  std::vector<EditArgument> edits;
  /// Whether an edit with a `*` may match nothing, as when it serves many
  /// files.
  bool skipsUnmatchedEdits = false;
  bool isLinting = true;
  std::optional<passes::DefaultsMode> defaults;
  std::optional<std::string> selection;
  bool allowsPluralSelection = true;
  /// Other paths that the caller will follow, whose types must be loaded.
  std::vector<std::string> queries;
  std::optional<passes::FlattenOptions> flattening;

  DiagnosticOptions diagnostics;
  /// Whether the input's comments say which diagnostics it is to get.
  bool isVerifying = false;
  /// Whether the caller needs the input's text afterwards. If not, a large file
  /// may be mapped, and is released as it is parsed.
  bool keepsText = false;
  bool recordsTimes = false;
};

} // namespace cfgc::frontend
