//===- Compilation.h - One input on its way through the phases ------------===//
#pragma once

#include "SchemaChoice.h"

namespace cfgc::driver {
/// Each phase returns whether the next may run.
class Compilation {
public:
  Compilation(StringRef path, const Options &options, SchemaCache &schemas);

  /// Reads the input and its overlays, and fills their placeholders.
  bool readAll();
  /// As readAll, and chooses the schema.
  bool prepare();
  /// Infers the schema if there is none, parses and binds, and then applies the
  /// overlays and `--set`.
  bool bind();
  /// The two above, for an input on its own.
  bool load();
  /// Runs the rules of the dialect.
  bool lint();
  /// `--defaults`
  bool fillDefaults();
  /// `--select` and `--flatten`. With \p needsOneValue, a plural path is a
  /// wrong call.
  std::optional<ir::Datum> reshape(bool needsOneValue);

  /// For `--emit=ast`, in place of all the above.
  std::optional<std::vector<syntax::Node>> parseOnly();

  const dialect::Dialect *dialect() const {
    return dialect::dialectOf(*schema.type);
  }
  /// Its root is false after an error.
  dialect::Unit unit() const;
  /// The input and its overlays, as they were read.
  std::vector<const SourceBuffer *> originals() const;
  /// Those of the schema too.
  std::vector<std::string> filesRead() const;

  const std::string path;
  const Options &options;
  SourceManager sources;
  DiagnosticEngine diags;
  Arena arena;
  const sema::Context context;
  SchemaChoice schema;
  ir::Message root;
  PhaseTimes times;
  passes::PlaceholderUse placeholders;

private:
  struct Input {
    SourceBuffer *buffer;
    const dialect::Language *language;
    bool mayBeBinary = false; ///< Whether it is a `.pb` file that holds text.
  };

  bool read(StringRef file, const dialect::Language &language);
  bool infer();
  void warnOfInference();
  ir::Message bind(const Input &input);
  bool blameLanguage(const Input &input, DiagnosticEngine::Checkpoint start);
  void explainSchemaChoice();

  SchemaCache &schemas;
  SmallVector<Input, 1> inputs; ///< The input, then its overlays.
  std::unique_ptr<schema::Pool> inferred;
};

/// The language that a file's extension stands for, or null.
const dialect::Language *languageOfExtension(StringRef path);
} // namespace cfgc::driver
