//===- Message.h - JSON as it comes from the client and goes to it --------===//
#pragma once

#include "Text.h"

namespace cfgc::lsp {

/// Stands for a byte of a message that is not UTF-8. It too is one byte and one
/// unit wide, so all positions stay right.
inline constexpr char substituteCharacter = '\x1A';

/// Refuses what is nested so deeply that parsing it would overflow the stack.
llvm::Expected<json::Value> parseMessage(StringRef text);

/// A copy of \p text, which need not be UTF-8.
inline json::Value toString(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

inline llvm::Error makeError(protocol::ErrorCode code, StringRef message) {
  return llvm::make_error<protocol::LSPError>(
      toString(message).getAsString()->str(), code);
}

/// What lies at a \p path such as `textDocument.hover` in \p value, or null.
const json::Value &lookUp(const json::Value &value, StringRef path);

/// What the client has said that it understands.
struct Client {
  /// Takes the parameters of `initialize`.
  static Client from(const json::Value &parameters);

  Units units = Units::Utf16;
  bool hasSnippets = false;
  bool hasMarkdownInHover = false;
  bool hasMarkdownInCompletion = false;
  bool hasRelatedInformation = false;
  bool canWatchFiles = false;
};

} // namespace cfgc::lsp
