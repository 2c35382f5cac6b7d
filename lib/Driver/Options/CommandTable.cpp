//===- CommandTable.cpp - The one table of commands -----------------------===//
#include "Commands/Commands.h"
#include "OptionTable.h"

#include <functional>

using namespace cfgc;
using namespace cfgc::driver;

static StringRef findCheckConflict(const Options &options) {
  return options.printsPatch && !options.fixLevel
             ? "'check' takes --diff only with --fix"
             : "";
}

static StringRef findEditConflict(const Options &options) {
  const frontend::Settings &settings = options.settings;
  if (options.renames.empty() && settings.overlays.empty() &&
      settings.edits.empty())
    return "'edit' needs --set, --unset, --append, --rename or --overlay";
  if (llvm::any_of(settings.edits,
                   std::mem_fn(&frontend::EditArgument::isJson)))
    return "'edit' writes a value as it is given, so it takes --set, not "
           "--set-json";
  return "";
}

static StringRef findRenderConflict(const Options &options) {
  return options.outputDirectory.empty() ? "'render' needs --output-dir" : "";
}

static StringRef findFormatConflict(const Options &options) {
  const frontend::Settings &settings = options.settings;
  if (!settings.definitions.empty() || !settings.overlays.empty() ||
      !settings.edits.empty() || !settings.environment.empty() ||
      settings.defaults || settings.isVerifying)
    return "'fmt' changes only the layout, so takes no pass and no --verify";
  return "";
}

static void deriveCheckSettings(Options &options) {
  options.settings.templates = frontend::Templates::OfProject;
}

static void deriveRenderSettings(Options &options) {
  options.settings.skipsUnmatchedEdits = true;
}

static void deriveFormatSettings(Options &options) {
  options.settings.keepsText = true;
}

static void deriveGetSettings(Options &options) {
  options.settings.queries.emplace_back(options.arguments[0]);
}

static void deriveEvalSettings(Options &options) {
  options.settings.isLinting = false;
}

ArrayRef<Command> driver::allCommands() {
  using enum Command::Trait;
  static constexpr Command commands[] = {
      {.name = "",
       .operands = "INPUT",
       .help =
           "Compile one input, or many with --output-dir; - is standard input",
       .run = runCompile,
       .traits = Compiles,
       .examples = "--proto job.proto --message Job job.txtpb -o job.json\n"
                   "--set max_batch_size=8 --emit=textproto config.pbtxt\n"
                   "--output-dir out configs/\n"
                   "--name models models/ -o models.h",
       .ownOptions = "--output-dir --select --flatten --keep"},
      {.name = "init",
       .operands = "[DIR]",
       .help =
           "Find a repository's configs and their types, and write cfgc.txtpb",
       .run = runInit,
       .traits = HasNoResult,
       .examples = "--dry-run",
       .ownOptions = "--dry-run",
       .unlistedOptions = "--emit --time-report --verify --parser"},
      {.name = "check",
       .operands = "[INPUT...]",
       .help = "Diagnose files, directories or the whole project",
       .run = runCheck,
       .traits = Compiles | HasNoResult,
       .examples = "models/\n-Werror --diagnostics-format=github",
       .ownOptions = "--changed --select --flatten --keep --fix --diff",
       .findConflict = findCheckConflict,
       .deriveSettings = deriveCheckSettings},
      {.name = "edit",
       .operands = "INPUT...",
       .help = "Change values in place, and keep comments and layout",
       .run = runEdit,
       .traits = HasNoResult | ChangesFiles,
       .examples = "models/ --set 'instance_group[*].count=2' --diff\n"
                   "configs/ --rename Job.threads=workers",
       .ownOptions = "--where --rename --diff",
       .unlistedOptions = "--set-json --defaults --emit --verify --parser",
       .findConflict = findEditConflict},
      {.name = "render",
       .operands = "SOURCE",
       .help = "Make a deployable tree from a tree of templates",
       .run = runRender,
       .traits = Compiles | HasNoResult | ChangesFiles,
       .examples = "templates/ --output-dir models --env prod",
       .ownOptions = "--output-dir",
       .unlistedOptions = "--defaults --verify --parser",
       .findConflict = findRenderConflict,
       .deriveSettings = deriveRenderSettings},
      {.name = "ls",
       .operands = "[INPUT...]",
       .help = "List the files that 'check' takes, with their types",
       .run = runList,
       .traits = Tabulates,
       .examples = "--emit=json configs/\n--where 'max_batch_size > 64'",
       .ownOptions = "--changed --where",
       .unlistedOptions = "--json-style --time-report --verify --parser"},
      {.name = "fmt",
       .operands = "[INPUT...]",
       .help = "Give files in text format the standard layout",
       .run = runFormat,
       .traits = HasNoResult,
       .examples = "configs/\n--check",
       .ownOptions = "--changed --check --diff",
       .unlistedOptions = "--env --emit --time-report --verify --parser",
       .findConflict = findFormatConflict,
       .deriveSettings = deriveFormatSettings},
      {.name = "lsp",
       .operands = "",
       .help = "Serve an editor, in the Language Server Protocol",
       .run = runLanguageServer,
       .traits = HasNoResult,
       .examples = "-I protos -Werror",
       .unlistedOptions = "--stdin-filename --error-limit --verify --parser"},
      {.name = "get",
       .operands = "PATH INPUT...",
       .help = "Print one value; for many files, a table",
       .run = runGet,
       .traits = Tabulates | Queries,
       .examples = "'input[name=image].dims' config.pbtxt\n"
                   "--emit=csv max_batch_size models/",
       .unlistedOptions = "--parser",
       .deriveSettings = deriveGetSettings},
      {.name = "eval",
       .operands = "EXPR [INPUT...]",
       .help = "Print the value of an expression in CEL",
       .run = runEval,
       .traits = Tabulates | Queries,
       .examples =
           "'input.map(i, i.name)' config.pbtxt\n'max_batch_size > 8' models/",
       .unlistedOptions = "--parser",
       .deriveSettings = deriveEvalSettings},
      {.name = "diff",
       .operands = "OLD NEW",
       .help = "Compare two configs or directories by their meaning",
       .run = runDiff,
       .traits = Tabulates | Compares,
       .examples = "old.pbtxt new.pbtxt\n--select input a.pbtxt b.json\n"
                   "--ignore version_policy staging/ prod/\n--git HEAD models/",
       .ownOptions = "--git --select --ignore --locations --no-locations",
       .unlistedOptions = "--parser"},
      {.name = "summary",
       .operands = "INPUT...",
       .help = "Print a table of tuning settings, layers or times",
       .run = runSummary,
       .traits = Tabulates,
       .examples = "--emit=csv models/",
       .ownOptions = "--by",
       .unlistedOptions = "--parser"},
      {.name = "match",
       .operands = "INPUT ID...",
       .help = "Look test ids up in an acceleration config; - reads them from "
               "standard "
               "input",
       .run = runMatch,
       .traits = Tabulates,
       .examples = "delegate.accel SubOpTest/Float",
       .unlistedOptions = "--jobs --parser"}};
  return commands;
}
