//===- Editor.h - The answers to an editor's questions --------------------===//
//
// Each is a pure function of an analysis, and of offsets in bytes of its text.
// All work in a file that does not parse. Nothing here knows the protocol.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/Editor/Analysis.h"

#include <variant>

namespace cfgc::editor {

struct TextRange {
  size_t begin = 0, end = 0;
};

struct Enumerator {
  const schema::EnumType *type;
  const schema::EnumValue *value;
};

/// What a schema declares. It lives as long as the analysis.
using Declaration = std::variant<const schema::Field *,
                                 const schema::MessageType *, Enumerator>;

struct Description {
  std::string signature; ///< As a `.proto` file would declare it.
  std::string comment;   ///< Plain text, in paragraphs.
};

Description describe(const Declaration &declaration);

struct Hover {
  TextRange range;
  Description description;
};

std::optional<Hover> hover(const Analysis &analysis, size_t offset);

struct Location {
  /// Without `builtinText`, the path of a file.
  std::string file;
  TextRange range;
  /// The text of a `.proto` file that exists only in the binary.
  std::optional<StringRef> builtinText;
};

std::optional<Location> findDefinition(const Analysis &analysis, size_t offset);

struct Completion {
  enum Kind : uint8_t { Field, Type, Constant, Model, Tensor };

  Kind kind;
  std::string label;
  std::string text; ///< What replaces the range.
  /// What may follow the text, with tab stops such as `$1`.
  std::string snippet;
  std::string detail; ///< Its type, in a few words.
  std::optional<Declaration> declaration;
  bool isDeprecated = false;
};

struct Completions {
  TextRange range;
  std::vector<Completion> items; ///< The likeliest come first.
  /// Whether typing on may bring up items that this list lacks.
  bool isIncomplete = false;
};

Completions complete(const Analysis &analysis, size_t offset);

struct Action {
  enum Kind : uint8_t { SafeFix, Suggestion, Ignore, FixAll };

  Kind kind;
  std::string title;
  std::vector<Edit> edits;
  const Diagnostic *diagnostic = nullptr; ///< Null for FixAll.
};

/// The actions for the diagnostics that touch \p range, and for the whole file.
std::vector<Action> findActions(const Analysis &analysis, TextRange range);

/// The one edit, of whole lines, that turns \p before into \p after. There is
/// none if they are the same.
std::vector<Edit> editsBetween(StringRef before, StringRef after);

/// There are no edits for a file with a syntax error.
std::vector<Edit> reformat(const Analysis &analysis);

/// A message of the file.
struct Symbol {
  std::string name;
  TextRange range;
  TextRange nameRange; ///< Within `range`.
  std::vector<Symbol> children;
};

std::vector<Symbol> outline(const Analysis &analysis);

struct Fold {
  TextRange range; ///< It ends on the last line to hide.
  bool isComment = false;
};

std::vector<Fold> findFolds(const Analysis &analysis);

} // namespace cfgc::editor
