//===- Session.cpp - What the inputs of one run share ---------------------===//
#include "Session.h"
#include "Golden.h"
#include "Verify.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/Threading.h"

#include <atomic>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>

using namespace cfgc;
using namespace cfgc::driver;
namespace fs = llvm::sys::fs;

Outcome Session::conclude(Compilation &compilation) const {
  Outcome outcome{compilation.diags.take(), compilation.schema.loaded,
                  std::move(compilation.times),
                  std::move(compilation.placeholders),
                  compilation.schema.isInferred};
  if (outcome.times)
    outcome.filesRead = compilation.filesRead();
  if (options.verifies) {
    if (const LoadedSchema *schema = std::exchange(outcome.schema, nullptr))
      llvm::append_range(outcome.diagnostics, schema->diagnostics);
    outcome.diagnostics = verify(std::move(outcome.diagnostics),
                                 compilation.originals(), compilation.sources);
  }
  return outcome;
}

void Session::print(std::vector<Diagnostic> diagnostics) {
  llvm::erase_if(diagnostics, [&](const Diagnostic &diagnostic) {
    if (diagnostic.severity == Severity::Error)
      status = std::max(status, isTrouble(*diagnostic.rule) ? 2 : 1);
    // Every input runs into the same wrong call, path or `--set` value. A note
    // names the input when that is what is at fault.
    const Place &place = diagnostic.place;
    if (!isTrouble(*diagnostic.rule) && place.file != commandLineName)
      return false;
    std::string call = formatText("{}:{}:{}:{}", place.file, place.column,
                                  place.excerpt, diagnostic.message);
    for (const Note &note : diagnostic.notes)
      call += formatText(":{}:{}", note.place.file, note.place.line);
    return !reportedCalls.insert(std::move(call)).second;
  });
  for (const Diagnostic &diagnostic : diagnostics) {
    errorCount += diagnostic.severity == Severity::Error;
    warningCount += diagnostic.severity == Severity::Warning;
  }
  output.add(std::move(diagnostics));
}

void Session::record(Outcome outcome) {
  if (outcome.schema && reportedSchemas.insert(outcome.schema).second)
    print(outcome.schema->diagnostics);
  print(std::move(outcome.diagnostics));
  if (outcome.times)
    llvm::append_range(times, *outcome.times);
  llvm::append_range(filesRead, outcome.filesRead);
  placeholders.add(outcome.placeholders);
  inferredCount += outcome.isInferred;
}

bool Session::checkDefinitions(ArrayRef<Compilation *> group) {
  passes::PlaceholderUse use;
  for (Compilation *member : group)
    use.add(member->placeholders);
  DiagnosticEngine &first = group.front()->diags;
  passes::checkDefinitions(options.definitions, use, first);
  return !first.hasErrors();
}

bool Session::checkDefinitions() {
  passes::checkDefinitions(options.definitions, placeholders, diags);
  return !diags.hasFailed();
}

/// How many threads to work on, the calling one included.
static size_t countThreads(unsigned jobs) {
  llvm::ThreadPoolStrategy strategy = llvm::hardware_concurrency(jobs);
  strategy.Limit = true;
  // A thread's stack and malloc arena reserve address space that the inputs
  // would then lack under `ulimit -v`.
  constexpr rlim_t spacePerThread = 256 << 20;
  rlimit space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &space);
  return std::min<rlim_t>(strategy.compute_thread_count(),
                          space.rlim_cur / spacePerThread);
}

void Session::forEach(size_t count, function_ref<void(size_t)> work) const {
  // Work that is already on a thread of its own stays there.
  static thread_local bool isWorking = false;
  if (count == 1 || isWorking) {
    for (size_t index = 0; index != count; ++index)
      work(index);
    return;
  }
  std::atomic<size_t> next = 0;
  auto drain = [&] {
    llvm::SaveAndRestore working(isWorking, true);
    for (size_t index = next++; index < count; index = next++)
      work(index);
  };
  size_t threads = std::min(count, countThreads(options.jobs));
  std::vector<std::jthread> others;
  try {
    while (others.size() + 1 < threads)
      others.emplace_back(drain);
  } catch (const std::system_error &) { // NOLINT(bugprone-empty-catch)
    // The system allows no more threads, so those that started do the work.
  }
  drain();
}

void driver::reportOverwrite(StringRef target, StringRef input,
                             DiagnosticEngine &diags) {
  diags.report({}, rule::Usage, "writing '{}' would overwrite the input '{}'",
               target, input);
}

/// Whether \p target is none of the files that \p listFiles gives. Reports it
/// otherwise.
static bool sparesInputs(StringRef target,
                         function_ref<std::vector<std::string>()> listFiles,
                         DiagnosticEngine &diags) {
  fs::file_status status;
  if (target.empty() || target == "-" || fs::status(target, status) ||
      !fs::is_regular_file(status))
    return true;
  for (const std::string &file : listFiles())
    if (fs::file_status input; !(file == "-" ? fs::status(STDIN_FILENO, input)
                                             : fs::status(file, input)) &&
                               fs::equivalent(input, status)) {
      reportOverwrite(target, file, diags);
      return false;
    }
  return true;
}

bool Session::deliver(Printer print, StringRef target,
                      ArrayRef<Compilation *> makers,
                      const schema::MessageType *type) const {
  Compilation &first = *makers.front();
  StringRef golden = options.updatesGolden ? options.golden : "";
  for (Compilation *maker : makers)
    if (options.verifies || maker->diags.hasFailed() ||
        !llvm::all_of(
            ArrayRef{target, golden, options.depfile}, [&](StringRef file) {
              return sparesInputs(
                  file,
                  [&] {
                    std::vector<std::string> files = maker->filesRead();
                    files.push_back(maker->path);
                    return files;
                  },
                  first.diags);
            }))
      return false;

  PhaseTimer timer("Emit", first.times);
  if (!options.golden.empty()) {
    std::string result;
    llvm::raw_string_ostream os(result);
    print(os);
    checkGolden(result, type, options, first.context);
    return false;
  }
  if (target == "-" && options.format == Format::Binary &&
      llvm::sys::Process::StandardOutIsDisplayed()) {
    first.diags.report(
        {}, rule::Usage,
        "binary is not written to a terminal; give -o, or redirect it");
    return false;
  }
  return writeOutput(target, print, first.diags);
}

bool Session::deliverOnly(Printer print, ArrayRef<Compilation *> makers,
                          const schema::MessageType *type) {
  if (!deliver(print, options.output.empty() ? "-" : options.output, makers,
               type))
    return false;
  Dependencies rule{options.output.str()};
  for (Compilation *maker : makers)
    llvm::append_range(rule.files, maker->filesRead());
  writeDepfile(rule);
  return true;
}

void Session::writeDepfile(ArrayRef<Dependencies> rules) {
  if (options.depfile.empty())
    return;
  if (std::optional<std::string> text = formatDepfile(rules, diags))
    writeOutput(options.depfile, [&](raw_ostream &os) { os << *text; }, diags);
}

int Session::close() {
  PhaseTime run{"", start, PhaseTime::Clock::now()};
  auto printTimes = [&](raw_ostream &os) {
    for (const dialect::Dialect *dialect : dialect::allDialects())
      if (dialect->printTimes)
        dialect->printTimes(run, times, os);
  };
  StringRef timesFile = options.timeReport.value_or("");
  auto listFiles = [&] {
    // A run that failed early has not read all that it was given.
    std::vector<std::string> files = filesRead;
    for (const auto *given : {&options.inputs, &options.overlays,
                              &options.protoFiles, &options.descriptorSets})
      files.insert(files.end(), given->begin(), given->end());
    files.push_back(options.golden.str());
    return files;
  };
  if (!timesFile.empty() && sparesInputs(timesFile, listFiles, diags))
    writeOutput(timesFile, printTimes, diags);
  print(diags.take());
  if (!summary.empty() && (errorCount || warningCount))
    summary += formatText("; {}, {}", countOf(errorCount, "error"),
                          countOf(warningCount, "warning"));
  // A log that was lost must not pass for an empty one.
  if (!output.finish(summary + summaryEnd))
    status = 2;
  if (options.timeReport && timesFile.empty())
    printTimes(llvm::errs());
  return status;
}
