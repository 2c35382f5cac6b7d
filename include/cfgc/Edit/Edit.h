//===- Edit.h - Changing a config in its own text -------------------------===//
//
// One mechanism serves every edit. The passes change the typed tree as they do
// in a compile, the difference of the two trees becomes edits of the text, and
// the new text is read back and compared with the tree that the passes gave.
//
// Nothing here saves a file. A new text goes to the workspace's TextOverlay,
// where the caller can check it first.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/Basic/TextOverlay.h"
#include "cfgc/Edit/Text.h"
#include "cfgc/Frontend/Checker.h"

namespace cfgc::edit {

/// `--rename Message.from=to`
struct Rename {
  /// Nothing unless \p text has that form.
  static std::optional<Rename> parse(StringRef text);

  StringRef message, from, to;
};

struct FileChange {
  bool isChanged() const { return before != after; }

  std::string path;
  Text before, after;
  /// Null if the file could not be read. Only text format is edited.
  const dialect::Language *language = nullptr;
  /// Those of the edits themselves, and the errors that keep the file from
  /// being edited. After an error, `after` is of no use.
  std::vector<Diagnostic> diagnostics;
  /// For each rename, whether the file's schema has its message.
  std::vector<bool> knowsMessage;
  /// For each edit of the settings, how many values it has reached.
  std::vector<size_t> matchCounts;
};

/// Writes \p renames, and then the overlays and edits of \p settings, into the
/// file at \p path. Its placeholders stay, and so do errors other than of
/// syntax.
FileChange editFile(frontend::Workspace &workspace, TextOverlay &texts,
                    StringRef path, frontend::Settings settings,
                    ArrayRef<Rename> renames);

/// The text of the template at \p path, with its placeholders filled and the
/// changes of \p settings and their environment written into it.
FileChange renderFile(frontend::Workspace &workspace, StringRef path,
                      const frontend::Settings &settings);

enum class FixLevel : uint8_t { Safe, All };

/// \p text with those fixes of \p diagnostics that do not overlap an earlier
/// one. Suggestions wait until no safe fix is left.
Text applyFixes(StringRef text, ArrayRef<const Diagnostic *> diagnostics,
                FixLevel level);

struct FixedGroup {
  std::vector<FileChange> changes;
  /// What checking the final texts with no error limit gives, if the last round
  /// has shown that.
  std::optional<frontend::CheckResult> result;
};

/// Checks the files of \p group and applies fixes to those that \p mayChange
/// takes, until none is left.
FixedGroup fixFiles(frontend::Workspace &workspace, TextOverlay &texts,
                    const frontend::CheckGroup &group,
                    frontend::Settings settings, FixLevel level, unsigned jobs,
                    function_ref<bool(StringRef)> mayChange);

} // namespace cfgc::edit
