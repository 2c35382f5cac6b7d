//===- CommandTable.cpp - The one table of commands -----------------------===//
#include "Commands/Commands.h"
#include "OptionTable.h"

using namespace cfgc;
using namespace cfgc::driver;

ArrayRef<Command> driver::allCommands() {
  using enum Command::Trait;
  static constexpr Command commands[] = {
      {"", "INPUT",
       "Compile one input, or many with --output-dir; - is standard input",
       runCompile, Compiles | Selects,
       "--proto job.proto --message Job job.txtpb -o job.json\n"
       "--set max_batch_size=8 --emit=textproto config.pbtxt\n"
       "--output-dir out configs/\n"
       "--name models models/ -o models.h"},
      {"init", "[DIR]",
       "Find a repository's configs and their types, and write cfgc.txtpb",
       runInit, HasNoResult, "--dry-run"},
      {"check", "[INPUT...]",
       "Diagnose files, directories or the whole project", runCheck,
       Compiles | Selects | HasNoResult,
       "models/\n-Werror --diagnostics-format=github"},
      {"edit", "INPUT...",
       "Change values in place, and keep comments and layout", runEdit,
       HasNoResult,
       "models/ --set 'instance_group[*].count=2' --diff\n"
       "configs/ --rename Job.threads=workers"},
      {"render", "SOURCE", "Make a deployable tree from a tree of templates",
       runRender, Compiles | HasNoResult,
       "templates/ --output-dir models --env prod"},
      {"ls", "[INPUT...]",
       "List the files that 'check' takes, with their types", runList,
       Tabulates, "--emit=json configs/\n--where 'max_batch_size > 64'"},
      {"fmt", "[INPUT...]", "Give files in text format the standard layout",
       runFormat, HasNoResult, "configs/\n--check"},
      {"lsp", "", "Serve an editor, in the Language Server Protocol",
       runLanguageServer, HasNoResult, "-I protos -Werror"},
      {"get", "PATH INPUT...", "Print one value; for many files, a table",
       runGet, Tabulates,
       "'input[name=image].dims' config.pbtxt\n"
       "--emit=csv max_batch_size models/"},
      {"eval", "EXPR [INPUT...]", "Print the value of an expression in CEL",
       runEval, Tabulates | Evaluates,
       "'input.map(i, i.name)' config.pbtxt\n'max_batch_size > 8' models/"},
      {"diff", "OLD NEW", "Compare two configs or directories by their meaning",
       runDiff, Tabulates | Selects | Compares,
       "old.pbtxt new.pbtxt\n--select input a.pbtxt b.json\n"
       "--ignore version_policy staging/ prod/\n--git HEAD models/"},
      {"summary", "INPUT...",
       "Print a table of tuning settings, layers or times", runSummary,
       Tabulates, "--emit=csv models/"},
      {"match", "INPUT ID...",
       "Look test ids up in an acceleration config; - reads them from standard "
       "input",
       runMatch, Tabulates, "delegate.accel SubOpTest/Float"}};
  return commands;
}
