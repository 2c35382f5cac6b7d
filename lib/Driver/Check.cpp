//===- Check.cpp - `cfgc check` -------------------------------------------===//
#include "Session.h"
#include "Walk.h"

#include "llvm/ADT/DenseSet.h"

#include <deque>

using namespace cfgc;
using namespace cfgc::driver;
using dialect::triton::ModelDirectory;
using dialect::triton::Repository;

namespace {
/// One file, or the configs of the repositories that one server loads.
struct Task {
  std::vector<StringRef> files;
  std::vector<const Repository *> repositories;
  std::vector<Outcome> outcomes;
};
} // namespace

/// Finds what compiling would refuse after the dialect's rules.
static void finishChecking(Compilation &compilation) {
  if (!compilation.unit().root || !compilation.fillDefaults())
    return;
  std::optional<ir::Datum> datum = compilation.reshape(/*needsOneValue=*/false);
  if (datum && compilation.options.format == Format::Json)
    emit::checkJsonForm(*datum, compilation.diags);
}

/// The configs that \p task needs, but that the user did not ask about.
static std::vector<StringRef> findNeighbours(const Task &task) {
  llvm::DenseSet<StringRef> checked(task.files.begin(), task.files.end());
  std::vector<StringRef> neighbours;
  for (const Repository *repository : task.repositories)
    for (const ModelDirectory &model : repository->models)
      for (StringRef config : model.configs)
        if (!checked.contains(config))
          neighbours.push_back(config);
  return neighbours;
}

/// Keeps all of the task's files in memory for the rules that span them.
static void checkTogether(Task &task, Session &session) {
  Options plain = session.options;
  plain.overlays.clear();
  plain.assignments.clear();
  std::deque<Compilation> compilations;
  llvm::StringMap<Compilation *> byPath;
  for (StringRef file : task.files)
    byPath[file] =
        &compilations.emplace_back(file, session.options, session.schemas);
  for (StringRef file : findNeighbours(task))
    byPath[file] = &compilations.emplace_back(file, plain, session.schemas);

  session.forEach(compilations.size(), [&](size_t index) {
    Compilation &compilation = compilations[index];
    if (compilation.load())
      compilation.lint();
    // A neighbour's own mistakes are not what was asked.
    if (index >= task.files.size()) {
      compilation.root = compilation.unit().root;
      compilation.diags.rollBack({});
    }
  });

  SourceManager noSources;
  DiagnosticEngine diags(noSources, session.options.diagnostics);
  DirectoryCache directories;
  dialect::triton::checkRepositories(
      task.repositories, [&](StringRef path) { return byPath[path]->unit(); },
      directories, diags);

  for (auto [index, compilation] : llvm::enumerate(compilations))
    if (index < task.files.size()) {
      finishChecking(compilation);
      task.outcomes.push_back(session.conclude(compilation));
    } else if (!session.options.verifies) {
      task.outcomes.push_back({compilation.diags.take()});
    }
  task.outcomes.push_back({diags.take()});
}

static void run(Task &task, Session &session) {
  if (!task.repositories.empty() && session.options.isLinting)
    return checkTogether(task, session);
  for (StringRef file : task.files) {
    Compilation compilation(file, session.options, session.schemas);
    if (compilation.load() && compilation.lint())
      finishChecking(compilation);
    task.outcomes.push_back(session.conclude(compilation));
  }
}

/// In the order of their first files. The named repositories are one task.
static std::vector<Task> planTasks(const Walker &walker) {
  std::vector<Task> servers(1);
  llvm::StringMap<size_t> serverOf;
  for (const Repository &repository : walker.repositories) {
    size_t server = repository.isNamed ? 0 : servers.size();
    servers.resize(std::max(servers.size(), server + 1));
    servers[server].repositories.push_back(&repository);
    for (const ModelDirectory &model : repository.models)
      for (StringRef config : model.configs)
        serverOf[config] = server;
  }

  std::vector<Task> tasks;
  std::vector<std::optional<size_t>> taskOf(servers.size());
  for (StringRef file : walker.files) {
    auto server = serverOf.find(file);
    if (server == serverOf.end()) {
      tasks.push_back({{file}});
      continue;
    }
    std::optional<size_t> &task = taskOf[server->second];
    if (!task) {
      task = tasks.size();
      tasks.push_back(std::exchange(servers[server->second], {}));
    }
    tasks[*task].files.push_back(file);
  }
  // A repository may have model files alone.
  for (Task &server : servers)
    if (!server.repositories.empty())
      tasks.push_back(std::move(server));
  return tasks;
}

static void summarizeWalk(const Walker &walker, Session &session) {
  session.summary = "checked " + countOf(walker.files.size(), "file");
  if (session.inferredCount)
    session.summary +=
        formatText(", {} of them without a schema", session.inferredCount);
  if (size_t count = walker.repositories.size();
      count && session.options.isLinting)
    session.summary += formatText(", {} Triton {}", count,
                                  count == 1 ? "repository" : "repositories");
  size_t skipped = 0;
  for (size_t count : llvm::make_second_range(walker.skipped))
    skipped += count;
  if (skipped)
    session.summaryEnd =
        formatText("; skipped {} that may be configs ({})", skipped,
                   llvm::join(llvm::make_first_range(walker.skipped), ", "));
}

void driver::check(Session &session) {
  const Options &options = session.options;
  Walker walker(options.language,
                !options.language ||
                    options.language == dialect::allLanguages().front(),
                session.diags);
  for (StringRef input : options.inputs)
    walker.add(input);
  std::vector<Task> tasks = planTasks(walker);

  if (!walker.hasWalked && tasks.size() == 1 && tasks[0].repositories.empty()) {
    Compilation only(tasks[0].files[0], options, session.schemas);
    if (session.load(only) && only.lint())
      finishChecking(only);
    return session.finish(only);
  }

  // A large repository uses all cores by itself.
  auto isLarge = [](const Task &task) { return task.files.size() > 16; };
  for (Task &task : llvm::make_filter_range(tasks, isLarge))
    run(task, session);
  session.forEach(tasks.size(), [&](size_t index) {
    if (!isLarge(tasks[index]))
      run(tasks[index], session);
  });
  for (Task &task : tasks)
    for (Outcome &outcome : task.outcomes)
      session.record(std::move(outcome));
  if (!walker.files.empty())
    session.checkDefinitions();
  if (walker.hasWalked)
    summarizeWalk(walker, session);
}
