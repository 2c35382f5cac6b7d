//===- ProjectFile.cpp - Checking the settings of a project ---------------===//
#include "cfgc/Dialect/ProjectFile.h"
#include "cfgc/Basic/Glob.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Passes/Path.h"
#include "cfgc/Syntax/Names.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::dialect;

constinit const BuiltinSchema dialect::projectSchema{
    "project",
    "cfgc.Project",
    "project.proto",
#include "project.proto.inc"
};

SourceRange dialect::rangeOfString(ir::Value value,
                                   const SourceManager &sources) {
  SourceRange range = sources.findInField(value.loc(), value.asString());
  return range.begin ? range : value.loc();
}

namespace {
class SettingsChecker {
public:
  explicit SettingsChecker(const Unit &unit)
      : context(unit.context), diags(unit.context.diags),
        directory(llvm::sys::path::parent_path(unit.path)) {}

  void check(ir::Message project);

private:
  template <typename... Args>
  DiagnosticBuilder refuse(ir::Value value,
                           fmt::format_string<const Args &...> pattern,
                           const Args &...args) {
    return diags.report(rangeOfString(value, diags.sources()),
                        rule::ProjectSetting, pattern, args...);
  }
  void checkName(ir::Value value, StringRef kind, ArrayRef<std::string> names);
  void checkGlobs(ir::Values globs);
  void checkDirectory(ir::Value path);
  void checkMaps(ir::Message owner);
  bool checkSeverity(ir::Value severity);
  void checkSeverityEntry(ir::Value entry);
  void checkFilesEntry(ir::Message entry);
  void checkEdit(ir::Message edit);
  void checkEnvironments(ir::Values environments);
  void checkRuleId(ir::Value id);
  void checkRule(ir::Message entry);

  const sema::Context &context;
  DiagnosticEngine &diags;
  StringRef directory;
  llvm::StringMap<SourceLoc> customRules; ///< By their ids.
};
} // namespace

void SettingsChecker::checkName(ir::Value value, StringRef kind,
                                ArrayRef<std::string> names) {
  StringRef name = value.asString();
  if (llvm::is_contained(names, name))
    return;
  DiagnosticBuilder error = refuse(value, "there is no {} '{}'", kind, name);
  if (StringRef nearest = nearestName(name, names); !nearest.empty())
    error.suggestInPlaceOf(name, nearest);
  else
    error.advise(kind == "rule" ? "'cfgc --list-rules' shows them all"
                                : "use " + joinQuoted(names));
}

void SettingsChecker::checkGlobs(ir::Values globs) {
  for (ir::Value glob : globs)
    if (glob.asString().starts_with("!"))
      refuse(
          glob,
          "a glob cannot be negated; use 'exclude', or a later 'files' entry");
    else if (llvm::Error error = Glob::parse(glob.asString()).takeError())
      refuse(glob, "the glob '{}' is malformed: {}", glob.asString(),
             toString(std::move(error)));
}

/// This is not an error, since a submodule or a build may supply the directory.
void SettingsChecker::checkDirectory(ir::Value path) {
  if (!isDirectory(diags.sources().files(),
                   resolvePath(directory, path.asString())))
    diags.report(rangeOfString(path, diags.sources()),
                 rule::ProjectMissingDirectory, "there is no directory '{}'",
                 path.asString());
}

bool SettingsChecker::checkSeverity(ir::Value severity) {
  if (severity.enumName().empty())
    diags.report(severity.loc(), rule::ProjectSetting,
                 "a severity is OFF, WARNING or ERROR");
  return !severity.enumName().empty();
}

void SettingsChecker::checkSeverityEntry(ir::Value entry) {
  ir::Value value = entry.mapped();
  StringRef name = entry.key().asString();
  const Rule *named = findNamed(allRules(), name);
  if (!named && !customRules.contains(name)) {
    std::vector<std::string> names = namesOf(allRules());
    llvm::append_range(names, llvm::map_range(customRules.keys(),
                                              std::mem_fn(&StringRef::str)));
    checkName(entry.key(), "rule", names);
  } else if (!value.loc() || value.loc() == entry.loc()) {
    refuse(entry.key(), "the rule '{}' needs a 'value': OFF, WARNING or ERROR",
           name);
  } else if (checkSeverity(value) && named && value.enumName() != "ERROR" &&
             !canBeLowered(*named)) {
    refuse(entry.key(),
           "the errors of the rule '{}' cannot be turned off or made warnings",
           name);
  }
}

/// Checks the maps `define` and `severity` of \p owner.
void SettingsChecker::checkMaps(ir::Message owner) {
  for (ir::Value entry : owner.all("define"))
    if (!syntax::isIdentifier(entry.key().asString()))
      refuse(entry.key(), "'{}' is not the name of a placeholder",
             entry.key().asString());
  for (ir::Value entry : owner.all("severity"))
    checkSeverityEntry(entry);
}

void SettingsChecker::checkFilesEntry(ir::Message entry) {
  if (entry.all("glob").empty())
    diags.report(entry.loc(), rule::ProjectSetting,
                 "a 'files' entry needs a 'glob'");
  checkGlobs(entry.all("glob"));
  checkMaps(entry);
  if (ir::Value message = entry["message"];
      message && message.asString().empty())
    refuse(message, "the name of the message is empty");
  if (entry["language"])
    checkName(entry["language"], "language", namesOf(allLanguages()));
  if (entry["schema"]) {
    std::vector<std::string> names = namesOf(allSchemas());
    names.push_back(inferredSchemaName.str());
    checkName(entry["schema"], "built-in schema", names);
  }
  for (StringRef field : {"proto", "descriptor_set"})
    if (entry["schema"] && entry[field])
      diags.report(entry[field].loc(), rule::ProjectSetting,
                   "'{}' cannot go with 'schema'; name a 'message'", field);
}

void SettingsChecker::checkEdit(ir::Message edit) {
  if (edit.all("glob").empty())
    diags.report(edit.loc(), rule::ProjectSetting, "an 'edit' needs a 'glob'");
  checkGlobs(edit.all("glob"));
  for (ir::Value overlay : edit.all("overlay"))
    if (overlay.asString().empty() || overlay.asString() == "-")
      refuse(overlay, "an 'overlay' needs the name of a file");
  for (ir::Value set : edit.all("set")) {
    TentativeDiagnostics found(diags);
    if (passes::parseEdit(
            passes::PathEdit::Set,
            diags.sources().addText(commandLineName, set.asString()),
            context) ||
        found.all().empty())
      continue;
    std::string cause = found.all().front().message;
    found.discard();
    refuse(set, "this is not PATH=VALUE: {}", cause);
  }
}

void SettingsChecker::checkEnvironments(ir::Values environments) {
  llvm::StringMap<ir::Value> names;
  for (ir::Value environment : environments) {
    ir::Value name = environment["name"];
    if (name.asString().empty())
      diags.report(environment.loc(), rule::ProjectSetting,
                   "an 'environment' needs a 'name'");
    else if (auto [first, isNew] = names.try_emplace(name.asString(), name);
             !isNew)
      refuse(name, "there is already an environment '{}'", name.asString())
          .note(first->second.loc(), "it is named here");
    checkMaps(environment.asMessage());
    for (ir::Value edit : environment.all("edit"))
      checkEdit(edit.asMessage());
  }
}

/// An id must stay one word in `-W` and in an ignore comment.
void SettingsChecker::checkRuleId(ir::Value id) {
  StringRef name = id.asString();
  auto [first, isNew] = customRules.try_emplace(name, id.loc());
  if (!llvm::isAlpha(name[0]) || !llvm::all_of(name, [](char c) {
        return llvm::isAlnum(c) || StringRef("-_.").contains(c);
      }))
    refuse(id, "the id of a rule starts with a letter, and has only letters, "
               "digits, '-', '_' and '.'");
  else if (findNamed(allRules(), name))
    refuse(id, "'{}' is the name of a built-in rule", name);
  else if (name == "error" || name == "no-error")
    refuse(id, "'{0}' cannot name a rule, because -W{0} has a meaning", name);
  else if (!isNew)
    refuse(id, "two rules are called '{}'", name)
        .note(first->second, "the first is here");
}

void SettingsChecker::checkRule(ir::Message entry) {
  auto need = [&](bool isGiven, ir::Message owner, StringRef what) {
    if (!isGiven)
      diags.report(owner.loc(), rule::ProjectSetting, "a '{}' needs {}",
                   owner.type().name().lower(), what);
    return isGiven;
  };
  if (need(!entry["id"].asString().empty(), entry, "an 'id'"))
    checkRuleId(entry["id"]);
  need(!entry["type"].asString().empty(), entry, "a 'type'");
  need(entry["require"] || entry["unique"], entry, "'require' or 'unique'");
  for (ir::Value let : entry.all("let"))
    need(let["name"] && let["value"], let.asMessage(),
         "a 'name' and a 'value'");
  if (entry["across_files"].asBool() && entry["require"])
    diags.report(entry["across_files"].loc(), rule::ProjectSetting,
                 "'across_files' goes with 'unique', not with 'require'");
  checkGlobs(entry.all("glob"));
  checkSeverity(entry["severity"]);
}

void SettingsChecker::check(ir::Message project) {
  if (ir::Value version = project["version"];
      version && version.asInt() != projectFormatVersion)
    diags.report(
        version.loc(), rule::ProjectSetting,
        "this release of cfgc reads version {} of the project file, not {}",
        projectFormatVersion, version.asInt());
  for (ir::Value path : project.all("import_dir"))
    checkDirectory(path);
  for (ir::Value alias : project.all("import_alias"))
    if (alias["prefix"].asString().empty() || alias["dir"].asString().empty())
      diags.report(alias.loc(), rule::ProjectSetting,
                   "an 'import_alias' needs a 'prefix' and a 'dir'");
    else
      checkDirectory(alias["dir"]);
  checkGlobs(project.all("exclude"));
  for (ir::Value entry : project.all("rule"))
    checkRule(entry.asMessage());
  checkMaps(project);
  for (ir::Value entry : project.all("files"))
    checkFilesEntry(entry.asMessage());
  checkEnvironments(project.all("environment"));
  for (ir::Value server : project.all("triton_server"))
    for (ir::Value path : server.all("repository"))
      checkDirectory(path);
}

static constexpr const Rule *projectRules[] = {
#define RULE CFGC_LIST_RULE
#include "cfgc/Dialect/ProjectRules.def"
};

static constexpr RuleInputs projectRuleInputs[] = {{"", projectRules}};

namespace cfgc::dialect {
extern constinit const Dialect projectDialect{
    .schemas = {&projectSchema, 1},
    .rules = projectRules,
    .schemaForFile =
        [](StringRef path, const SourceBuffer *, FileSystem &) {
          return llvm::sys::path::filename(path) == projectFileName
                     ? &projectSchema
                     : nullptr;
        },
    .check = [](const Unit &unit) { SettingsChecker(unit).check(unit.root); },
    .ruleInputs = projectRuleInputs};
} // namespace cfgc::dialect
