//===- Fixes.cpp - Applying the fixes of diagnostics ----------------------===//
#include "cfgc/Edit/Edit.h"

#include "llvm/Support/xxhash.h"

using namespace cfgc;
using namespace cfgc::edit;

Text edit::applyFixes(StringRef text, ArrayRef<const Diagnostic *> diagnostics,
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
  return Text(text, std::move(edits));
}

namespace {
/// One file, from round to round.
struct FixedFile {
  /// Takes the \p document of the latest text. Returns whether there is a new
  /// one.
  bool advance(StringRef path, const frontend::Document &document,
               FixLevel level);

  FileChange change;
  /// The latest text with no syntax error.
  std::optional<Text> lastParsed;
  std::set<uint64_t> seen;
  bool isDone = false;
};
} // namespace

/// The diagnostics of \p document that lie in \p saved, in their order there.
static std::vector<const Diagnostic *>
diagnosticsIn(const SourceBuffer &saved, const frontend::Document &document) {
  std::vector<const Diagnostic *> own;
  for (const Diagnostic &diagnostic : document.diags.kept())
    if (diagnostic.location.file == saved.name())
      own.push_back(&diagnostic);
  std::ranges::stable_sort(own, {}, &Diagnostic::order);
  return own;
}

bool FixedFile::advance(StringRef path, const frontend::Document &document,
                        FixLevel level) {
  if (isDone || document.inputs.empty() ||
      document.inputs[0].language->isBinary)
    return false;
  const SourceBuffer &saved = document.inputs[0].buffer->original();
  if (change.path.empty()) {
    change.path = path;
    change.before = change.after = Text(saved.text());
  }
  std::vector<const Diagnostic *> diagnostics = diagnosticsIn(saved, document);
  bool parses = llvm::none_of(diagnostics, [](const Diagnostic *found) {
    return found->rule == &rule::Syntax && found->severity == Severity::Error;
  });
  if (!parses && lastParsed) {
    change.after = std::move(*lastParsed);
    return isDone = true;
  }
  if (parses)
    lastParsed = change.after;
  if (diagnostics.empty())
    return false;
  // Two fixes may undo each other.
  seen.insert(llvm::xxh3_64bits(StringRef(change.after)));
  Text fixed = applyFixes(change.after, diagnostics, level);
  if (seen.contains(llvm::xxh3_64bits(StringRef(fixed))))
    return false;
  change.after = std::move(fixed);
  return true;
}

FixedGroup edit::fixFiles(frontend::Workspace &workspace, TextOverlay &texts,
                          const frontend::CheckGroup &group,
                          frontend::Settings settings, FixLevel level,
                          unsigned jobs,
                          function_ref<bool(StringRef)> mayChange) {
  settings.keepsText = true;
  settings.diagnostics.errorLimit = 0;
  std::vector<FixedFile> files(group.files.size());
  FixedGroup fixed;
  // Each round fixes all that the last has brought to light, so few are needed.
  constexpr unsigned maxRounds = 50;
  for (unsigned round = 0; round != maxRounds; ++round) {
    frontend::CheckResult result =
        frontend::check(workspace, group, settings, jobs);
    std::vector<const FileChange *> renewed;
    for (auto [path, document, file] :
         llvm::zip_equal(group.files, result.documents, files)) {
      if (mayChange(path) && file.advance(path, *document, level))
        renewed.push_back(&file.change);
      else if (file.change.path == "-") // Standard input cannot be read again.
        texts.set(path, file.change.after.str());
    }
    if (renewed.empty()) {
      fixed.result = std::move(result);
      break;
    }
    result.documents.clear();
    for (const FileChange *change : renewed)
      texts.set(change->path, change->after.str());
  }

  for (FixedFile &file : files)
    if (file.change.isChanged() || file.change.path == "-")
      fixed.changes.push_back(std::move(file.change));
  return fixed;
}
