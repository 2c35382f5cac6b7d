//===- Comparison.h - Comparing two documents -----------------------------===//
#pragma once

#include "Session.h"
#include "cfgc/Diff/ChangeOutput.h"

#include <mutex>

namespace cfgc::driver {

/// The paths of `--ignore`. Each must fit the schema of one file of the run at
/// least. Thread-safe.
class IgnoredPaths {
public:
  explicit IgnoredPaths(const Options &options)
      : texts(options.ignoredPaths), fits(texts.size()) {}

  /// A cursor at the result of \p document, with the paths that fit it.
  passes::PathCursor bindTo(Document &document);

  /// Reports the paths that have fit no file. Returns whether there are any.
  bool reportMisfits(Session &session);

private:
  struct Fit {
    bool isFound = false;
    /// The errors in the file that comes first by its path.
    std::string file;
    std::vector<Diagnostic> errors;
  };

  ArrayRef<StringRef> texts;
  std::mutex mutex;
  std::vector<Fit> fits;
};

/// Compares the results of two compiled documents, of which one may be null.
/// Returns nullopt after reporting an error to one of them.
std::optional<diff::FileChanges>
compareDocuments(Document *before, Document *after, IgnoredPaths &ignored);

/// Prints \p files in the format of \p options, which also decide on locations.
dialect::Printer changePrinter(ArrayRef<diff::FileChanges> files,
                               diff::ChangeStyle style, const Options &options);

} // namespace cfgc::driver
