//===- Dialect.h - What a family of configs adds to the compiler ----------===//
#pragma once

#include "cfgc/Basic/PhaseTimes.h"
#include "cfgc/Dialect/Language.h"
#include "cfgc/Emit/Cpp.h"
#include "cfgc/Emit/Report.h"
#include "cfgc/Sema/Sema.h"

#include "llvm/Support/raw_ostream.h"

#include <functional>

namespace cfgc::dialect {
/// One input, after its overlays and `--set`.
struct Unit {
  StringRef path; ///< As given; `-` for standard input.
  ir::Message root;
  const sema::Context &context;
  bool hasBuiltinSchema; ///< False for a fork's own `.proto`.
  /// Whether values with errors are missing from it. Its engine then drops the
  /// findings that may be due to that; see RuleInputs.
  bool isDamaged = false;
};

/// Says that some rules read the fields at \p paths, which are like
/// `input.name` and have spaces between them. A rule also reads the part that
/// it points into: the outermost element of a list of messages, or else the
/// top-level field.
struct RuleInputs {
  StringRef paths;
  ArrayRef<const Rule *> rules;
};

/// What a dialect does for one of cfgc's commands.
struct Command {
  StringRef name;
  /// The arguments are the value of `--by`, or the ids of `match`. No rules
  /// have run on the units. What it cannot do it reports as a usage error.
  emit::Report (*run)(ArrayRef<Unit>, ArrayRef<StringRef> arguments);
  ArrayRef<StringRef> kinds; ///< The values that `--by` may have.
  StringRef fileName; ///< The files that it takes from a directory, if not all.
};

/// Prints a result that nothing can go wrong with any more.
using Printer = std::function<void(raw_ostream &)>;

/// Prints \p text, or is empty without it.
inline Printer printerOf(std::optional<std::string> text) {
  return text ? Printer(
                    [text = std::move(*text)](raw_ostream &os) { os << text; })
              : nullptr;
}

/// What a dialect adds to one of cfgc's output formats.
struct Output {
  StringRef format;
  StringRef style; ///< Its value of `--json-style`, if it has one.
  emit::JsonStyle json;
  /// Prints the whole config in place of the format's own printer. Reports what
  /// it cannot print and gives an empty function.
  Printer (*prepare)(const Unit &) = nullptr;
  /// Constants for the header of a whole config. May report.
  std::vector<emit::TextConstant> (*constants)(const Unit &) = nullptr;
};

/// It applies to every root message that has the full name of one of its
/// schemas' roots. Any member after `schemas` may be left out.
struct Dialect {
  /// Whether its configs are in the text format. A binary language of its own
  /// is only something that a config can be made from.
  bool usesTextFormat() const { return !language || language->isBinary; }

  ArrayRef<BuiltinSchema> schemas;
  ArrayRef<const Rule *> rules;
  const Language *language = nullptr;

  /// The schema that a file's name implies, if any. \p text is null unless the
  /// file is in text format.
  const BuiltinSchema *(*schemaForFile)(StringRef path,
                                        const SourceBuffer *text,
                                        FileSystem &files) = nullptr;

  /// Core warnings that the real consumer refuses; errors unless `--no-lint`.
  ArrayRef<const Rule *> refusedWarnings;

  /// Runs the rules. Under `--no-lint` it still runs those of uniqueness.
  void (*check)(const Unit &) = nullptr;
  /// Lets the rules go on after an error in text format. A rule may be in
  /// several rows, and one that is in none reads every field.
  ArrayRef<RuleInputs> ruleInputs;

  /// What the real consumer fills in; it runs before the generic defaults.
  ir::Message (*fillDefaults)(const Unit &) = nullptr;

  ArrayRef<Command> commands;
  ArrayRef<Output> outputs;

  /// These give null if there is none.
  const Command *findCommand(StringRef name) const;
  const Output *findOutput(StringRef format) const;
};

/// The dialect table.
ArrayRef<const Dialect *> allDialects();

std::vector<const BuiltinSchema *> allSchemas();
std::vector<const Rule *> allRules();

/// The one of some rules, schemas or languages that has \p name, or null.
template <typename Range> auto findNamed(const Range &items, StringRef name) {
  auto found = llvm::find_if(
      items, [&](const auto *item) { return item->name == name; });
  return found == items.end() ? nullptr : *found;
}

template <typename Range> std::vector<std::string> namesOf(const Range &items) {
  std::vector<std::string> names;
  for (const auto *item : items)
    names.push_back(item->name.str());
  return names;
}

/// The schema that a file's name implies, or null; see Dialect::schemaForFile.
const BuiltinSchema *schemaOfFileName(StringRef path, const SourceBuffer *text,
                                      FileSystem &files);

/// Null if no dialect has such a root message.
const Dialect *dialectOf(const schema::MessageType &root);
} // namespace cfgc::dialect
