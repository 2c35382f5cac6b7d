//===- OpenFiles.h - The editor's buffers, and when to check them again ---===//
#pragma once

#include "Message.h"
#include "cfgc/LSP/Server.h"

#include <map>

namespace cfgc::lsp {

/// Diagnostics as the protocol has them, by their offset and message.
using Findings = std::map<std::pair<size_t, std::string>, json::Value>;

struct OpenFile {
  StringRef path() const { return uri.file(); }
  /// False for a `.proto` file, which is open only for the sake of configs.
  bool isConfig() const { return !path().ends_with(".proto"); }

  protocol::URIForFile uri;
  int64_t version;
  Text text;
  std::string realPath;

  // These are dropped when they may be out of date.
  std::unique_ptr<editor::Analysis> analysis;
  /// What the analysis has found, by the URI of the file that it lies in.
  std::optional<std::map<std::string, Findings>> findings;
};

class OpenFiles {
public:
  OpenFiles(const Host &host, const Client &client)
      : host(host), client(client), workspace(host.files) {}
  ~OpenFiles();

  void open(const protocol::TextDocumentItem &item);
  void change(const protocol::DidChangeTextDocumentParams &edits);
  void close(StringRef path);

  /// Says that a file or directory has appeared, changed or gone.
  void noteChangeOnDisk(StringRef path);
  /// Makes all files be read again.
  void forgetAll();

  /// Null if it is not open.
  OpenFile *find(StringRef path);
  auto all() { return llvm::make_second_range(files); }
  const editor::Analysis &analyze(OpenFile &file);

  /// The URI by which the client knows \p path.
  std::string uriOf(StringRef path) const;
  /// The text of any file; nothing if it cannot be read.
  std::optional<Text> read(StringRef path) const;

  const Host &host;
  const Client &client;
  std::string lastEdited; ///< A path.

private:
  void noteChange(StringRef path);

  frontend::Workspace workspace;
  std::map<std::string, OpenFile, std::less<>> files;
};

} // namespace cfgc::lsp
