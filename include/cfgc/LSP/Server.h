//===- Server.h - The Language Server Protocol ----------------------------===//
#pragma once

#include "cfgc/Basic/TextOverlay.h"
#include "cfgc/Frontend/Settings.h"

#include <cstdio>
#include <functional>

namespace cfgc::lsp {

/// What the server needs from its process.
struct Host {
  TextOverlay &files; ///< It takes the texts of the open files.
  frontend::Settings settings;
  StringRef version;
  /// Whether more input has already arrived. Edits that come in a burst are
  /// checked together.
  std::function<bool()> hasInput;
  /// Puts a built-in `.proto` file where an editor can open it. Returns its
  /// path, or an empty one if that fails.
  std::function<std::string(StringRef name, StringRef text)> saveBuiltinFile;
};

/// Answers the messages of \p in until `exit`, or until there are no more.
/// Returns whether the client had asked for `shutdown`.
bool serve(std::FILE *in, raw_ostream &out, const Host &host);

} // namespace cfgc::lsp
