//===- Compile.cpp - Compiling one input, or many -------------------------===//
#include "Commands/Commands.h"
#include "Output/Delivery.h"
#include "Output/Formats.h"
#include "cfgc/Basic/Parallel.h"
#include "cfgc/Frontend/Checker.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::driver;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Where the result of \p input goes. Reports one that would leave the
/// directory.
static std::string targetOf(StringRef input, Session &session) {
  llvm::SmallString<128> relative(input), workingDirectory;
  if (path::is_absolute(input) && !fs::current_path(workingDirectory))
    path::replace_path_prefix(relative, (workingDirectory + "/").str(), "");
  path::remove_dots(relative, /*remove_dot_dot=*/true);
  if (input == "-" || relative.starts_with("../"))
    session.diags.report(
        PresumedLoc{input.str()}, rule::Usage,
        "this input has no path below --output-dir; run cfgc in a "
        "directory above it");
  llvm::SmallString<128> target(session.options.outputDirectory);
  path::append(target, path::relative_path(relative));
  return (withoutExtension(target) + session.options.format->extensions.front())
      .str();
}

namespace {
struct Job {
  std::string input;
  Dependencies output;
  Outcome outcome;
  /// It is kept while other inputs may yet add to its diagnostics.
  std::unique_ptr<Document> document;
};
} // namespace

/// Reports results that would land on each other, or on an input.
static std::vector<Job> planJobs(Session &session) {
  std::vector<Job> jobs;
  llvm::StringMap<size_t> jobsByTarget(session.options.inputs.size());
  auto add = [&](const std::string &input) {
    std::string target = targetOf(input, session);
    auto [entry, isNew] = jobsByTarget.try_emplace(target, jobs.size());
    if (isNew)
      jobs.push_back({input, {target}});
    else if (const std::string &rival = jobs[entry->second].input;
             !fs::equivalent(rival, input))
      session.diags.report({}, rule::Usage,
                           "'{}' and '{}' would both be written to '{}'", rival,
                           input, target);
  };
  ArrayRef<StringRef> inputs = session.options.inputs;
  SmallVector<bool> areDirectories(inputs.size());
  parallelFor(inputs.size(), session.options.jobs, [&](size_t index) {
    areDirectories[index] = isDirectory(session.files, inputs[index]);
  });
  jobs.reserve(inputs.size());
  for (auto [input, isWalked] : llvm::zip_equal(inputs, areDirectories))
    if (isWalked)
      llvm::for_each(frontend::findConfigs(input, session.workspace,
                                           session.options.settings,
                                           session.diags),
                     add);
    else
      add(input.str());

  // A result must not land on the input of another job either.
  std::map<fs::UniqueID, std::string> inputsById;
  for (const Job &job : jobs)
    if (path::extension(job.input) == path::extension(job.output.target))
      if (auto id = identify(session.files, job.input))
        inputsById[*id] = job.input;
  for (const Job &job : jobs)
    if (auto id = inputsById.empty()
                      ? std::nullopt
                      : identify(session.files, job.output.target);
        id && inputsById.contains(*id))
      wouldOverwriteInput(
          job.output.target, [&] { return std::vector{inputsById[*id]}; },
          session.diags);
  return jobs;
}

/// Should this fail, so does the write, which says why.
static void makeDirectory(StringRef directory) {
  // Asking for one that exists still locks its parent.
  static thread_local std::string lastMade;
  if (directory != lastMade &&
      !fs::create_directories(directory, /*IgnoreExisting=*/true, fs::all_all))
    lastMade = directory;
}

/// Reads all inputs once more, so that a misspelt `-D` ships no file.
static bool checkDefinitionsFirst(ArrayRef<Job> jobs, Session &session) {
  const frontend::Settings &settings = session.options.settings;
  auto isPipe = [&](StringRef file) {
    return file == "-" || fs::get_file_type(file) == fs::file_type::fifo_file;
  };
  if (settings.definitions.empty() ||
      llvm::any_of(session.options.inputs, isPipe) ||
      llvm::any_of(settings.overlays, isPipe))
    return true;
  for (const Job &job : jobs)
    session.placeholders.add(
        session.workspace.compile(job.input, settings, Phase::Read)
            ->placeholders);
  passes::checkDefinitions(settings.definitions, session.placeholders,
                           session.diags);
  return !session.diags.hasFailed();
}

static void finishJob(Job &job, const Options &options) {
  Document &document = *job.document;
  if (document.advanceTo(options.format->phase)) {
    Result result = options.format->prepare(document, options);
    if (!document.diags.hasFailed() && !options.settings.isVerifying)
      makeDirectory(path::parent_path(job.output.target));
    if (deliver(result, job.output.target, &document, options))
      job.output.files = document.filesRead();
  }
  job.outcome = Outcome::of(document);
  job.document = nullptr;
}

static void runJobs(MutableArrayRef<Job> jobs, Session &session) {
  const Options &options = session.options;
  parallelFor(jobs.size(), options.jobs, [&](size_t index) {
    Job &job = jobs[index];
    job.document = session.workspace.compile(job.input, options.settings,
                                             options.format->phase);
    if (!job.document->sharedKeys())
      finishJob(job, options);
  });

  std::vector<Job *> waiting;
  std::vector<Document *> documents;
  for (Job &job : jobs)
    if (job.document)
      documents.push_back(waiting.emplace_back(&job)->document.get());
  frontend::checkAcrossFiles(documents);
  parallelFor(waiting.size(), options.jobs,
              [&](size_t index) { finishJob(*waiting[index], options); });
}

static void compileMany(Session &session) {
  std::vector<Job> jobs = planJobs(session);
  if (session.diags.hasErrors() || !checkDefinitionsFirst(jobs, session))
    return;
  runJobs(jobs, session);

  std::vector<Dependencies> rules;
  for (Job &job : jobs) {
    session.record(std::move(job.outcome));
    if (!job.output.files.empty())
      rules.push_back(std::move(job.output));
  }
  if (rules.size() == jobs.size())
    writeDepfile(rules, session.options, session.diags);
}

void driver::runCompile(Session &session) {
  const Options &options = session.options;
  if (!options.outputDirectory.empty())
    return compileMany(session);
  StringRef input = options.inputs.empty() ? "" : options.inputs[0];
  if (options.inputs.size() > 1 || isDirectory(session.files, input)) {
    if (options.format->is(OutputFormat::JoinsInputs))
      return compileHeaderOfMany(session);
    session.diags.report(
        PresumedLoc{input.str()}, rule::Usage,
        "a directory needs --output-dir, or a command such as 'check'");
    return;
  }
  Document &document = session.open(input);
  if (session.advanceAllTo(options.format->phase))
    deliverOnly(options.format->prepare(document, options), &document, options);
}
