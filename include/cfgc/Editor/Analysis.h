//===- Analysis.h - What an editor needs to know of one file --------------===//
#pragma once

#include "cfgc/Frontend/Workspace.h"

namespace cfgc::editor {

/// One file, checked as `cfgc check FILE` checks it. It does not change, so
/// after an edit a new one takes its place.
class Analysis {
public:
  /// A model that one Triton server loads beside the file.
  struct Model {
    std::string name;
    std::string configPath; ///< Empty if it has no config.
  };

  Analysis(frontend::Workspace &workspace, StringRef path,
           const frontend::Settings &given);

  StringRef text() const { return buffer->text(); }
  /// Null if the file cannot be read.
  const dialect::Language *language() const;
  /// Null unless the language is one of text.
  std::unique_ptr<sema::Scanner> scan() const;
  /// Whether \p diagnostic points into this file.
  bool holds(const Diagnostic &diagnostic) const {
    return diagnostic.location.file == document->path &&
           diagnostic.location.line != 0;
  }

  /// Whether a change of the file or directory at the absolute \p path can
  /// change the result. A new `.proto` or project file always can.
  bool dependsOn(StringRef path) const;

  const frontend::Settings settings; ///< Without those of the project.
  std::unique_ptr<frontend::Document> document;
  const SourceBuffer *buffer; ///< The file, with its placeholders.
  /// Some may lie in other files, such as the schema or an ensemble.
  std::vector<Diagnostic> diagnostics;
  std::vector<Model> models;

private:
  std::vector<std::string> repositories;
  /// Absolute paths. Few analyses live long enough to need them.
  mutable std::optional<std::vector<std::string>> dependencies;
};

} // namespace cfgc::editor
