//===- Fixes.cpp - Applying the fixes of diagnostics ----------------------===//
#include "Outline.h"
#include "cfgc/Edit/Edit.h"

#include "llvm/Support/xxhash.h"

using namespace cfgc;
using namespace cfgc::edit;

std::string edit::applyFixes(StringRef text,
                             ArrayRef<const Diagnostic *> diagnostics,
                             FixLevel level) {
  // A suggestion may be needless once the safe fixes are made.
  auto isSafe = [](const Diagnostic *diagnostic) {
    return !diagnostic->fix.edits.empty() && diagnostic->fix.isSafe;
  };
  bool takesSuggestions =
      level == FixLevel::All && llvm::none_of(diagnostics, isSafe);

  std::map<size_t, size_t> taken; // The end of each edit, by its offset.
  auto touchesTaken = [&](const FileEdit &edit) {
    auto next = taken.upper_bound(edit.offset + edit.size);
    return edit.offset + edit.size > text.size() ||
           (next != taken.begin() && std::prev(next)->second >= edit.offset);
  };
  std::vector<Edit> edits;
  for (const Diagnostic *diagnostic : diagnostics)
    if ((takesSuggestions || isSafe(diagnostic)) &&
        llvm::none_of(diagnostic->fix.edits, touchesTaken))
      for (const FileEdit &edit : diagnostic->fix.edits) {
        taken[edit.offset] = edit.offset + edit.size;
        edits.push_back(edit);
      }
  return applyEdits(text, std::move(edits));
}

namespace {
/// One file, from round to round.
struct FixedFile {
  /// Takes the diagnostics of the latest text. Returns whether there is a new
  /// one.
  bool advance(ArrayRef<const Diagnostic *> diagnostics, FixLevel level);

  FileChange change;
  std::optional<std::string>
      lastParsed; ///< The latest text with no syntax error.
  std::set<uint64_t> seen;
  bool isDone = false;
};
} // namespace

bool FixedFile::advance(ArrayRef<const Diagnostic *> diagnostics,
                        FixLevel level) {
  bool parses = llvm::none_of(diagnostics, [](const Diagnostic *found) {
    return found->rule == &rule::Syntax && found->severity == Severity::Error;
  });
  if (!parses && lastParsed) {
    change.after = std::move(*lastParsed);
    return isDone = true;
  }
  if (parses)
    lastParsed = change.after;
  // Two fixes may undo each other.
  seen.insert(llvm::xxh3_64bits(change.after));
  std::string fixed = applyFixes(change.after, diagnostics, level);
  if (seen.contains(llvm::xxh3_64bits(fixed)))
    return false;
  change.after = std::move(fixed);
  return true;
}

std::vector<FileChange>
edit::fixFiles(frontend::Workspace &workspace, TextOverlay &texts,
               const frontend::CheckGroup &group, frontend::Settings settings,
               FixLevel level, unsigned jobs,
               function_ref<bool(StringRef)> mayChange) {
  settings.keepsText = true;
  settings.diagnostics.errorLimit = 0;
  std::vector<FixedFile> files(group.files.size());
  // Each round fixes all that the last has brought to light, so few are needed.
  constexpr unsigned maxRounds = 50;
  bool hasChanged = true;
  for (unsigned round = 0;
       round != maxRounds && std::exchange(hasChanged, false); ++round) {
    frontend::CheckResult result =
        frontend::check(workspace, group, settings, jobs);
    for (auto [path, document, file] :
         llvm::zip_equal(group.files, result.documents, files)) {
      if (document->inputs.empty() || document->inputs[0].language->isBinary ||
          file.isDone || !mayChange(path))
        continue;
      const SourceBuffer &saved = document->inputs[0].buffer->original();
      if (file.change.path.empty())
        file.change = {path.str(), saved.text().str(), saved.text().str()};
      std::vector<Diagnostic> found = document->diags.take();
      std::vector<const Diagnostic *> own;
      for (const Diagnostic &diagnostic : found)
        if (diagnostic.location.file == saved.name())
          own.push_back(&diagnostic);
      bool isNew = file.advance(own, level);
      hasChanged |= isNew;
      // Standard input cannot be read again.
      if (isNew || path == "-")
        texts.set(path, file.change.after);
    }
  }

  std::vector<FileChange> changes;
  for (FixedFile &file : files)
    if (file.change.isChanged() || file.change.path == "-")
      changes.push_back(std::move(file.change));
  return changes;
}
