//===- Options.h - The command line, parsed -------------------------------===//
#pragma once

#include "cfgc/Dialect/Dialect.h"
#include "cfgc/Passes/Passes.h"
#include "cfgc/Passes/Placeholders.h"

namespace cfgc::driver {
enum class Command : uint8_t { Compile, Check, Get, Diff, Summary, Match };
enum class Format : uint8_t {
  Json,
  Cpp,
  TextProto,
  Binary,
  Dot,
  Ast,
  Table,
  Csv,
  Bare ///< What `get` prints by default.
};
enum class DiagnosticsFormat : uint8_t { Text, Json, Sarif, GitHub };

/// What to print about cfgc itself, in place of running a command.
enum class About : uint8_t {
  Nothing,
  Help,
  Version,
  Rules,
  RulesPage,
  ManPage,
  BashCompletion,
  ZshCompletion
};

/// The strings point into the process's arguments.
struct Options {
  Command command = Command::Compile;
  About about = About::Nothing;
  std::vector<StringRef> inputs;
  StringRef path;             ///< Of `get`.
  std::vector<StringRef> ids; ///< Of `match`.

  const dialect::Language *language = nullptr;
  std::vector<StringRef> protoFiles;
  std::vector<StringRef> importRoots;
  std::vector<StringRef> descriptorSets;
  StringRef message;
  const dialect::BuiltinSchema *schema = nullptr;
  bool infersSchema = false;
  bool ignoresUnknown = false;
  syntax::ParserKind parser = syntax::ParserKind::Fast;

  std::vector<passes::Definition> definitions;
  std::vector<StringRef> overlays;
  std::vector<StringRef> assignments;
  bool isLinting = true;
  std::optional<passes::DefaultsMode> defaults;
  std::optional<StringRef> selection;
  bool flattens = false;
  passes::FlattenOptions flattening;

  std::optional<Format>
      format; ///< Once parsed, the command's own if not given.
  StringRef output;
  StringRef outputDirectory;
  StringRef depfile;
  StringRef golden;
  bool updatesGolden = false;
  emit::JsonOptions json;
  StringRef jsonStyleName = "canonical";
  const dialect::Dialect *jsonStyleOwner = nullptr;
  StringRef summaryKind;
  std::optional<bool> showsLocations; ///< Of `diff`; by default, on a terminal.
  StringRef cppNamespace;
  StringRef cppName;
  std::optional<StringRef> timeReport; ///< Empty for standard error.
  unsigned jobs = 0;                   ///< 0 is one for each core.

  DiagnosticOptions diagnostics;
  DiagnosticsFormat diagnosticsFormat = DiagnosticsFormat::Text;
  std::optional<bool> usesColor; ///< By default, on a terminal.
  bool verifies = false;
};

/// Parses the arguments after the program's name, and checks that they go
/// together. Reports a wrong call under the rule `usage`, and still gives what
/// it understood, such as the format in which to say so.
Options parseOptions(ArrayRef<const char *> arguments, DiagnosticEngine &diags);

/// Prints what `options.about` asks for.
void printAbout(const Options &options, raw_ostream &os);
} // namespace cfgc::driver
