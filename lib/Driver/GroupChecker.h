//===- GroupChecker.h - Checking many files, group by group ---------------===//
#pragma once

#include "Session.h"
#include "cfgc/Frontend/Checker.h"

namespace cfgc::driver {

/// What `check` says about some files.
struct Findings {
  std::vector<Outcome> outcomes;
  size_t inferredCount = 0, unfilledCount = 0;
  dialect::triton::OnnxFileCounts onnxFiles;
};

/// It frees each document as soon as no other file can add to its diagnostics.
class GroupChecker {
public:
  GroupChecker(ArrayRef<frontend::CheckGroup> groups, Session &session)
      : groups(groups), session(session), results(groups.size()) {}

  /// Takes the \p result of a group that the caller has checked with no error
  /// limit, unless the limit would change it. Threads may call it for different
  /// groups.
  void offer(size_t index, frontend::CheckResult result);
  /// Forgets all results.
  void clear();

  /// Checks the groups that have no result, and then the files against each
  /// other, in the order of \p files.
  Findings finish(const frontend::Settings &settings,
                  ArrayRef<std::string> files);

private:
  struct CheckedFile {
    Outcome outcome;
    /// In place of the outcome, if other files may yet add to its diagnostics.
    std::unique_ptr<Document> document;
  };
  struct CheckedGroup {
    bool isDone = false;
    std::vector<CheckedFile> files;
    dialect::triton::OnnxFileCounts onnxFiles;
  };

  void add(size_t index, frontend::CheckResult result);
  void checkAcrossFiles(ArrayRef<std::string> files);

  ArrayRef<frontend::CheckGroup> groups;
  Session &session;
  std::vector<CheckedGroup> results;
};

/// Reports what compiling would refuse to print of \p document.
void checkPrintable(Document &document, const Options &options);

} // namespace cfgc::driver
