//===- Options.h - The command line, parsed -------------------------------===//
#pragma once

#include "cfgc/Edit/Edit.h"
#include "cfgc/Frontend/Document.h"

namespace cfgc::driver {

class Session;
struct Options;

struct Command {
  enum Trait : uint8_t {
    Compiles = 1,  ///< Its result is the config itself, in any format.
    Tabulates = 2, ///< Its result is rows.
    HasNoResult = 4,
    ChangesFiles = 8,
    Compares = 16, ///< As with diff(1), every failure has the exit status 2.
    /// Its first operand is a question, whose answer may be one value or rows.
    Queries = 32,
  };
  bool is(Trait trait) const { return traits & trait; }
  /// What `cfgc help` calls it.
  StringRef topic() const { return name.empty() ? "compile" : name; }

  StringRef name; ///< Empty for compiling.
  StringRef operands;
  /// The list of commands shows it up to its first semicolon.
  StringRef help;
  void (*run)(Session &);
  uint8_t traits = 0;
  /// Typical arguments, a call on each line.
  StringRef examples = {};

  // Both lists have long names, with spaces between them.
  /// Options that any command refuses unless it has them here too.
  StringRef ownOptions = {};
  /// Options that its help leaves out, although it shows their group.
  StringRef unlistedOptions = {};

  /// What is wrong with the options for this command alone, if anything.
  StringRef (*findConflict)(const Options &) = nullptr;
  /// Tells the compiler what this command needs of it.
  void (*deriveSettings)(Options &) = nullptr;
};

/// A result that is ready to be printed.
struct Result {
  dialect::Printer print; ///< Empty after an error.
  /// The type that it is the JSON of, if it is a whole message.
  const schema::MessageType *jsonType = nullptr;
};

struct OutputFormat {
  enum Trait : uint8_t {
    ShowsRows = 1,
    ShowsParts = 2, ///< It takes `--select`.
    ShowsFlattened = 4,
    HasNull = 8, ///< It holds all that JSON does.
    IsBinary = 16,
    JoinsInputs = 32, ///< It makes one result of several inputs.
    ShowsSchema = 64  ///< It takes no input.
  };
  bool is(Trait trait) const { return traits & trait; }

  StringRef name;
  /// Those that choose it, with the dot. `--output-dir` uses the first.
  ArrayRef<StringRef> extensions;
  uint8_t traits;
  /// How far a document is compiled for it, and what then checks and prints it.
  /// Null if it shows only rows.
  frontend::Phase phase;
  Result (*prepare)(frontend::Document &, const Options &);
};

enum class DiagnosticsFormat : uint8_t { Text, Json, Sarif, GitHub };

/// What to print about cfgc itself, in place of running a command.
enum class About : uint8_t {
  Nothing,
  Help, ///< Of the command, or without one an overview.
  FullHelp,
  Version,
  Rules,
  RulesPage,
  ManPage,
  BashCompletion,
  ZshCompletion
};

/// The strings point into the process's arguments.
struct Options {
  /// Whether the result goes to a file, or is compared with one.
  bool hasResultFile() const { return !output.empty() || !golden.empty(); }

  const Command *command = nullptr;
  About about = About::Nothing;
  std::vector<StringRef> inputs;
  /// The path of `get`, the expression of `eval`, or the ids of `match`.
  std::vector<StringRef> arguments;
  bool takesChangedFiles = false;
  StringRef condition;                 ///< Of `--where`.
  std::vector<StringRef> warningFlags; ///< What follows each `-W`.
  frontend::Settings settings;
  std::vector<edit::Rename> renames;
  std::optional<edit::FixLevel> fixLevel;

  /// Null where `get` or `eval` is to choose.
  const OutputFormat *format = nullptr;
  StringRef output;
  StringRef outputDirectory;
  StringRef depfile;
  StringRef golden;
  bool updatesGolden = false;
  bool isDryRun = false;
  bool onlyChecks = false;  ///< Whether `fmt` only names what it would change.
  bool printsPatch = false; ///< In place of changing the files.
  emit::JsonOptions json;
  StringRef jsonStyleName = "canonical";
  const dialect::Dialect *jsonStyleOwner = nullptr;
  StringRef summaryKind;
  std::vector<std::string> keptKeys;
  StringRef revision; ///< Of `diff --git`.
  std::vector<StringRef> ignoredPaths;
  std::optional<bool> showsLocations; ///< Of `diff`; by default, on a terminal.
  emit::CppOptions header;
  std::optional<StringRef> timeReport; ///< Empty for standard error.
  unsigned jobs = 0;                   ///< 0 is one for each core.

  DiagnosticsFormat diagnosticsFormat = DiagnosticsFormat::Text;
  std::optional<bool> usesColor; ///< By default, on a terminal.
};

/// Parses the arguments after the program's name, and checks that they go
/// together. Reports a usage error under the rule `usage`, and still gives what
/// it understood, such as the format in which to say so.
Options parseOptions(ArrayRef<const char *> arguments, DiagnosticEngine &diags);

/// Prints what `options.about` asks for. A list of rules ends with
/// \p customRules.
void printAbout(const Options &options, ArrayRef<const Rule *> customRules,
                raw_ostream &os);
} // namespace cfgc::driver
