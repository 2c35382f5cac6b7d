//===- Language.h - The languages of configs, and their own schemas -------===//
#pragma once

#include "cfgc/Sema/Scanner.h"
#include "cfgc/Sema/Sema.h"

namespace cfgc::dialect {

/// A `.proto` file that is embedded in the binary, and loaded on first use.
struct BuiltinSchema {
  StringRef name; ///< For `--schema`.
  StringRef rootMessage;
  StringRef fileName;
  llvm::StringLiteral text;
  schema::Hints hints = {}; ///< The same for all schemas of one file.

  /// Thread-safe. Schemas of one file share their types.
  const schema::MessageType &root() const;
};

struct Language {
  StringRef name;                 ///< For `-x`.
  ArrayRef<StringRef> extensions; ///< With the dot; the first is preferred.
  sema::ReadFunction read;
  /// For `--emit=ast`, and for inference if there is no `schema`. May be null.
  syntax::ParseFunction parse = nullptr;
  /// For editors, and to trace errors. Null if it is binary.
  sema::ScanFunction scan = nullptr;
  CommentScanner scanComments = nullptr; ///< Null if it has no comments.
  CommentScanner scanStrings = nullptr;  ///< Likewise, for quoted strings.
  /// The one schema that the language lowers to, if it has its own.
  const BuiltinSchema *schema = nullptr;
  /// Whether a file that another language refused has the look of this one.
  bool (*resembles)(StringRef text) = nullptr;
  bool isWalked = false; ///< Whether a directory walk takes its extensions.
  bool isBinary = false;
  bool readsMappedFiles = false; ///< See SourceBuffer::isMapped.
  /// Whether `read` needs so little of a file that it opens the file itself.
  /// Its buffer then has only the name.
  bool opensFile = false;
};

} // namespace cfgc::dialect
