//===- Project.h - The settings of a `cfgc.txtpb` -------------------------===//
#pragma once

#include "cfgc/Basic/Glob.h"
#include "cfgc/Custom/RuleSet.h"
#include "cfgc/Frontend/Settings.h"

#include "llvm/ADT/StringSet.h"

#include <deque>

namespace cfgc::frontend {

class Document;

/// A string of the project file that may turn out to be wrong later.
struct LocatedText {
  std::string text;
  PresumedLoc location;
};

/// An overlay or a `set` of an environment.
struct EnvironmentEdit {
  std::string overlay; ///< Empty for a `set`.
  size_t offset = 0;   ///< Of the `set` in the project file.
};

/// What a project says about one file. It points into the project.
struct FileSettings {
  /// Whether a walk takes the file whatever its extension.
  bool isConfig() const { return language || hasType(); }
  bool hasType() const { return message || builtinSchema || infersSchema; }

  /// Lets what \p later sets win.
  void merge(const FileSettings &later);

  /// Fills in what \p settings leaves open, apart from the schema.
  void applyTo(Settings &settings) const;
  void applyTo(DiagnosticOptions &options) const;

  const dialect::Language *language = nullptr;
  const LocatedText *message = nullptr;
  const dialect::BuiltinSchema *builtinSchema = nullptr;
  bool infersSchema = false;
  std::vector<const LocatedText *> protoFiles, descriptorSets;
  std::map<StringRef, StringRef> definitions;
  std::map<StringRef, Severity> severities;
  std::optional<bool> isTemplate;
  std::vector<EnvironmentEdit> edits;
  custom::Selection rules; ///< The custom rules that apply.
};

/// It is constant once read, so threads may share it. A path that it takes is
/// relative to its directory, and ends in `/` for a directory. One that it
/// gives starts from the working directory.
class Project {
public:
  /// Compiles \p given, which it keeps. After an error it has no settings.
  explicit Project(std::unique_ptr<Document> given);
  ~Project();

  /// The empty \p path has those of the top level.
  FileSettings settingsFor(StringRef path, StringRef environment = {}) const;
  bool excludes(StringRef path) const {
    return !exclusions.find(path).empty() || isOverlay(path);
  }
  /// Whether an environment has \p path as an overlay.
  bool isOverlay(StringRef path) const { return overlays.contains(path); }
  StringRef text() const;

  /// The indices in `globs` of those that match \p path.
  SmallVector<unsigned> findGlobs(StringRef path) const {
    return matcher.find(path);
  }

  std::vector<const Rule *> customRules() const;

  std::string path;
  std::string directory; ///< Empty for the working directory.
  std::string absoluteDirectory;
  std::vector<Diagnostic> diagnostics;
  bool hasErrors = false;

  std::vector<schema::ImportDirectory> importDirectories;
  /// The repositories of each Triton server.
  std::vector<std::vector<std::string>> servers;
  /// The definitions of each environment.
  std::map<StringRef, FileSettings> environments;
  /// Those of all `files` entries, environments and rules, in order.
  std::vector<const LocatedText *> globs;
  std::unique_ptr<const custom::RuleSet> rules; ///< Null if it has none.

private:
  const LocatedText *locate(ir::Value value, std::string text);
  FileSettings &addGlobs(ir::Message entry, StringRef environment = {});
  void addEntry(ir::Message entry);
  void addEnvironment(ir::Message environment);
  void addRules(ir::Message root);

  struct Entry {
    StringRef environment; ///< Empty if it holds in all.
    FileSettings settings;
  };

  std::unique_ptr<Document> file;
  std::deque<LocatedText> texts;
  FileSettings topLevel;
  std::vector<Entry> entries;
  llvm::StringSet<> overlays;
  std::vector<unsigned> entryOfGlob;
  GlobSet matcher, exclusions;
};

/// Where a file or directory lies in its project.
struct ProjectPath {
  FileSettings settings(StringRef environment = {}) const {
    return project ? project->settingsFor(path, environment) : FileSettings();
  }
  bool isExcluded() const { return project && project->excludes(path); }
  /// The place of an entry of this directory.
  ProjectPath operator/(StringRef name) const {
    return {project, path + name.str()};
  }

  std::shared_ptr<const Project> project; ///< Null if it has none.
  std::string path;
};

} // namespace cfgc::frontend
