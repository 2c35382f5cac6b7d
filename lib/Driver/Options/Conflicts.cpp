//===- Conflicts.cpp - Options that do not go together --------------------===//
#include "OptionTable.h"
#include "Output/Formats.h"
#include "cfgc/Basic/Wording.h"

using namespace cfgc;
using namespace cfgc::driver;

bool driver::canEmit(const Command &command, const OutputFormat &format) {
  return command.is(Command::Compiles)    ? format.prepare != nullptr
         : command.is(Command::Tabulates) ? format.is(OutputFormat::ShowsRows)
                                          : format.name == "json";
}

/// The commands that have \p option as their own.
static SmallVector<const Command *, 4> ownersOf(const OptionInfo &option) {
  SmallVector<const Command *, 4> owners;
  for (const Command &command : allCommands())
    if (isAmongWords(option.longName, command.ownOptions))
      owners.push_back(&command);
  return owners;
}

bool driver::takesOption(const Command &command, const OptionInfo &option) {
  SmallVector<const Command *, 4> owners = ownersOf(option);
  return owners.empty() || llvm::is_contained(owners, &command);
}

static std::string describeOwners(const OptionInfo &option) {
  std::vector<std::string> names;
  for (const Command *owner : ownersOf(option))
    names.push_back(owner->name.empty() ? "a call without a command"
                                        : formatText("'{}'", owner->name));
  return formatText("{} is for {}", option.longName, joinWords(names, "and"));
}

/// The conflicts that no one command has for itself.
static StringRef findCommonConflict(const Options &options) {
  const frontend::Settings &settings = options.settings;
  const Command &command = *options.command;
  const OutputFormat &format = formatOrJson(options);
  bool hasOutput = !options.output.empty();
  bool hasDirectory = !options.outputDirectory.empty();
  bool hasGolden = !options.golden.empty();
  bool hasRevision = !options.revision.empty();
  bool flattens = settings.flattening.has_value();
  bool changesFiles = options.fixLevel || command.is(Command::ChangesFiles);
  bool reshapes = settings.selection || flattens;
  size_t standardInputs =
      llvm::count(options.inputs, "-") +
      llvm::count(settings.overlays, "-") * options.inputs.size() +
      llvm::is_contained(options.arguments, "-");

  const std::pair<bool, StringRef> conflicts[] = {
      {standardInputs > 1, "standard input can be read only once"},
      {(settings.builtinSchema || settings.infersSchema) &&
           settings.schemaFiles.hasFiles(),
       "--schema cannot go with --proto or --descriptor-set"},
      {hasOutput && hasDirectory, "-o cannot go with --output-dir"},
      {command.is(Command::HasNoResult) && (hasOutput || hasGolden),
       "this command has no result for -o or --golden"},
      {!settings.projectFile.empty() && !settings.usesProject,
       "--project cannot go with --no-project"},
      {!settings.standardInputName.empty() && !standardInputs,
       "--stdin-filename needs the input '-'"},
      {!options.condition.empty() && standardInputs,
       "--where selects among files, so takes no standard input"},
      {changesFiles && (settings.isVerifying || settings.defaults ||
                        !options.depfile.empty()),
       "--verify, --defaults and --depfile cannot go with a command that "
       "changes files"},
      {changesFiles && llvm::is_contained(settings.overlays, "-"),
       "this command reads an overlay more than once, so it cannot be standard "
       "input"},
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
      {hasRevision &&
           (standardInputs || llvm::is_contained(settings.overlays, "-")),
       "--git cannot go with standard input"},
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
           (reshapes || options.json.isCompact || command.is(Command::Queries)),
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
      return message;
  return "";
}

std::string driver::findConflict(const Options &options,
                                 ArrayRef<const OptionInfo *> given) {
  const Command &command = *options.command;
  if (const OutputFormat &format = formatOrJson(options);
      !canEmit(command, format))
    return formatText("this command cannot --emit={}", format.name);
  for (const OptionInfo *option : given)
    if (!takesOption(command, *option))
      return describeOwners(*option);
  StringRef own = command.findConflict ? command.findConflict(options) : "";
  return (own.empty() ? findCommonConflict(options) : own).str();
}
