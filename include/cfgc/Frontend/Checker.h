//===- Checker.h - Checking files, with the rules that span them ----------===//
#pragma once

#include "cfgc/Frontend/Walker.h"
#include "cfgc/Frontend/Workspace.h"

namespace cfgc::frontend {

/// One file, or the configs of the repositories that one server loads.
struct CheckGroup {
  std::vector<StringRef> files;
  std::vector<const dialect::triton::Repository *> repositories;
};

/// What \p walker found, in the order of each group's first file.
std::vector<CheckGroup> groupFiles(Walker &walker);

/// Calls back with the index of each group, on up to \p jobs threads.
void forEachGroup(ArrayRef<CheckGroup> groups, unsigned jobs,
                  function_ref<void(size_t)> visit);

struct CheckResult {
  std::vector<std::unique_ptr<Document>> documents; ///< One for each file.
  /// What concerns a directory, or an ensemble that uses one of the files.
  std::vector<Diagnostic> others;
  dialect::triton::OnnxFileCounts onnxFiles;
};

/// Runs all phases on the files of \p group, on up to \p jobs threads.
CheckResult check(Workspace &workspace, const CheckGroup &group,
                  const Settings &settings, unsigned jobs);

/// Reports to each of \p documents the keys of `across_files` rules that an
/// earlier one has too.
void checkAcrossFiles(ArrayRef<Document *> documents);

/// Once all configs of \p project are checked, finds the rules that fit none.
std::vector<Diagnostic>
findIdleRules(const std::shared_ptr<const Project> &project,
              Workspace &workspace, const Settings &settings);

} // namespace cfgc::frontend
