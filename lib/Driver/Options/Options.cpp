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
