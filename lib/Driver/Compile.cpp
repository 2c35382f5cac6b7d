//===- Compile.cpp - Compiling one input, or many -------------------------===//
#include "OptionTable.h"
#include "Session.h"
#include "Walk.h"
#include "cfgc/Emit/Protobuf.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::driver;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Takes a result that nothing can go wrong with any more, and the type that it
/// is the JSON of, if any.
using Receiver = function_ref<void(Printer, const schema::MessageType *)>;

static void makeJson(Compilation &compilation, const ir::Datum &datum,
                     Receiver receive) {
  const Options &options = compilation.options;
  const dialect::Dialect *owner = options.jsonStyleOwner;
  if (owner && owner != compilation.dialect()) {
    compilation.diags.report({}, rule::Usage,
                             "--json-style={} is only for the schema '{}'",
                             options.jsonStyleName, owner->schemas[0].name);
  } else if (owner && owner->printLayout) {
    receive([&](raw_ostream &os) { owner->printLayout(compilation.root, os); },
            nullptr);
  } else if (emit::checkJsonForm(datum, compilation.diags)) {
    ir::Message message = datum.asMessage();
    receive([&](raw_ostream &os) { emit::printJson(datum, options.json, os); },
            message ? &message.type() : nullptr);
  }
}

static void makeHeader(Compilation &compilation, const ir::Datum &datum,
                       Receiver receive) {
  const Options &options = compilation.options;
  if (!emit::checkCppSize(datum, *compilation.schema.type->pool,
                          Place{compilation.originals()[0]->name().str()},
                          compilation.diags))
    return;
  emit::CppOptions header{compilation.path, options.cppNamespace,
                          options.cppName};
  if (const dialect::Dialect *own = compilation.dialect();
      own && own->headerConstants && !options.selection)
    header.constants = own->headerConstants(compilation.unit());
  receive([&](raw_ostream &os) { emit::printCpp(datum, header, os); }, nullptr);
}

static void makeGraph(Compilation &compilation, Receiver receive) {
  const dialect::Dialect *own = compilation.dialect();
  if (!own || !own->drawGraph)
    compilation.diags.report({}, rule::Usage, "--emit=dot cannot draw a '{}'",
                             compilation.schema.type->fullName);
  else if (std::optional<std::string> graph =
               own->drawGraph(compilation.unit()))
    receive([&](raw_ostream &os) { os << *graph; }, nullptr);
}

/// \p session is given for the run's only input.
static void makeResult(Compilation &compilation, Session *session,
                       Receiver receive) {
  Format format = *compilation.options.format;
  if (format == Format::Ast) {
    if (auto nodes = compilation.parseOnly())
      receive(
          [&](raw_ostream &os) {
            syntax::printAST(*nodes, compilation.sources, os);
          },
          nullptr);
    return;
  }
  if (!(session ? session->load(compilation) : compilation.load()) ||
      !compilation.lint() || !compilation.fillDefaults())
    return;
  std::optional<ir::Datum> datum = compilation.reshape(format != Format::Json);
  if (!datum)
    return;
  if (format == Format::Json)
    return makeJson(compilation, *datum, receive);
  if (format == Format::Cpp)
    return makeHeader(compilation, *datum, receive);
  if (format == Format::Dot)
    return makeGraph(compilation, receive);
  auto print =
      format == Format::Binary ? emit::printBinary : emit::printTextProto;
  ir::Message message = datum->asMessage();
  if (!message)
    compilation.diags.report({}, rule::Usage,
                             "--emit={} needs --select to pick one message",
                             nameOf(format));
  else if (emit::checkTextForm(message, compilation.diags))
    receive([&](raw_ostream &os) { print(message, os); }, nullptr);
}

static StringRef extensionOf(Format format) {
  return format == Format::Cpp         ? "h"
         : format == Format::TextProto ? "txtpb"
                                       : nameOf(format);
}

/// Where the result of \p input goes. Reports one that would leave the folder.
static std::string targetOf(StringRef input, Session &session) {
  llvm::SmallString<128> relative(input), workingFolder;
  if (path::is_absolute(input) && !fs::current_path(workingFolder))
    path::replace_path_prefix(relative, (workingFolder + "/").str(), "");
  path::remove_dots(relative, /*remove_dot_dot=*/true);
  if (input == "-" || relative.starts_with("../"))
    session.diags.report(
        Place{input.str()}, rule::Usage,
        "this input has no path below --output-dir; run cfgc in a "
        "folder above it");
  llvm::SmallString<128> target(session.options.outputDirectory);
  path::append(target, path::relative_path(relative));
  if (target.str().ends_with_insensitive(".pb.txt"))
    path::replace_extension(target, "");
  path::replace_extension(target, extensionOf(*session.options.format));
  return target.str().str();
}

namespace {
struct Job {
  std::string input;
  Dependencies output;
  Outcome outcome;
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
  SmallVector<bool> areFolders(inputs.size());
  session.forEach(inputs.size(), [&](size_t index) {
    areFolders[index] = isFolder(inputs[index]);
  });
  jobs.reserve(inputs.size());
  for (auto [input, isWalked] : llvm::zip_equal(inputs, areFolders))
    if (isWalked)
      llvm::for_each(walk(input, session.options.language, session.diags), add);
    else
      add(input.str());

  std::map<fs::UniqueID, StringRef> endangered;
  for (const Job &job : jobs)
    if (fs::UniqueID id;
        path::extension(job.input) == path::extension(job.output.target) &&
        !fs::getUniqueID(job.input, id))
      endangered[id] = job.input;
  for (const Job &job : jobs)
    if (fs::UniqueID id; !endangered.empty() &&
                         !fs::getUniqueID(job.output.target, id) &&
                         endangered.contains(id))
      reportOverwrite(job.output.target, endangered[id], session.diags);
  return jobs;
}

/// Should this fail, so does the write, which says why.
static void makeFolder(StringRef folder) {
  // Asking for one that exists still locks its parent.
  static thread_local std::string lastMade;
  if (folder != lastMade &&
      !fs::create_directories(folder, /*IgnoreExisting=*/true, fs::all_all))
    lastMade = folder;
}

/// Reads all inputs once more, so that a misspelt `-D` ships no file.
static bool checkDefinitionsFirst(ArrayRef<Job> jobs, Session &session) {
  const Options &options = session.options;
  auto isPipe = [](StringRef file) {
    return fs::get_file_type(file) == fs::file_type::fifo_file;
  };
  if (options.definitions.empty() || llvm::any_of(options.inputs, isPipe) ||
      llvm::any_of(options.overlays, isPipe) ||
      llvm::is_contained(options.overlays, "-"))
    return true;
  for (const Job &job : jobs) {
    Compilation compilation(job.input, options, session.schemas);
    compilation.readAll();
    session.placeholders.add(compilation.placeholders);
  }
  return session.checkDefinitions();
}

static void compileMany(Session &session) {
  std::vector<Job> jobs = planJobs(session);
  if (session.diags.hasErrors() || !checkDefinitionsFirst(jobs, session))
    return;
  session.forEach(jobs.size(), [&](size_t index) {
    Job &job = jobs[index];
    Compilation compilation(job.input, session.options, session.schemas);
    makeResult(
        compilation, nullptr, [&](Printer print, const schema::MessageType *) {
          if (!compilation.diags.hasFailed() && !session.options.verifies)
            makeFolder(path::parent_path(job.output.target));
          if (session.deliver(print, job.output.target, &compilation))
            job.output.files = compilation.filesRead();
        });
    job.outcome = session.conclude(compilation);
  });

  std::vector<Dependencies> rules;
  for (Job &job : jobs) {
    session.record(std::move(job.outcome));
    if (!job.output.files.empty())
      rules.push_back(std::move(job.output));
  }
  if (rules.size() == jobs.size())
    session.writeDepfile(rules);
}

void driver::compile(Session &session) {
  if (!session.options.outputDirectory.empty())
    return compileMany(session);
  if (isFolder(session.options.inputs[0])) {
    session.diags.report(
        Place{session.options.inputs[0].str()}, rule::Usage,
        "a folder needs --output-dir, or a command such as 'check'");
    return;
  }
  Compilation compilation(session.options.inputs[0], session.options,
                          session.schemas);
  makeResult(compilation, &session,
             [&](Printer print, const schema::MessageType *type) {
               session.deliverOnly(print, &compilation, type);
             });
  session.finish(compilation);
}
