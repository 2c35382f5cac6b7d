//===- OptionTable.cpp - The one table of options -------------------------===//
#include "OptionTable.h"

#include "OptionSetters.h"

using namespace cfgc;
using namespace cfgc::driver;
using namespace cfgc::driver::setters;
using enum OptionInfo::Value;
using frontend::Settings;

static constexpr OptionInfo inputOptions[] = {
    {"-x", "--lang", Text, "LANG",
     "The input's language; by default it follows from the extension",
     setLanguage, languageNames},
    {"", "--stdin-filename", File, "NAME",
     "Treat standard input as the file NAME",
     store<&Settings::standardInputName>},
    {"", "--project", File, "FILE",
     "Use this project file, not the nearest cfgc.txtpb",
     store<&Settings::projectFile>},
    {"", "--env", Text, "NAME", "Apply this environment of the project file",
     store<&Settings::environment>},
    {"", "--no-project", None, "", "Use no project file",
     set<&Settings::usesProject, false>},
    {"", "--changed", None, "",
     "Take the inputs as a commit's files, and keep the configs that they "
     "affect",
     set<&Options::takesChangedFiles, true>},
    {"", "--where", Text, "EXPR",
     "Take only the configs for which this condition in CEL is true",
     store<&Options::condition>},
    {"", "--git", Text, "REV",
     "Take this git revision as OLD and the work tree as NEW; any operands are "
     "the paths to compare",
     store<&Options::revision>}};

static constexpr OptionInfo schemaOptions[] = {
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
     setSchema, schemaNames},
    {"", "--ignore-unknown", None, "",
     "Drop fields that the schema lacks, with a warning each",
     set<&Settings::ignoresUnknown, true>}};

static constexpr OptionInfo passOptions[] = {
    {"-D", "", Text, "NAME=VALUE", "Replace ${NAME} in the source; repeatable",
     define},
    {"", "--rename", Text, "TYPE.OLD=NEW",
     "Rename a field wherever a message of that type has it; repeatable",
     addRename},
    {"", "--overlay", File, "FILE", "Merge another config on top; repeatable",
     append<&Settings::overlays>},
    {"", "--set", Text, "PATH=VALUE",
     "Set one value, checked like the rest; repeatable",
     addEdit<passes::PathEdit::Set>},
    {"", "--set-json", Text, "PATH=JSON",
     "The same, with the value in JSON; repeatable",
     addEdit<passes::PathEdit::Set, /*IsJson=*/true>},
    {"", "--unset", Text, "PATH",
     "Remove a field, element or entry; repeatable",
     addEdit<passes::PathEdit::Unset>},
    {"", "--append", Text, "PATH=VALUE", "Add an element to a list; repeatable",
     addEdit<passes::PathEdit::Append>},
    {"", "--no-lint", None, "",
     "Skip the rules of the dialect and the project; types and uniqueness are "
     "still checked",
     set<&Settings::isLinting, false>},
    {"", "--defaults", Optional, "MODE", "Fill in what the file leaves out",
     choose<passes::DefaultsMode, &Settings::defaults, defaultsNames>,
     choicesIn<defaultsNames>},
    {"", "--select", Text, "PATH", "Keep only this part",
     store<&Settings::selection>},
    {"", "--flatten", Optional, "MODE",
     "Turn nested messages into one level of keys", setFlattening,
     choicesIn<flattenNames>},
    {"", "--keep", Text, "KEY[=TEXT]",
     "Keep only these flattened keys; repeatable", append<&Options::keptKeys>}};

static constexpr OptionInfo outputOptions[] = {
    {"", "--emit", Text, "FORMAT",
     "The output format; by default the extension of -o chooses it", setFormat,
     formatNames},
    {"", "--output-dir", Directory, "DIR",
     "Write each input's result under DIR, by its relative path",
     store<&Options::outputDirectory>},
    {"-j", "--jobs", Text, "N",
     "How many inputs to compile at once; by default one for each core",
     storeCount<&Options::jobs>},
    {"", "--fix", Optional, "LEVEL",
     "Apply the safe fixes, or with 'all' the suggestions too",
     choose<edit::FixLevel, &Options::fixLevel, fixNames>, choicesIn<fixNames>},
    {"", "--diff", None, "", "Print a patch instead of changing the files",
     set<&Options::printsPatch, true>},
    {"", "--dry-run", None, "", "Print the project file instead of writing it",
     set<&Options::isDryRun, true>},
    {"", "--check", None, "",
     "Name the files that would change, and fail if there are any",
     set<&Options::onlyChecks, true>},
    {"", "--by", Text, "KIND", "What a row of a summary stands for",
     store<&Options::summaryKind>, summaryKinds},
    {"", "--ignore", Text, "PATH", "Leave these values out; repeatable",
     append<&Options::ignoredPaths>},
    {"", "--locations", None, "",
     "Give the file and line of each change; by default on a terminal",
     set<&Options::showsLocations, true>},
    {"", "--no-locations", None, "", "Give none, even on a terminal",
     set<&Options::showsLocations, false>},
    {"", "--time-report", Optional, "FILE",
     "Write the time of each phase to FILE or standard error",
     store<&Options::timeReport>}};

static constexpr OptionInfo resultOptions[] = {
    {"-o", "--output", File, "FILE",
     "Write here, atomically, and only if the bytes differ",
     store<&Options::output>},
    {"", "--depfile", File, "FILE", "List every file read, for Make and Ninja",
     store<&Options::depfile>},
    {"", "--compact", None, "", "Print JSON on one line",
     set<&emit::JsonOptions::isCompact, true>},
    {"", "--json-style", Text, "STYLE", "Print JSON as another program does",
     setJsonStyle, jsonStyles},
    {"", "--golden", File, "FILE",
     "Compare the result with FILE instead of printing it",
     store<&Options::golden>},
    {"", "--update", None, "", "Write the golden file where it differs",
     set<&Options::updatesGolden, true>}};

static constexpr OptionInfo headerOptions[] = {
    {"", "--namespace", Text, "NS",
     "The namespace of a C++ header's value; by default cfg",
     store<&emit::CppOptions::namespaceName>},
    {"", "--name", Text, "ID",
     "The name of a C++ header's value; by default the input's",
     store<&emit::CppOptions::valueName>},
    {"", "--types-header", File, "PATH",
     "Include PATH, from --emit=cpp-types, instead of declaring the types",
     store<&emit::CppOptions::typesHeader>}};

static constexpr OptionInfo diagnosticOptions[] = {
    {"-W", "", Joined, "[no-]RULE",
     "Turn a warning on or off; -Werror and -Werror=RULE make warnings fail "
     "the run",
     append<&Options::warningFlags>},
    {"-w", "", None, "", "Turn all warnings off",
     set<&DiagnosticOptions::hidesWarnings, true>},
    {"", "--error-limit", Text, "N",
     "Show at most N errors for each file; by default 20, and 0 shows all",
     storeCount<&DiagnosticOptions::errorLimit>},
    {"", "--diagnostics-format", Text, "FORMAT", "How to print diagnostics",
     choose<DiagnosticsFormat, &Options::diagnosticsFormat,
            diagnosticsFormatNames>,
     choicesIn<diagnosticsFormatNames>},
    {"", "--color", Text, "WHEN",
     "Whether diagnostics have colour; by default on a terminal", setColor,
     choicesIn<colorNames>},
    {"", "--verify", None, "",
     "Succeed exactly when the diagnostics are those that comments expect",
     set<&Settings::isVerifying, true>},
    {"", "--parser", Text, "PARSER",
     "Parse with the generated parser, or with the slow ANTLR runtime",
     setParser, choicesIn<parserNames>}};

static constexpr OptionInfo aboutOptions[] = {
    {"-h", "--help", None, "", "Print an overview, or the help of a command",
     set<&Options::about, About::Help>},
    {"", "--version", None, "", "Print the version",
     set<&Options::about, About::Version>},
    {"", "--list-rules", None, "", "Print every rule with its default severity",
     set<&Options::about, About::Rules>},
    {"", "--generate", Text, "WHAT",
     "Print the rule reference, the man page or a completion script",
     setDocument, choicesIn<documentNames>}};

ArrayRef<OptionGroup> driver::allOptions() {
  static constexpr OptionGroup groups[] = {
      {"Input", inputOptions, {.except = "init"}},
      {"Schema", schemaOptions, {.except = "init fmt"}},
      {"Passes, in their order", passOptions, {.except = "init fmt ls"}},
      {"Output", outputOptions, {.except = "lsp"}},
      {"Result", resultOptions, {.without = Command::HasNoResult}},
      {"C++ headers", headerOptions, {.only = "compile"}},
      {"Diagnostics", diagnosticOptions},
      {"About cfgc", aboutOptions, {.only = "compile"}}};
  return groups;
}
