//===- Workspace.cpp - The compiler as a library --------------------------===//
#include "cfgc/Frontend/Workspace.h"
#include "ProjectFinder.h"
#include "SchemaCache.h"
#include "cfgc/Dialect/ProjectFile.h"
#include "cfgc/Dialect/TritonRepository.h"

#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::frontend;

Workspace::Workspace(FileSystem &files) : files(files) { forget(); }
Workspace::~Workspace() = default;

std::unique_ptr<Document>
Workspace::compile(StringRef path, const Settings &settings, Phase last) {
  auto document = std::make_unique<Document>(*this, path, settings);
  document->advanceTo(last);
  return document;
}

ProjectPath Workspace::locateDirectory(StringRef directory,
                                       const Settings &settings) {
  return settings.usesProject ? projects->find(directory, settings.projectFile)
                              : ProjectPath();
}

ProjectPath Workspace::locateFile(StringRef path, const Settings &settings) {
  StringRef name = llvm::sys::path::filename(path);
  if (name == dialect::projectFileName)
    return {};
  ProjectPath directory =
      locateDirectory(llvm::sys::path::parent_path(path), settings);
  // Standard input has no name that a glob could match.
  return path == "-" ? ProjectPath{directory.project} : directory / name;
}

std::vector<Diagnostic>
Workspace::applySeverities(std::vector<Diagnostic> diagnostics,
                           const Settings &settings) {
  llvm::erase_if(diagnostics, [&](Diagnostic &diagnostic) {
    // A model's directory has the settings of its config.
    std::string path = diagnostic.location.file;
    if (isDirectory(files, path))
      path = joinPath(path, dialect::triton::configFileName);
    DiagnosticOptions options = settings.diagnostics;
    (locateDirectory(llvm::sys::path::parent_path(path), settings) /
     llvm::sys::path::filename(path))
        .settings()
        .applyTo(options);
    diagnostic.severity =
        options.severityOf(*diagnostic.rule, diagnostic.severity);
    return diagnostic.severity == Severity::Off;
  });
  return diagnostics;
}

SchemaCache &Workspace::schemas(const Settings &settings) {
  std::lock_guard lock(mutex);
  if (!schemaCache)
    schemaCache =
        std::make_unique<SchemaCache>(schemaFiles, directories, settings);
  return *schemaCache;
}

void Workspace::forget() {
  projects = std::make_unique<ProjectFinder>(*this);
  schemaCache = nullptr;
  schemaFiles.clear();
  directories.clear();
}
