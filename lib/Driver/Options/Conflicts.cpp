//===- Conflicts.cpp - Options that do not go together --------------------===//
#include "OptionTable.h"
#include "Output/Formats.h"

#include <functional>

using namespace cfgc;
using namespace cfgc::driver;

bool driver::canEmit(const Command &command, const OutputFormat &format) {
  return command.is(Command::Compiles)    ? format.prepare != nullptr
         : command.is(Command::Tabulates) ? format.is(OutputFormat::ShowsRows)
                                          : format.name == "json";
}

std::string driver::findConflict(const Options &options) {
  const frontend::Settings &settings = options.settings;
  const Command &command = *options.command;
  const OutputFormat &format =
      options.format ? *options.format : *formatNamed("json");
  bool hasOutput = !options.output.empty();
  bool hasDirectory = !options.outputDirectory.empty();
  bool hasGolden = !options.golden.empty();
  bool hasRevision = !options.revision.empty();
  bool flattens = settings.flattening.has_value();
  bool changesFiles =
      options.fixLevel || command.name == "edit" || command.name == "render";
  bool reshapes = settings.selection || flattens;
  size_t standardInputs =
      llvm::count(options.inputs, "-") +
      llvm::count(settings.overlays, "-") * options.inputs.size() +
      llvm::is_contained(options.arguments, "-");
  if (!canEmit(command, format))
    return formatText("this command cannot --emit={}", format.name);

  const std::pair<bool, StringRef> conflicts[] = {
      {standardInputs > 1, "standard input can be read only once"},
      {(settings.builtinSchema || settings.infersSchema) &&
           settings.schemaFiles.hasFiles(),
       "--schema cannot go with --proto or --descriptor-set"},
      {hasOutput && hasDirectory, "-o cannot go with --output-dir"},
      {!hasDirectory && command.name == "render",
       "'render' needs --output-dir"},
      {hasDirectory && !command.name.empty() && command.name != "render",
       "--output-dir cannot go with a command"},
      {command.is(Command::HasNoResult) && (hasOutput || hasGolden),
       "this command has no result for -o or --golden"},
      {!settings.projectFile.empty() && !settings.usesProject,
       "--project cannot go with --no-project"},
      {!settings.standardInputName.empty() && !standardInputs,
       "--stdin-filename needs the input '-'"},
      {options.takesChangedFiles && command.operands != "[INPUT...]",
       "--changed needs a command that walks the project, such as 'check'"},
      {!options.condition.empty() && command.name != "ls" &&
           command.name != "edit",
       "--where is for 'ls' and 'edit'"},
      {!options.condition.empty() && standardInputs,
       "--where selects among files, so takes no standard input"},
      {options.fixLevel && command.name != "check", "--fix is for 'check'"},
      {options.printsPatch && !options.fixLevel && command.name != "edit" &&
           command.name != "fmt",
       "--diff is for 'fmt', 'edit' and 'check --fix'"},
      {!options.renames.empty() && command.name != "edit",
       "--rename is for 'edit'"},
      {command.name == "edit" && options.renames.empty() &&
           settings.overlays.empty() && settings.edits.empty(),
       "'edit' needs --set, --unset, --append, --rename or --overlay"},
      {command.name == "edit" &&
           llvm::any_of(settings.edits,
                        std::mem_fn(&frontend::EditArgument::isJson)),
       "'edit' writes a value as it is given, so it takes --set, not "
       "--set-json"},
      {changesFiles && (settings.isVerifying || settings.defaults ||
                        !options.depfile.empty()),
       "--verify, --defaults and --depfile cannot go with a command that "
       "changes files"},
      {changesFiles && llvm::is_contained(settings.overlays, "-"),
       "this command reads an overlay more than once, so it cannot be standard "
       "input"},
      {options.isDryRun && command.name != "init", "--dry-run is for 'init'"},
      {options.onlyChecks && command.name != "fmt", "--check is for 'fmt'"},
      {command.name == "fmt" &&
           (!settings.definitions.empty() || !settings.overlays.empty() ||
            !settings.edits.empty() || !settings.environment.empty() ||
            settings.defaults || settings.isVerifying),
       "'fmt' changes only the layout, so takes no pass and no --verify"},
      {hasGolden && (hasOutput || hasDirectory || settings.isVerifying),
       "--golden cannot go with -o, --output-dir or --verify"},
      {hasOutput && options.output != "-" &&
           (options.output == options.depfile ||
            options.output == options.timeReport),
       "--depfile and --time-report need a file other than that of -o"},
      {options.updatesGolden && !hasGolden, "--update needs --golden"},
      {!options.depfile.empty() && !hasDirectory &&
           (!hasOutput || options.output == "-"),
       "--depfile needs -o or --output-dir, to name its target"},
      {!options.keptKeys.empty() && !flattens, "--keep needs --flatten"},
      {reshapes && !command.is(Command::Selects),
       "this command takes neither --select nor --flatten"},
      {options.showsLocations && !command.is(Command::Compares),
       "--locations is for 'diff'"},
      {(hasRevision || !options.ignoredPaths.empty()) &&
           !command.is(Command::Compares),
       "--git and --ignore are for 'diff'"},
      {hasRevision &&
           (standardInputs || llvm::is_contained(settings.overlays, "-")),
       "--git cannot go with standard input"},
      {flattens && command.is(Command::Compares),
       "'diff' does not take --flatten"},
      {format.is(OutputFormat::ShowsSchema) &&
           (reshapes || !settings.overlays.empty() || !settings.edits.empty()),
       "--emit=cpp-types has no config to merge, edit, select or flatten"},
      {flattens && !format.is(OutputFormat::ShowsFlattened),
       "--flatten needs --emit=json or --emit=cpp"},
      {flattens && options.jsonStyleName != "canonical",
       "--flatten needs the canonical --json-style"},
      {reshapes && !format.is(OutputFormat::ShowsParts),
       "--emit=dot and --emit=ast show the whole config, so take no --select"},
      {options.jsonStyleOwner &&
           options.jsonStyleOwner->findOutput("json")->prepare &&
           (reshapes || options.json.isCompact || command.name == "get"),
       "this --json-style is a layout of the whole config, so takes no path, "
       "--flatten or --compact"},
      {!options.header.typesHeader.empty() && format.name != "cpp",
       "--types-header needs --emit=cpp"},
      {!emit::isUsableIncludePath(options.header.typesHeader),
       "--types-header needs a path that can stand in #include \"...\""},
      {!options.header.valueName.empty() &&
           !emit::isUsableCppName(options.header.valueName),
       "--name needs a C++ identifier that is not reserved"},
      {!options.header.namespaceName.empty() &&
           !emit::isUsableCppNamespace(options.header.namespaceName),
       "--namespace needs C++ identifiers that are not reserved, joined by "
       "'::'"}};
  for (auto [isMet, message] : conflicts)
    if (isMet)
      return message.str();
  return {};
}
