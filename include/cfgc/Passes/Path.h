//===- Path.h - Paths into the typed tree ---------------------------------===//
#pragma once

#include "cfgc/Sema/Sema.h"

namespace cfgc::passes {
/// A path as it was written; it knows no schema. It points into the sources and
/// the arena of the compilation that parsed it.
struct Path {
  /// A name or key, decoded.
  struct Word {
    StringRef text;
    SourceRange range;
  };

  enum class Selector : uint8_t {
    None,
    Index,     ///< `[1]`
    Key,       ///< `["key"]`
    Condition, ///< `[name=main]` or `[*name=main]`
    All        ///< `[*]`
  };

  struct Step {
    Word name;
    Selector selector = Selector::None;
    bool isPlural = false;
    SourceRange selectorRange; ///< With its brackets.
    int64_t index = 0;
    Word key;          ///< A map key, or the field of a condition.
    StringRef operand; ///< The value of a condition, as a piece of the buffer.
  };

  /// Whether it has a `*`, and so yields a list of what it finds.
  bool isPlural() const {
    return llvm::any_of(steps, [](const Step &step) { return step.isPlural; });
  }

  SourceBuffer *buffer = nullptr;
  std::vector<Step> steps; ///< None for `.`.
};

/// Parses a piece of the command line. One that does not parse is a usage
/// error.
std::optional<Path> parsePath(StringRef text, const sema::Context &context);

struct PathEdit {
  enum Kind : uint8_t { Set, Unset, Append };

  Kind kind = Set;
  Path path;
  StringRef value;     ///< The rest of the path's buffer, after the `=`.
  bool isJson = false; ///< Otherwise the value is text format.
};

/// As parsePath, for the `PATH=VALUE` of \p text, or the `PATH` to unset.
std::optional<PathEdit> parseEdit(PathEdit::Kind kind, SourceBuffer &text,
                                  const sema::Context &context);

/// Adds the extensions and `Any` types that \p path needs and the schema lacks
/// to `context.missingNames`. It reports nothing.
void findMissingNames(const Path &path, const schema::MessageType &root,
                      const sema::Context &context);
} // namespace cfgc::passes
