//===- Workspace.h - The compiler as a library ----------------------------===//
//
// A workspace turns a path and some settings into a document:
//
//   Workspace workspace(files);
//   std::unique_ptr<Document> document = workspace.compile("job.txtpb", {});
//   if (!document->diags.hasErrors())
//     emit::printJson(document->result(), {}, os);
//
// It reads only through its file system, and changes nothing of the process.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/Basic/StatusCache.h"
#include "cfgc/Frontend/Document.h"

#include <mutex>

namespace cfgc::frontend {

class ProjectFinder;
class SchemaCache;

/// What the documents of a run share. It is thread-safe if its file system is.
class Workspace {
public:
  explicit Workspace(FileSystem &files);
  ~Workspace();

  /// Runs the phases up to \p last, or to the first that fails.
  std::unique_ptr<Document> compile(StringRef path, const Settings &settings,
                                    Phase last = Phase::Reshape);

  /// The place of \p directory, which is empty for the working directory.
  ProjectPath locateDirectory(StringRef directory, const Settings &settings);
  ProjectPath locateFile(StringRef path, const Settings &settings);

  /// Gives diagnostics that belong to no document the severities that the
  /// projects of their files ask for.
  std::vector<Diagnostic> applySeverities(std::vector<Diagnostic> diagnostics,
                                          const Settings &settings);

  /// The parser and the error limit of the first \p settings hold for all.
  SchemaCache &schemas(const Settings &settings);

  /// Drops what was loaded, because files have changed. Documents stay valid,
  /// but none may be running.
  void forget();

  FileSystem &files;
  /// The same files, as schemas are searched in them.
  StatusCache schemaFiles{files};
  /// What the walks for configs and for schemas share.
  DirectoryCache directories{files};

private:
  std::mutex mutex;
  std::unique_ptr<ProjectFinder> projects;
  std::unique_ptr<SchemaCache> schemaCache;
};

} // namespace cfgc::frontend
