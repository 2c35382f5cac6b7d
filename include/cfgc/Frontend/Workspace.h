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

#include "cfgc/Frontend/Document.h"

#include <mutex>

namespace cfgc::frontend {

/// What the documents of a run share. It is thread-safe if its file system is.
class Workspace {
public:
  explicit Workspace(FileSystem &files) : files(files) {}

  /// Runs the phases up to \p last, or to the first that fails.
  std::unique_ptr<Document> compile(StringRef path, const Settings &settings,
                                    Phase last = Phase::Reshape);

  /// Loads each set of schema files only once.
  std::shared_ptr<const schema::LoadedSchema>
  loadSchema(const schema::Sources &sources, const Settings &settings);

  /// Drops what was loaded, because files have changed. Documents stay valid.
  void forget();

  FileSystem &files;

private:
  std::mutex mutex;
  std::map<schema::Sources, std::shared_ptr<const schema::LoadedSchema>>
      schemas;
};

} // namespace cfgc::frontend
