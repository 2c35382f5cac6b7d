//===- Checker.cpp - Checking files, with the rules that span them --------===//
#include "cfgc/Frontend/Checker.h"
#include "SchemaCache.h"
#include "cfgc/Basic/Parallel.h"
#include "cfgc/Dialect/ProjectFile.h"

using namespace cfgc;
using namespace cfgc::frontend;
using dialect::triton::ModelDirectory;
using dialect::triton::Repository;

std::vector<CheckGroup> frontend::groupFiles(Walker &walker) {
  std::vector<CheckGroup> servers;
  llvm::StringMap<size_t> serverOf;
  for (const std::vector<const Repository *> &server : walker.findServers()) {
    for (const Repository *repository : server)
      for (const ModelDirectory &model : repository->models)
        if (model.isChecked)
          for (StringRef config : model.configs)
            serverOf[config] = servers.size();
    servers.push_back({.repositories = server});
  }

  std::vector<CheckGroup> groups;
  std::vector<std::optional<size_t>> groupOf(servers.size());
  for (StringRef file : walker.files) {
    auto server = serverOf.find(file);
    if (server == serverOf.end()) {
      groups.push_back({{file}});
      continue;
    }
    std::optional<size_t> &group = groupOf[server->second];
    if (!group) {
      group = groups.size();
      groups.push_back(std::exchange(servers[server->second], {}));
    }
    groups[*group].files.push_back(file);
  }
  // A repository may have model files alone.
  for (CheckGroup &server : servers)
    if (!server.repositories.empty())
      groups.push_back(std::move(server));
  return groups;
}

void frontend::forEachGroup(ArrayRef<CheckGroup> groups, unsigned jobs,
                            function_ref<void(size_t)> visit) {
  // A large repository uses all cores by itself.
  auto isLarge = [&](size_t index) { return groups[index].files.size() > 16; };
  for (size_t index = 0; index != groups.size(); ++index)
    if (isLarge(index))
      visit(index);
  parallelFor(groups.size(), jobs, [&](size_t index) {
    if (!isLarge(index))
      visit(index);
  });
}

/// Runs the repositories' rules, with the configs that the user did not ask
/// about compiled only to that end.
static void checkRepositories(Workspace &workspace, const CheckGroup &group,
                              Settings settings, unsigned jobs,
                              CheckResult &result) {
  llvm::StringMap<Document *> byPath;
  for (const std::unique_ptr<Document> &document : result.documents)
    byPath[document->path] = document.get();

  settings.overlays.clear();
  settings.edits.clear();
  std::deque<Document> neighbours;
  for (const Repository *repository : group.repositories)
    for (const ModelDirectory &model : repository->models)
      for (StringRef config : model.configs)
        if (Document *&document = byPath[config]; !document)
          document = &neighbours.emplace_back(workspace, config, settings);
  parallelFor(neighbours.size(), jobs, [&](size_t index) {
    TentativeDiagnostics ownMistakes(neighbours[index].diags);
    neighbours[index].advanceTo(Phase::Lint);
    ownMistakes.discard();
  });

  SourceManager sources(&workspace.files);
  DiagnosticOptions unchanged{.errorLimit = settings.diagnostics.errorLimit};
  DiagnosticEngine diags(sources, unchanged);
  result.onnxFiles = dialect::triton::checkRepositories(
      group.repositories, [&](StringRef path) { return byPath[path]->unit(); },
      diags);
  if (!settings.isVerifying)
    for (Document &neighbour : neighbours)
      llvm::append_range(result.others, neighbour.diags.take());
  llvm::append_range(result.others,
                     workspace.applySeverities(diags.take(), settings));
}

CheckResult frontend::check(Workspace &workspace, const CheckGroup &group,
                            const Settings &settings, unsigned jobs) {
  CheckResult result;
  result.documents.resize(group.files.size());
  parallelFor(group.files.size(), jobs, [&](size_t index) {
    result.documents[index] =
        workspace.compile(group.files[index], settings, Phase::Lint);
  });
  if (!group.repositories.empty() && settings.isLinting)
    checkRepositories(workspace, group, settings, jobs, result);
  for (const std::unique_ptr<Document> &document : result.documents)
    document->advanceTo(Phase::Reshape);
  return result;
}

void frontend::checkAcrossFiles(ArrayRef<Document *> documents) {
  std::vector<custom::Run *> runs;
  // A file that is named twice does not repeat itself.
  std::set<std::pair<const Project *, StringRef>> seen;
  for (Document *document : documents)
    if (custom::Run *run = document->sharedKeys();
        run && seen.emplace(document->place.project.get(), document->place.path)
                   .second)
      runs.push_back(run);
  custom::checkAcrossFiles(runs);
}

std::vector<Diagnostic>
frontend::findIdleRules(const std::shared_ptr<const Project> &project,
                        Workspace &workspace, const Settings &settings) {
  if (!project->rules)
    return {};
  const custom::RuleSet &rules = *project->rules;
  SearchScope scope{settings.schemaFiles.importDirectories, project};
  llvm::append_range(scope.directories, project->importDirectories);
  SchemaCache &schemas = workspace.schemas(settings);

  std::vector<Diagnostic> found = rules.syntaxErrors;
  llvm::append_range(found, rules.findUnfitting());
  for (auto [parsed, nearest] : rules.findUnmatched()) {
    StringRef type = parsed->type.ltrim('.');
    auto report = [&](const Rule &rule, std::string message) {
      found.push_back({&rule, rule.severity, rules.describe(parsed->typeRange),
                       std::move(message)});
    };
    if (llvm::any_of(schemas.find(scope, type),
                     [&](const schema::Definition &definition) {
                       return !definition.isExtension() &&
                              schema::endsInParts(definition.fullName, type);
                     })) {
      report(rule::ProjectUnusedRule,
             formatText("the rule '{}' never runs, since no config of the "
                        "project uses '{}'",
                        parsed->rule.name, type));
      continue;
    }
    std::string meant =
        nearest.empty() ? schemas.suggest(scope, type) : nearest.str();
    report(rule::UnknownName,
           formatText(
               "no schema of the project has a message '{}'{}", type,
               meant.empty() ? "" : formatText("; did you mean '{}'?", meant)));
  }
  return workspace.applySeverities(std::move(found), settings);
}
