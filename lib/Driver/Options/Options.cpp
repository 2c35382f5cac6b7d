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

namespace {
/// The options so far.
struct GivenOptions {
  std::vector<const OptionInfo *> inOrder;
  /// Of those that take one value.
  std::map<const OptionInfo *, StringRef> values;
};
} // namespace

/// Applies the option at the front of \p arguments, and takes it off.
static void takeOption(ArrayRef<const char *> &arguments, Options &options,
                       GivenOptions &given, DiagnosticEngine &diags) {
  StringRef argument = arguments.consume_front();
  auto [option, value] = findOption(argument);
  if (!option)
    return reportUnknownOption(argument, diags);
  given.inOrder.push_back(option);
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
             given.values.try_emplace(option, *value).first->second != *value) {
    diags.report({}, rule::Usage,
                 "{} takes one value, but is given '{}' and '{}'", name,
                 given.values[option], *value);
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

/// Takes the command's name off \p operands, if they start with one.
static const Command &takeCommand(ArrayRef<StringRef> &operands) {
  for (const Command &command : allCommands().drop_front())
    if (!operands.empty() && command.name == operands[0]) {
      operands = operands.drop_front();
      return command;
    }
  return allCommands().front();
}

/// Reports what is wrong with the inputs of a call without a command.
static void checkInputsToCompile(const Options &options,
                                 DiagnosticEngine &diags) {
  ArrayRef<StringRef> inputs = options.inputs;
  if (inputs.empty())
    diags.report({}, rule::Usage,
                 "there is no input; --help shows how to call cfgc");
  if (inputs.size() <= 1 || !options.outputDirectory.empty() ||
      formatOrJson(options).is(OutputFormat::JoinsInputs))
    return;
  StringRef nearest =
      nearestName(inputs[0], llvm::map_range(allCommands().drop_front(),
                                             std::mem_fn(&Command::name)));
  if ((!nearest.empty() || syntax::isIdentifier(inputs[0])) &&
      !llvm::sys::fs::exists(inputs[0]))
    diags.report({}, rule::Usage, "there is no command '{}'", inputs[0])
        .suggest(nearest);
  else
    diags.report(
        {}, rule::Usage,
        "several inputs need --output-dir, or a command such as 'check'");
}

/// Whether \p command takes \p count operands. Reports it if not.
static bool checkOperandCount(const Command &command, size_t count,
                              DiagnosticEngine &diags) {
  StringRef synopsis = command.operands;
  size_t most = synopsis.count(' ') + !synopsis.empty();
  size_t fewest = most - synopsis.count('[');
  if (count >= fewest && (count <= most || synopsis.contains("...")))
    return true;
  bool lacksOnlyInput = count + 1 == fewest && synopsis.ends_with("INPUT...");
  diags
      .report({}, rule::Usage, "'{}' takes {}", command.name,
              most ? synopsis : "no input")
      .advise(lacksOnlyInput
                  ? "give '.' for all configs under the working directory"
                  : "");
  return false;
}

static void takeOperands(ArrayRef<StringRef> operands, Options &options,
                         DiagnosticEngine &diags) {
  const Command &command = takeCommand(operands);
  options.command = &command;
  options.inputs = operands.vec();
  if (formatOrJson(options).is(OutputFormat::ShowsSchema)) {
    if (!operands.empty() || !command.name.empty() ||
        !options.outputDirectory.empty())
      diags.report({}, rule::Usage,
                   "--emit={} takes no input, command or --output-dir",
                   options.format->name);
    return;
  }
  if (command.name.empty())
    return checkInputsToCompile(options, diags);
  bool takesAnyPaths =
      command.is(Command::Compares) && !options.revision.empty();
  if (takesAnyPaths || !checkOperandCount(command, operands.size(), diags))
    return;
  if (command.is(Command::Queries)) {
    options.arguments = {operands[0]};
    options.inputs = operands.drop_front().vec();
  } else if (command.operands.starts_with("INPUT ")) {
    options.inputs = {operands[0]};
    options.arguments = operands.drop_front().vec();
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
      format && format->prepare && format->phase == frontend::Phase::Read;
  settings.hasInput = !format || !format->is(OutputFormat::ShowsSchema);
  for (StringRef path : options.ignoredPaths)
    settings.queries.emplace_back(path);
  settings.recordsTimes = options.timeReport.has_value();
  if (settings.flattening)
    settings.flattening->kept = options.keptKeys;
  if (settings.isVerifying)
    settings.diagnostics.errorLimit = 0;
  if (options.command->deriveSettings)
    options.command->deriveSettings(options);
}

Options driver::parseOptions(ArrayRef<const char *> arguments,
                             DiagnosticEngine &diags) {
  Options options;
  std::vector<StringRef> operands;
  GivenOptions given;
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
  if (!options.format && !command.is(Command::Queries) &&
      (command.is(Command::Compiles) || command.is(Command::Tabulates)))
    options.format =
        formatNamed(command.is(Command::Compiles) ? "json" : "table");
  if (std::string conflict = findConflict(options, given.inOrder);
      !conflict.empty())
    diags.report({}, rule::Usage, "{}", conflict);
  applyWarningFlags(options, diags);
  if (const char *update = std::getenv("CFGC_UPDATE"))
    options.updatesGolden |=
        StringRef(update) == "1" && !options.golden.empty();
  deriveSettings(options);
  return options;
}
