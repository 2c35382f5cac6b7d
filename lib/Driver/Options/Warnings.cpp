//===- Warnings.cpp - The `-W` options, and the rules that they may name --===//
#include "Warnings.h"
#include "DiskFileSystem.h"
#include "cfgc/Frontend/Walker.h"

using namespace cfgc;
using namespace cfgc::driver;

/// Returns false if \p flag names none of the rules in \p names.
static bool applyFlag(StringRef flag, ArrayRef<std::string> names,
                      DiagnosticOptions &settings) {
  // The name of a rule may itself start with `no-`.
  bool isOn = llvm::is_contained(names, flag) || !flag.consume_front("no-");
  if (flag == "error") {
    settings.failsOnWarnings = isOn;
    return true;
  }
  bool isAboutFailing = flag.consume_front("error=");
  if (!llvm::is_contained(names, flag))
    return false;
  if (isAboutFailing)
    settings.isFatal[flag.str()] = isOn;
  if (!isAboutFailing || isOn)
    settings.isEnabled[flag.str()] = isOn;
  return true;
}

/// Adds the rules of the inputs' projects and of the working directory's.
/// Returns false if one has errors, so that its rules are not known.
static bool addCustomRules(const Options &options,
                           std::vector<std::string> &names) {
  const frontend::Settings &settings = options.settings;
  DiskFileSystem files;
  frontend::Workspace workspace(files);
  SourceManager sources(&files);
  DiagnosticEngine unread(sources);
  frontend::Walker walker(workspace, settings, /*findsRepositories=*/false,
                          unread);
  if (options.inputs.empty())
    walker.addDefault();
  std::set projects{workspace.locateDirectory("", settings).project};
  for (StringRef input : options.inputs)
    walker.add(settings.nameOf(input));
  for (StringRef file : walker.files)
    projects.insert(workspace.locateFile(file, settings).project);

  projects.erase(nullptr);
  for (const auto &project : projects)
    for (const Rule *rule : project->customRules())
      names.push_back(rule->name.str());
  return llvm::none_of(projects, std::mem_fn(&frontend::Project::hasErrors));
}

static void reportUnknownRule(StringRef flag, ArrayRef<std::string> names,
                              DiagnosticEngine &diags) {
  flag.consume_front("no-");
  flag.consume_front("error=");
  StringRef nearest = nearestName(flag, names);
  diags.report({}, rule::Usage, "-W: there is no rule '{}'", flag)
      .suggest(nearest)
      .advise(nearest.empty() ? "--list-rules shows them all" : "");
}

/// Refuses a `-Wno-` option that would have no effect.
static void checkLoweredRules(const Options &options, DiagnosticEngine &diags) {
  const DiagnosticOptions &settings = options.settings.diagnostics;
  for (const Rule *lowered : dialect::allRules()) {
    auto isOffIn = [&](const DiagnosticOptions::Flags &flags) {
      auto found = flags.find(lowered->name);
      return found != flags.end() && !found->second;
    };
    if ((!isOffIn(settings.isEnabled) && !isOffIn(settings.isFatal)) ||
        canBeLowered(*lowered))
      continue;
    bool isAboutUnknown = llvm::is_contained(
        {&rule::UnknownField, &rule::UnknownNumber, &rule::UnknownEnumValue},
        lowered);
    if (!isAboutUnknown || !options.settings.ignoresUnknown)
      diags.report({}, rule::Usage,
                   "the errors of the rule '{}' cannot be turned off or made "
                   "warnings{}",
                   StringRef(lowered->name),
                   isAboutUnknown ? " without --ignore-unknown" : "");
  }
}

void driver::applyWarningFlags(Options &options, DiagnosticEngine &diags) {
  if (options.warningFlags.empty())
    return;
  std::vector<std::string> names = dialect::namesOf(dialect::allRules());
  std::optional<bool> areAllKnown; // Unset until the projects are read.
  DiagnosticOptions &settings = options.settings.diagnostics;
  for (StringRef flag : options.warningFlags) {
    if (applyFlag(flag, names, settings))
      continue;
    if (!areAllKnown)
      areAllKnown = addCustomRules(options, names);
    if (!applyFlag(flag, names, settings) && *areAllKnown)
      reportUnknownRule(flag, names, diags);
  }
  checkLoweredRules(options, diags);
}
