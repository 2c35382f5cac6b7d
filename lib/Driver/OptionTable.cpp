//===- OptionTable.cpp - The one table of commands and options ------------===//
#include "OptionTable.h"

#include "cfgc/Syntax/Names.h"

using namespace cfgc;
using namespace cfgc::driver;
using enum OptionInfo::Value;
using Choices = std::vector<std::string>;

ArrayRef<CommandInfo> driver::allCommands() {
  static constexpr CommandInfo commands[] = {
      {Command::Compile, "", "INPUT",
       "Compile one input, or many with --output-dir; - is standard input"},
      {Command::Check, "check", "INPUT...",
       "Only diagnose; a directory is walked"},
      {Command::Get, "get", "PATH INPUT", "Print one value"},
      {Command::Diff, "diff", "OLD NEW",
       "Compare two configs by their meaning"},
      {Command::Summary, "summary", "INPUT...",
       "Print a table of tuning settings, layers or times"},
      {Command::Match, "match", "INPUT ID...",
       "Look test ids up in an acceleration config; - reads them from standard "
       "input"}};
  return commands;
}

// Each list of names is in the order of its enumeration.
static constexpr StringRef formatNames[] = {"json", "cpp", "textproto", "binpb",
                                            "dot",  "ast", "table",     "csv"};
static constexpr StringRef diagnosticsFormatNames[] = {"text", "json", "sarif",
                                                       "github"};
static constexpr StringRef parserNames[] = {"fast", "antlr"};
static constexpr StringRef defaultsNames[] = {"declared", "all"};
static constexpr StringRef flattenNames[] = {"path", "leaf", "attrs",
                                             "leaf-attrs"};
static constexpr StringRef colorNames[] = {"auto", "always", "never"};
static constexpr StringRef documentNames[] = {"rules", "man", "bash", "zsh"};

StringRef driver::nameOf(Format format) { return formatNames[size_t(format)]; }

template <const auto &Names> static Choices choicesIn() {
  return {std::begin(Names), std::end(Names)};
}

/// An absent value stands for the first name.
static size_t indexIn(ArrayRef<StringRef> names, StringRef value) {
  return value.empty() ? 0 : llvm::find(names, value) - names.begin();
}

template <typename T>
static Choices namesOf(const std::vector<const T *> &items) {
  Choices names;
  for (const T *item : items)
    names.push_back(item->name.str());
  return names;
}

template <typename T>
static const T *findNamed(const std::vector<const T *> &items, StringRef name) {
  auto found =
      llvm::find_if(items, [&](const T *item) { return item->name == name; });
  return found == items.end() ? nullptr : *found;
}

template <auto Member, auto Value>
static std::string set(Options &options, StringRef) {
  options.*Member = Value;
  return {};
}

template <auto Member>
static std::string store(Options &options, StringRef value) {
  options.*Member = value;
  return {};
}

template <auto Member>
static std::string append(Options &options, StringRef value) {
  (options.*Member).push_back(value);
  return {};
}

template <typename Enum, auto Member, const auto &Names>
static std::string choose(Options &options, StringRef value) {
  options.*Member = Enum(indexIn(Names, value));
  return {};
}

static std::string readCount(StringRef value, unsigned &count) {
  return value.getAsInteger(10, count)
             ? formatText("'{}' is not a count", value)
             : "";
}

static std::string define(Options &options, StringRef definition) {
  auto [name, value] = definition.split('=');
  if (!definition.contains('=') || !syntax::isIdentifier(name))
    return formatText("'{}' is not NAME=VALUE", definition);
  options.definitions.emplace_back(name, value);
  return {};
}

static std::string setWarning(Options &options, StringRef flag) {
  DiagnosticOptions &settings = options.diagnostics;
  bool isOn = !flag.consume_front("no-");
  if (flag == "error") {
    settings.failsOnWarnings = isOn;
    return {};
  }
  bool isAboutFailing = flag.consume_front("error=");
  const Rule *rule = findNamed(dialect::allRules(), flag);
  if (!rule) {
    Choices names = namesOf(dialect::allRules());
    StringRef nearest = nearestName(flag, names);
    return formatText("there is no rule '{}'; {}", flag,
                      nearest.empty()
                          ? "--list-rules shows them all"
                          : formatText("did you mean '{}'?", nearest));
  }
  if (isAboutFailing)
    settings.isFatal[rule] = isOn;
  if (!isAboutFailing || isOn)
    settings.isEnabled[rule] = isOn;
  return {};
}

static Choices jsonStyles() {
  Choices names = {"canonical", "protojson"};
  for (const dialect::Dialect *dialect : dialect::allDialects())
    if (!dialect->jsonStyleName.empty())
      names.push_back(dialect->jsonStyleName.str());
  return names;
}

static std::string setJsonStyle(Options &options, StringRef name) {
  options.jsonStyleName = name;
  options.jsonStyleOwner = nullptr;
  options.json.style =
      name == "protojson" ? emit::protoJsonStyle : emit::JsonStyle();
  for (const dialect::Dialect *dialect : dialect::allDialects())
    if (dialect->jsonStyleName == name) {
      options.jsonStyleOwner = dialect;
      options.json.style = dialect->jsonStyle;
    }
  return {};
}

static Choices summaryKinds() {
  Choices names;
  for (const dialect::Dialect *dialect : dialect::allDialects())
    for (StringRef kind : dialect->summaryKinds)
      names.push_back(kind.str());
  return names;
}

static constexpr OptionInfo inputOptions[] = {
    {"-x", "--lang", Text, "LANG",
     "The input's language; by default its extension tells",
     [](Options &options, StringRef name) {
       options.language = findNamed(dialect::allLanguages(), name);
       return std::string();
     },
     [] { return namesOf(dialect::allLanguages()); }},
    {"", "--proto", File, "FILE", "A .proto file with the schema; repeatable",
     append<&Options::protoFiles>},
    {"-I", "", Folder, "DIR",
     "A root for the imports of .proto files; repeatable",
     append<&Options::importRoots>},
    {"", "--descriptor-set", File, "FILE",
     "The schema as a binary FileDescriptorSet; repeatable",
     append<&Options::descriptorSets>},
    {"", "--message", Text, "NAME",
     "The root message; its last part will do if that is unique",
     store<&Options::message>},
    {"", "--schema", Text, "NAME", "Use a built-in schema, or infer one",
     [](Options &options, StringRef name) {
       options.schema = findNamed(dialect::allSchemas(), name);
       options.infersSchema = !options.schema;
       return std::string();
     },
     [] {
       Choices names = namesOf(dialect::allSchemas());
       names.emplace_back("infer");
       return names;
     }},
    {"", "--ignore-unknown", None, "",
     "Drop fields that the schema lacks, with a warning each",
     set<&Options::ignoresUnknown, true>}};

static constexpr OptionInfo passOptions[] = {
    {"-D", "", Text, "NAME=VALUE", "Replace ${NAME} in the source; repeatable",
     define},
    {"", "--overlay", File, "FILE", "Merge another config on top; repeatable",
     append<&Options::overlays>},
    {"", "--set", Text, "PATH=VALUE",
     "Set one value, checked like the rest; repeatable",
     append<&Options::assignments>},
    {"", "--no-lint", None, "",
     "Skip a dialect's rules; types and uniqueness are still checked",
     set<&Options::isLinting, false>},
    {"", "--defaults", Optional, "MODE", "Fill in what the file leaves out",
     choose<passes::DefaultsMode, &Options::defaults, defaultsNames>,
     choicesIn<defaultsNames>},
    {"", "--select", Text, "PATH", "Keep only this part",
     store<&Options::selection>},
    {"", "--flatten", Optional, "MODE",
     "Turn nested messages into one level of keys",
     [](Options &options, StringRef mode) {
       options.flattens = true;
       options.flattening.usesLastKeys = mode.starts_with("leaf");
       options.flattening.makesStrings = mode.ends_with("attrs");
       return std::string();
     },
     choicesIn<flattenNames>},
    {"", "--keep", Text, "KEY[=TEXT]",
     "Keep only these flattened keys; repeatable",
     [](Options &options, StringRef key) {
       options.flattening.kept.push_back(key);
       return std::string();
     }}};

static constexpr OptionInfo outputOptions[] = {
    {"", "--emit", Text, "FORMAT",
     "The output format; by default the extension of -o chooses it",
     choose<Format, &Options::format, formatNames>, choicesIn<formatNames>},
    {"-o", "--output", File, "FILE",
     "Write here, atomically, and only if the bytes differ",
     store<&Options::output>},
    {"", "--output-dir", Folder, "DIR",
     "Write each input's result under DIR, by its relative path",
     store<&Options::outputDirectory>},
    {"-j", "--jobs", Text, "N",
     "How many inputs to compile at once; by default one for each core",
     [](Options &options, StringRef count) {
       return readCount(count, options.jobs);
     }},
    {"", "--depfile", File, "FILE", "List every file read, for Make and Ninja",
     store<&Options::depfile>},
    {"", "--compact", None, "", "Print JSON on one line",
     [](Options &options, StringRef) {
       options.json.isCompact = true;
       return std::string();
     }},
    {"", "--json-style", Text, "STYLE", "Print JSON as another program does",
     setJsonStyle, jsonStyles},
    {"", "--golden", File, "FILE",
     "Compare the result with FILE instead of printing it",
     store<&Options::golden>},
    {"", "--update", None, "", "Write the golden file where it differs",
     set<&Options::updatesGolden, true>},
    {"", "--by", Text, "KIND", "What a row of a profile's summary stands for",
     store<&Options::summaryKind>, summaryKinds},
    {"", "--locations", None, "",
     "Give the file and line of each change; by default on a terminal",
     set<&Options::showsLocations, true>},
    {"", "--no-locations", None, "", "Give none, even on a terminal",
     set<&Options::showsLocations, false>},
    {"", "--namespace", Text, "NS",
     "The namespace of a C++ header's value; by default cfg",
     store<&Options::cppNamespace>},
    {"", "--name", Text, "ID",
     "The name of a C++ header's value; by default the input's",
     store<&Options::cppName>},
    {"", "--time-report", Optional, "FILE",
     "Write the time of each phase to FILE or standard error",
     store<&Options::timeReport>}};

static constexpr OptionInfo diagnosticOptions[] = {
    {"-W", "", Joined, "[no-]RULE",
     "Turn a warning on or off; -Werror and -Werror=RULE make warnings fail "
     "the run",
     setWarning},
    {"-w", "", None, "", "Turn all warnings off",
     [](Options &options, StringRef) {
       options.diagnostics.hidesWarnings = true;
       return std::string();
     }},
    {"", "--error-limit", Text, "N",
     "Show at most N errors a file; by default 20, and 0 shows all",
     [](Options &options, StringRef count) {
       return readCount(count, options.diagnostics.errorLimit);
     }},
    {"", "--diagnostics-format", Text, "FORMAT", "How to print diagnostics",
     choose<DiagnosticsFormat, &Options::diagnosticsFormat,
            diagnosticsFormatNames>,
     choicesIn<diagnosticsFormatNames>},
    {"", "--color", Text, "WHEN",
     "Whether diagnostics have colour; by default on a terminal",
     [](Options &options, StringRef when) {
       options.usesColor =
           when == "auto" ? std::nullopt : std::optional(when == "always");
       return std::string();
     },
     choicesIn<colorNames>},
    {"", "--verify", None, "",
     "Succeed exactly when the diagnostics are those that comments expect",
     set<&Options::verifies, true>},
    {"", "--parser", Text, "PARSER",
     "Parse with the generated parser, or with the slow ANTLR runtime",
     choose<syntax::ParserKind, &Options::parser, parserNames>,
     choicesIn<parserNames>}};

static constexpr OptionInfo aboutOptions[] = {
    {"-h", "--help", None, "", "Print this help",
     set<&Options::about, About::Help>},
    {"", "--version", None, "", "Print the version",
     set<&Options::about, About::Version>},
    {"", "--list-rules", None, "", "Print every rule with its default severity",
     set<&Options::about, About::Rules>},
    {"", "--generate", Text, "WHAT",
     "Print the rule reference, the man page or a completion script",
     [](Options &options, StringRef name) {
       options.about =
           About(size_t(About::RulesPage) + indexIn(documentNames, name));
       return std::string();
     },
     choicesIn<documentNames>}};

ArrayRef<OptionGroup> driver::allOptions() {
  static constexpr OptionGroup groups[] = {
      {"Input", inputOptions},
      {"Passes, in their order", passOptions},
      {"Output", outputOptions},
      {"Diagnostics", diagnosticOptions},
      {"About cfgc", aboutOptions}};
  return groups;
}
