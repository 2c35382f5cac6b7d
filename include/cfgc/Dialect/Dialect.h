//===- Dialect.h - What a family of configs adds to the compiler ----------===//
#pragma once

#include "cfgc/Basic/PhaseTimes.h"
#include "cfgc/Emit/Cpp.h"
#include "cfgc/Emit/Report.h"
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
  ArrayRef<StringRef> extensions; ///< With the dot; the first is the usual one.
  sema::ReadFunction read;
  /// For `--emit=ast`, and for inference if there is no `schema`. May be null.
  syntax::ParseFunction parse = nullptr;
  CommentScanner scanComments = nullptr; ///< Null if it has no comments.
  CommentScanner scanStrings = nullptr;  ///< Likewise, for quoted strings.
  /// The one schema that the language lowers to, if it has its own.
  const BuiltinSchema *schema = nullptr;
  /// Whether a file that another language refused has the look of this one.
  bool (*resembles)(StringRef text) = nullptr;
  bool isWalked = false; ///< Whether a directory walk takes its extensions.
  bool isBinary = false;
  bool readsMappedFiles = false; ///< See SourceBuffer::isMapped.
};

/// One input, after its overlays and `--set`.
struct Unit {
  StringRef path; ///< As given; `-` for standard input.
  ir::Message root;
  const sema::Context &context;
  bool hasBuiltinSchema; ///< False for a fork's own `.proto`.
};

/// It applies to every root message that has the full name of one of its
/// schemas' roots. Any member after `schemas` may be left out.
struct Dialect {
  ArrayRef<BuiltinSchema> schemas;
  ArrayRef<const Rule *> rules;
  const Language *language = nullptr;

  /// The schema that a file's name implies, if any. \p text is null unless the
  /// file is in text format.
  const BuiltinSchema *(*schemaForFile)(StringRef path,
                                        const SourceBuffer *text) = nullptr;

  /// Core warnings that the real consumer refuses; errors unless `--no-lint`.
  ArrayRef<const Rule *> refusedWarnings;

  /// Runs the rules on a unit without errors. Under `--no-lint` it still runs
  /// those of uniqueness.
  void (*check)(const Unit &) = nullptr;

  /// What the real consumer fills in; it runs before the generic defaults.
  ir::Message (*fillDefaults)(const Unit &) = nullptr;

  /// `cfgc summary`, with the value of `--by` or an empty one. No rules have
  /// run yet. What it cannot sum up it reports as a wrong call.
  emit::Report (*summarize)(ArrayRef<Unit>, StringRef by) = nullptr;
  /// The values that `--by` may have.
  ArrayRef<StringRef> summaryKinds;
  /// The name of the files that `summary` takes from a directory, if not all.
  StringRef summarizedFileName;

  /// `cfgc match`. It stands in for `check`.
  emit::Report (*match)(const Unit &, ArrayRef<StringRef> ids) = nullptr;

  /// `--emit=dot`. Reports what it cannot draw and gives nothing.
  std::optional<std::string> (*drawGraph)(const Unit &) = nullptr;

  /// A value for `--json-style`: a variant of canonical JSON, or, with
  /// `printLayout`, a layout of its own for whole root messages.
  StringRef jsonStyleName;
  emit::JsonStyle jsonStyle;
  void (*printLayout)(ir::Message, raw_ostream &) = nullptr;

  /// Constants that `--emit=cpp` adds to a whole root message. May report.
  std::vector<emit::TextConstant> (*headerConstants)(const Unit &) = nullptr;

  /// `--time-report`: prints the whole run and its phases.
  void (*printTimes)(PhaseTime run, ArrayRef<PhaseTime> phases,
                     raw_ostream &) = nullptr;
};

/// The dialect table.
ArrayRef<const Dialect *> allDialects();

/// The core's, then each dialect's. The first language is the default.
std::vector<const Language *> allLanguages();
std::vector<const BuiltinSchema *> allSchemas();
std::vector<const Rule *> allRules();

/// Null if no dialect has such a root message.
const Dialect *dialectOf(const schema::MessageType &root);
} // namespace cfgc::dialect
