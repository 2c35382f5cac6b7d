//===- Publisher.h - Keeping the client's diagnostics up to date ----------===//
#pragma once

#include "OpenFiles.h"

#include "llvm/Support/LSP/Transport.h"

namespace cfgc::lsp {

/// Encodes the diagnostics of one open file's analysis.
class DiagnosticEncoder {
public:
  DiagnosticEncoder(OpenFiles &files, OpenFile &file)
      : files(files), file(file) {}

  /// The diagnostic as it is shown in the file where it lies.
  json::Object encode(const Diagnostic &diagnostic);
  std::map<std::string, Findings> encodeAll();

private:
  struct Source {
    std::string uri;
    std::optional<Text> text;
  };

  /// Null unless \p location is a place in a text file.
  const Source *sourceOf(const PresumedLoc &location);

  OpenFiles &files;
  OpenFile &file;
  llvm::StringMap<Source> sources;
};

/// A file shows all that the open configs find in it, whether or not it is open
/// itself. So a mistake in a schema shows in its `.proto` file.
class Publisher {
public:
  Publisher(OpenFiles &files, protocol::JSONTransport &transport)
      : files(files), transport(transport) {}

  /// Checks the files that need it, and sends what has changed.
  void update();

private:
  struct Shown {
    bool operator==(const Shown &) const = default;

    Findings findings;
    std::optional<int64_t> version; ///< If the file is open.
  };

  void check(OpenFile &file);
  std::map<std::string, Shown> collect();
  void send(const std::string &uri, Shown now);

  OpenFiles &files;
  protocol::JSONTransport &transport;
  std::map<std::string, Shown> shown; ///< By URI.
};

} // namespace cfgc::lsp
