//===- OptionTable.cpp - The one table of options -------------------------===//
#include "OptionTable.h"

#include "Output/Formats.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Dialect/ProjectFile.h"
#include "cfgc/Syntax/Names.h"

#include "llvm/Support/FileSystem.h"

using namespace cfgc;
using namespace cfgc::driver;
using enum OptionInfo::Value;
using dialect::findNamed;
using dialect::namesOf;
using frontend::Settings;
using Choices = std::vector<std::string>;

// Each list of names is in the order of its enumeration.
static constexpr StringRef diagnosticsFormatNames[] = {"text", "json", "sarif",
                                                       "github"};
static constexpr StringRef parserNames[] = {"fast", "antlr"};
static constexpr StringRef defaultsNames[] = {"declared", "all"};
static constexpr StringRef flattenNames[] = {"path", "leaf", "attrs",
                                             "leaf-attrs"};
static constexpr StringRef fixNames[] = {"safe", "all"};
static constexpr StringRef colorNames[] = {"auto", "always", "never"};
static constexpr StringRef documentNames[] = {"rules", "man", "bash", "zsh"};

template <const auto &Names> static Choices choicesIn() {
  return {std::begin(Names), std::end(Names)};
}

/// An absent value stands for the first name.
static size_t indexIn(ArrayRef<StringRef> names, StringRef value) {
  return value.empty() ? 0 : llvm::find(names, value) - names.begin();
}

/// The member of the options, or of one of their parts.
template <typename Owner, typename T>
static T &memberOf(Options &options, T Owner::*member) {
  if constexpr (std::is_same_v<Owner, Options>)
    return options.*member;
  else if constexpr (std::is_same_v<Owner, Settings>)
    return options.settings.*member;
  else if constexpr (std::is_same_v<Owner, emit::CppOptions>)
    return options.header.*member;
  else
    return options.settings.schemaFiles.*member;
}

template <auto Member, auto Value>
static std::string set(Options &options, StringRef) {
  memberOf(options, Member) = Value;
  return {};
}

template <auto Member>
static std::string store(Options &options, StringRef value) {
  memberOf(options, Member) = value;
  return {};
}

template <auto Member>
static std::string append(Options &options, StringRef value) {
  memberOf(options, Member).emplace_back(value);
  return {};
}

template <typename Enum, auto Member, const auto &Names>
static std::string choose(Options &options, StringRef value) {
  memberOf(options, Member) = Enum(indexIn(Names, value));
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
  options.settings.definitions.emplace_back(name, value);
  return {};
}

template <passes::PathEdit::Kind Kind, bool IsJson = false>
static std::string addEdit(Options &options, StringRef text) {
  options.settings.edits.push_back({Kind, text.str(), IsJson});
  return {};
}

static std::string addRename(Options &options, StringRef text) {
  std::optional<edit::Rename> rename = edit::Rename::parse(text);
  if (!rename)
    return formatText("'{}' is not Message.old=new", text);
  options.renames.push_back(*rename);
  return {};
}

static std::string addImportDirectory(Options &options, StringRef value) {
  auto [prefix, path] = value.split('=');
  options.settings.schemaFiles.importDirectories.push_back(
      path.empty() || llvm::sys::fs::exists(value)
          ? schema::ImportDirectory{value.str()}
          : schema::ImportDirectory{path.str(), prefix.str()});
  return {};
}

static Choices jsonStyles() {
  Choices names = {"canonical", "protojson"};
  for (const dialect::Dialect *dialect : dialect::allDialects())
    if (const dialect::Output *json = dialect->findOutput("json"))
      names.push_back(json->style.str());
  return names;
}

static std::string setJsonStyle(Options &options, StringRef name) {
  options.jsonStyleName = name;
  options.jsonStyleOwner = nullptr;
  options.json.style =
      name == "protojson" ? emit::protoJsonStyle : emit::JsonStyle();
  for (const dialect::Dialect *dialect : dialect::allDialects())
    if (const dialect::Output *json = dialect->findOutput("json");
        json && json->style == name) {
      options.jsonStyleOwner = dialect;
      options.json.style = json->json;
    }
  return {};
}

static Choices summaryKinds() {
  Choices names;
  for (const dialect::Dialect *dialect : dialect::allDialects())
    for (const dialect::Command &command : dialect->commands)
      for (StringRef kind : command.kinds)
        if (!llvm::is_contained(names, kind))
          names.emplace_back(kind);
  return names;
}

static constexpr OptionInfo inputOptions[] = {
    {"-x", "--lang", Text, "LANG",
     "The input's language; by default it follows from the extension",
     [](Options &options, StringRef name) {
       options.settings.language = findNamed(dialect::allLanguages(), name);
       return std::string();
     },
     [] { return namesOf(dialect::allLanguages()); }},
    {"",
     "--stdin-filename",
     File,
     "NAME",
     "Treat standard input as the file NAME",
     store<&Settings::standardInputName>,
     nullptr,
     {.except = "lsp"}},
    {"", "--project", File, "FILE",
     "Use this project file, not the nearest cfgc.txtpb",
     store<&Settings::projectFile>},
    {"",
     "--env",
     Text,
     "NAME",
     "Apply this environment of the project file",
     store<&Settings::environment>,
     nullptr,
     {.except = "fmt"}},
    {"", "--no-project", None, "", "Use no project file",
     set<&Settings::usesProject, false>},
    {"",
     "--changed",
     None,
     "",
     "Take the inputs as a commit's files, and keep the configs that they "
     "affect",
     set<&Options::takesChangedFiles, true>,
     nullptr,
     {.only = "check fmt ls"}},
    {"",
     "--where",
     Text,
     "EXPR",
     "Take only the configs for which this condition in CEL is true",
     store<&Options::condition>,
     nullptr,
     {.only = "ls edit"}},
    {"",
     "--git",
     Text,
     "REV",
     "Take this git revision as OLD and the work tree as NEW; any operands are "
     "the paths to compare",
     store<&Options::revision>,
     nullptr,
     {.with = Command::Compares}},
    {"", "--proto", File, "FILE", "A .proto file with the schema; repeatable",
     append<&schema::Sources::protoFiles>},
    {"-I", "", Directory, "[PREFIX=]DIR",
     "Where to find imports, and types by their names; repeatable",
     addImportDirectory},
    {"", "--descriptor-set", File, "FILE",
     "The schema as a binary FileDescriptorSet; repeatable",
     append<&schema::Sources::descriptorSets>},
    {"", "--message", Text, "NAME",
     "The root message; its last part will do if that is unique",
     store<&Settings::message>},
    {"", "--schema", Text, "NAME", "Use a built-in schema, or infer one",
     [](Options &options, StringRef name) {
       options.settings.builtinSchema = findNamed(dialect::allSchemas(), name);
       options.settings.infersSchema = !options.settings.builtinSchema;
       return std::string();
     },
     [] {
       Choices names = namesOf(dialect::allSchemas());
       names.emplace_back(dialect::inferredSchemaName);
       return names;
     }},
    {"", "--ignore-unknown", None, "",
     "Drop fields that the schema lacks, with a warning each",
     set<&Settings::ignoresUnknown, true>}};

static constexpr OptionInfo passOptions[] = {
    {"-D", "", Text, "NAME=VALUE", "Replace ${NAME} in the source; repeatable",
     define},
    {"",
     "--rename",
     Text,
     "TYPE.OLD=NEW",
     "Rename a field wherever a message of that type has it; repeatable",
     addRename,
     nullptr,
     {.only = "edit"}},
    {"", "--overlay", File, "FILE", "Merge another config on top; repeatable",
     append<&Settings::overlays>},
    {"", "--set", Text, "PATH=VALUE",
     "Set one value, checked like the rest; repeatable",
     addEdit<passes::PathEdit::Set>},
    {"",
     "--set-json",
     Text,
     "PATH=JSON",
     "The same, with the value in JSON; repeatable",
     addEdit<passes::PathEdit::Set, /*IsJson=*/true>,
     nullptr,
     {.except = "edit"}},
    {"", "--unset", Text, "PATH",
     "Remove a field, element or entry; repeatable",
     addEdit<passes::PathEdit::Unset>},
    {"", "--append", Text, "PATH=VALUE", "Add an element to a list; repeatable",
     addEdit<passes::PathEdit::Append>},
    {"", "--no-lint", None, "",
     "Skip the rules of the dialect and the project; types and uniqueness are "
     "still checked",
     set<&Settings::isLinting, false>},
    {"",
     "--defaults",
     Optional,
     "MODE",
     "Fill in what the file leaves out",
     choose<passes::DefaultsMode, &Settings::defaults, defaultsNames>,
     choicesIn<defaultsNames>,
     {.except = "edit render"}},
    {"",
     "--select",
     Text,
     "PATH",
     "Keep only this part",
     store<&Settings::selection>,
     nullptr,
     {.with = Command::Selects}},
    {"",
     "--flatten",
     Optional,
     "MODE",
     "Turn nested messages into one level of keys",
     [](Options &options, StringRef mode) {
       options.settings.flattening = {mode.starts_with("leaf"),
                                      mode.ends_with("attrs")};
       return std::string();
     },
     choicesIn<flattenNames>,
     {.only = "compile check"}},
    {"",
     "--keep",
     Text,
     "KEY[=TEXT]",
     "Keep only these flattened keys; repeatable",
     append<&Options::keptKeys>,
     nullptr,
     {.only = "compile check"}}};

static constexpr OptionInfo outputOptions[] = {
    {"",
     "--emit",
     Text,
     "FORMAT",
     "The output format; by default the extension of -o chooses it",
     [](Options &options, StringRef name) {
       options.format = formatNamed(name);
       return std::string();
     },
     [] { return namesOf(llvm::make_pointer_range(allFormats())); },
     {.except = "init fmt"}},
    {"-o",
     "--output",
     File,
     "FILE",
     "Write here, atomically, and only if the bytes differ",
     store<&Options::output>,
     nullptr,
     {.without = Command::HasNoResult}},
    {"",
     "--output-dir",
     Directory,
     "DIR",
     "Write each input's result under DIR, by its relative path",
     store<&Options::outputDirectory>,
     nullptr,
     {.only = "compile render"}},
    {"-j",
     "--jobs",
     Text,
     "N",
     "How many inputs to compile at once; by default one for each core",
     [](Options &options, StringRef count) {
       return readCount(count, options.jobs);
     },
     nullptr,
     {.except = "get diff match"}},
    {"",
     "--depfile",
     File,
     "FILE",
     "List every file read, for Make and Ninja",
     store<&Options::depfile>,
     nullptr,
     {.without = Command::HasNoResult}},
    {"",
     "--compact",
     None,
     "",
     "Print JSON on one line",
     [](Options &options, StringRef) {
       options.json.isCompact = true;
       return std::string();
     },
     nullptr,
     {.without = Command::HasNoResult}},
    {"",
     "--json-style",
     Text,
     "STYLE",
     "Print JSON as another program does",
     setJsonStyle,
     jsonStyles,
     {.only = "compile get"}},
    {"",
     "--golden",
     File,
     "FILE",
     "Compare the result with FILE instead of printing it",
     store<&Options::golden>,
     nullptr,
     {.without = Command::HasNoResult}},
    {"",
     "--update",
     None,
     "",
     "Write the golden file where it differs",
     set<&Options::updatesGolden, true>,
     nullptr,
     {.without = Command::HasNoResult}},
    {"",
     "--fix",
     Optional,
     "LEVEL",
     "Apply the safe fixes, or with 'all' the suggestions too",
     choose<edit::FixLevel, &Options::fixLevel, fixNames>,
     choicesIn<fixNames>,
     {.only = "check"}},
    {"",
     "--diff",
     None,
     "",
     "Print a patch instead of changing the files",
     set<&Options::printsPatch, true>,
     nullptr,
     {.only = "check edit fmt"}},
    {"",
     "--dry-run",
     None,
     "",
     "Print the project file instead of writing it",
     set<&Options::isDryRun, true>,
     nullptr,
     {.only = "init"}},
    {"",
     "--check",
     None,
     "",
     "Name the files that would change, and fail if there are any",
     set<&Options::onlyChecks, true>,
     nullptr,
     {.only = "fmt"}},
    {"",
     "--by",
     Text,
     "KIND",
     "What a row of a summary stands for",
     store<&Options::summaryKind>,
     summaryKinds,
     {.only = "summary"}},
    {"",
     "--ignore",
     Text,
     "PATH",
     "Leave these values out; repeatable",
     append<&Options::ignoredPaths>,
     nullptr,
     {.with = Command::Compares}},
    {"",
     "--locations",
     None,
     "",
     "Give the file and line of each change; by default on a terminal",
     set<&Options::showsLocations, true>,
     nullptr,
     {.with = Command::Compares}},
    {"",
     "--no-locations",
     None,
     "",
     "Give none, even on a terminal",
     set<&Options::showsLocations, false>,
     nullptr,
     {.with = Command::Compares}},
    {"",
     "--namespace",
     Text,
     "NS",
     "The namespace of a C++ header's value; by default cfg",
     store<&emit::CppOptions::namespaceName>,
     nullptr,
     {.only = "compile"}},
    {"",
     "--name",
     Text,
     "ID",
     "The name of a C++ header's value; by default the input's",
     store<&emit::CppOptions::valueName>,
     nullptr,
     {.only = "compile"}},
    {"",
     "--types-header",
     File,
     "PATH",
     "Include PATH, from --emit=cpp-types, instead of declaring the types",
     store<&emit::CppOptions::typesHeader>,
     nullptr,
     {.only = "compile"}},
    {"",
     "--time-report",
     Optional,
     "FILE",
     "Write the time of each phase to FILE or standard error",
     store<&Options::timeReport>,
     nullptr,
     {.except = "init fmt ls"}}};

static constexpr OptionInfo diagnosticOptions[] = {
    {"-W", "", Joined, "[no-]RULE",
     "Turn a warning on or off; -Werror and -Werror=RULE make warnings fail "
     "the run",
     [](Options &options, StringRef flag) {
       options.warningFlags.push_back(flag);
       return std::string();
     }},
    {"-w", "", None, "", "Turn all warnings off",
     [](Options &options, StringRef) {
       options.settings.diagnostics.hidesWarnings = true;
       return std::string();
     }},
    {"",
     "--error-limit",
     Text,
     "N",
     "Show at most N errors for each file; by default 20, and 0 shows all",
     [](Options &options, StringRef count) {
       return readCount(count, options.settings.diagnostics.errorLimit);
     },
     nullptr,
     {.except = "lsp"}},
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
    {"",
     "--verify",
     None,
     "",
     "Succeed exactly when the diagnostics are those that comments expect",
     set<&Settings::isVerifying, true>,
     nullptr,
     {.except = "init edit fmt render ls lsp"}},
    {"",
     "--parser",
     Text,
     "PARSER",
     "Parse with the generated parser, or with the slow ANTLR runtime",
     [](Options &options, StringRef name) -> std::string {
       if (name == "antlr" && !syntax::hasAntlrRuntime)
         return "this cfgc was built without the ANTLR runtime";
       return choose<syntax::ParserKind, &Settings::parser, parserNames>(
           options, name);
     },
     choicesIn<parserNames>,
     {.only = "compile check"}}};

static constexpr OptionInfo aboutOptions[] = {
    {"-h", "--help", None, "", "Print an overview, or the help of a command",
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
      {"Input", inputOptions, {.except = "init"}},
      {"Passes, in their order", passOptions, {.except = "init fmt ls"}},
      {"Output", outputOptions, {.except = "lsp"}},
      {"Diagnostics", diagnosticOptions},
      {"About cfgc", aboutOptions, {.only = "compile"}}};
  return groups;
}
