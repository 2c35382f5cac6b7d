//===- Options.cpp - Parsing the command line -----------------------------===//
#include "OptionTable.h"
#include "Output/Formats.h"
#include "Warnings.h"
#include "cfgc/Syntax/Names.h"

#include "llvm/Support/FileSystem.h"

#include <functional>

using namespace cfgc;
using namespace cfgc::driver;

/// The option that \p argument names, and the value joined to it, if any.
static std::pair<const OptionInfo *, std::optional<StringRef>>
findOption(StringRef argument) {
  for (const OptionGroup &group : allOptions())
    for (const OptionInfo &option : group.options) {
      if (argument == option.shortName || argument == option.longName)
        return {&option, std::nullopt};
      if (auto [name, value] = argument.split('='); name == option.longName)
        return {&option, value};
      if (option.value != OptionInfo::None &&
          argument.take_front(2) == option.shortName)
        return {&option, argument.drop_front(2)};
    }
  return {};
}

static void reportUnknownOption(StringRef argument, DiagnosticEngine &diags) {
  StringRef name = argument.split('=').first;
  NameMatcher matcher(name.ltrim('-'));
  for (const OptionGroup &group : allOptions())
    for (const OptionInfo &option : group.options)
      if (!option.longName.empty())
        matcher.consider(option.longName.drop_front(2));
  diags.report({}, rule::Usage, "there is no option '{}'", name)
      .suggest(matcher.best().empty() ? "" : "--" + matcher.best().str());
}

/// The value of each option so far.
using GivenValues = std::map<const OptionInfo *, StringRef>;

/// Applies the option at the front of \p arguments, and takes it off.
static void takeOption(ArrayRef<const char *> &arguments, Options &options,
                       GivenValues &given, DiagnosticEngine &diags) {
  StringRef argument = arguments.consume_front();
  auto [option, value] = findOption(argument);
  if (!option)
    return reportUnknownOption(argument, diags);
  StringRef name =
      argument.starts_with("--") ? option->longName : option->shortName;
  bool needsValue = option->value != OptionInfo::None &&
                    option->value != OptionInfo::Optional;
  if (needsValue && !value && option->value != OptionInfo::Joined &&
      !arguments.empty())
    value = arguments.consume_front();

  std::vector<std::string> choices;
  if (option->choices)
    choices = option->choices();
  if (option->value == OptionInfo::None && value) {
    diags.report({}, rule::Usage, "{} takes no value", name);
  } else if (!value && !arguments.empty() &&
             llvm::is_contained(choices, arguments.front()) &&
             !llvm::sys::fs::exists(arguments.front())) {
    diags.report({}, rule::Usage, "{0} takes its {1} after '=': {0}={2}", name,
                 option->valueName, StringRef(arguments.front()));
  } else if (value ? value->empty() : needsValue) {
    diags.report({}, rule::Usage, "{} needs its {}", name, option->valueName);
  } else if (value && !choices.empty() &&
             !llvm::is_contained(choices, *value)) {
    diags
        .report({}, rule::Usage, "{} takes {}, not '{}'", name,
                joinQuoted(choices), *value)
        .suggest(*value, choices);
  } else if (value && !option->isRepeatable() &&
             given.try_emplace(option, *value).first->second != *value) {
    diags.report({}, rule::Usage,
                 "{} takes one value, but is given '{}' and '{}'", name,
                 given[option], *value);
  } else if (std::string fault =
                 option->apply(options, value.value_or(StringRef()));
             !fault.empty()) {
    diags.report({}, rule::Usage, "{}: {}", name, fault);
  }
}

/// Picks the help for what follows `cfgc help`, or stands beside `--help`.
static void chooseHelp(ArrayRef<StringRef> operands, bool mayBeInput,
                       Options &options, DiagnosticEngine &diags) {
  options.about = About::Help;
  if (operands.empty())
    return;
  const Command *named =
      llvm::find_if(allCommands(), [&](const Command &command) {
        return command.topic() == operands[0];
      });
  if (named != allCommands().end())
    options.command = named;
  else if (operands[0] == "all")
    options.about = About::FullHelp;
  else if (mayBeInput)
    options.command = allCommands().begin();
  else
    diags.report({}, rule::Usage, "there is no command '{}'", operands[0])
        .suggest(nearestName(
            operands[0],
            llvm::map_range(allCommands(), std::mem_fn(&Command::topic))));
}

static void takeOperands(ArrayRef<StringRef> operands, Options &options,
                         DiagnosticEngine &diags) {
  const Command *info =
      llvm::find_if(allCommands(), [&](const Command &command) {
        return !operands.empty() && command.name == operands[0];
      });
  if (info == allCommands().end() || info->name.empty())
    info = allCommands().begin();
  else
    operands = operands.drop_front();
  options.command = info;

  size_t most = info->operands.count(' ') + !info->operands.empty();
  size_t fewest = most - info->operands.count('[');
  auto formatIs = [&](OutputFormat::Trait trait) {
    return options.format && options.format->is(trait);
  };
  bool takesMore =
      info->operands.contains("...") ||
      (info->name.empty() && (!options.outputDirectory.empty() ||
                              formatIs(OutputFormat::JoinsInputs)));
  if (formatIs(OutputFormat::ShowsSchema)) {
    if (!operands.empty() || !info->name.empty() ||
        !options.outputDirectory.empty())
      diags.report({}, rule::Usage,
                   "--emit={} takes no input, command or --output-dir",
                   options.format->name);
  } else if (info->name.empty() && operands.empty()) {
    diags.report({}, rule::Usage,
                 "there is no input; --help shows how to call cfgc");
  } else if (info->name.empty() && operands.size() > 1 && !takesMore) {
    auto names =
        llvm::map_range(allCommands().drop_front(),
                        [](const Command &command) { return command.name; });
    if (StringRef nearest = nearestName(operands[0], names);
        (!nearest.empty() || syntax::isIdentifier(operands[0])) &&
        !llvm::sys::fs::exists(operands[0]))
      diags.report({}, rule::Usage, "there is no command '{}'", operands[0])
          .suggest(nearest);
    else
      diags.report(
          {}, rule::Usage,
          "several inputs need --output-dir, or a command such as 'check'");
  } else if (!options.revision.empty() && info->is(Command::Compares)) {
    options.inputs = operands.vec();
  } else if (operands.size() < fewest ||
             (operands.size() > most && !takesMore)) {
    diags.report({}, rule::Usage, "'{}' takes {}", info->name,
                 most ? info->operands : "no input");
  } else if (info->operands.starts_with("PATH ") ||
             info->is(Command::Evaluates)) {
    options.arguments = {operands[0]};
    options.inputs = operands.drop_front().vec();
  } else if (info->operands.starts_with("INPUT ")) {
    options.inputs = {operands[0]};
    options.arguments = operands.drop_front().vec();
  } else {
    options.inputs = operands.vec();
  }
}

bool driver::canEmit(const Command &command, const OutputFormat &format) {
  return command.is(Command::Compiles)    ? format.prepare != nullptr
         : command.is(Command::Tabulates) ? format.is(OutputFormat::ShowsRows)
                                          : format.name == "json";
}

/// What is wrong with the options together, if anything.
static std::string findConflict(const Options &options) {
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

/// Tells the compiler what the command and the output format need of it.
static void deriveSettings(Options &options) {
  frontend::Settings &settings = options.settings;
  const OutputFormat *format = options.format;
  settings.keepsNulls = !format || format->is(OutputFormat::HasNull);
  settings.allowsPluralSelection =
      settings.keepsNulls && options.command->is(Command::Compiles);
  settings.keepsText =
      options.command->name == "fmt" ||
      (format && format->prepare && format->phase == frontend::Phase::Read);
  if (options.command->name == "check")
    settings.templates = frontend::Templates::OfProject;
  settings.isLinting &= !options.command->is(Command::Evaluates);
  settings.skipsUnmatchedEdits = options.command->name == "render";
  if (options.command->name == "get")
    settings.queries = {options.arguments[0].str()};
  settings.hasInput = !format || !format->is(OutputFormat::ShowsSchema);
  for (StringRef path : options.ignoredPaths)
    settings.queries.emplace_back(path);
  settings.recordsTimes = options.timeReport.has_value();
  if (settings.flattening)
    settings.flattening->kept = options.keptKeys;
  if (settings.isVerifying)
    settings.diagnostics.errorLimit = 0;
}

Options driver::parseOptions(ArrayRef<const char *> arguments,
                             DiagnosticEngine &diags) {
  Options options;
  std::vector<StringRef> operands;
  GivenValues given;
  for (bool takesOptions = true; !arguments.empty();) {
    StringRef argument = arguments.front();
    if (!takesOptions || !argument.starts_with("-") || argument == "-") {
      operands.emplace_back(arguments.consume_front());
    } else if (argument == "--") {
      arguments.consume_front();
      takesOptions = false;
    } else {
      takeOption(arguments, options, given, diags);
    }
  }
  if (!operands.empty() && operands[0] == "help")
    chooseHelp(ArrayRef(operands).drop_front(), false, options, diags);
  else if (options.about == About::Help)
    chooseHelp(operands, true, options, diags);
  if (diags.hasErrors() || options.about != About::Nothing)
    return options;
  if (!options.format)
    options.format = formatOfPath(options.output);
  takeOperands(operands, options, diags);
  if (diags.hasErrors())
    return options;

  const Command &command = *options.command;
  if (!options.format && !command.is(Command::Evaluates) &&
      command.name != "get" &&
      (command.is(Command::Compiles) || command.is(Command::Tabulates)))
    options.format =
        formatNamed(command.is(Command::Compiles) ? "json" : "table");
  if (std::string conflict = findConflict(options); !conflict.empty())
    diags.report({}, rule::Usage, "{}", conflict);
  applyWarningFlags(options, diags);
  if (const char *update = std::getenv("CFGC_UPDATE"))
    options.updatesGolden |=
        StringRef(update) == "1" && !options.golden.empty();
  deriveSettings(options);
  return options;
}
