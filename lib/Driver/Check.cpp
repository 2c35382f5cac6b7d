//===- Check.cpp - `cfgc check` -------------------------------------------===//
#include "Session.h"
#include "Walk.h"

using namespace cfgc;
using namespace cfgc::driver;

static void diagnose(Compilation &compilation) {
  if (compilation.load() && compilation.lint() && compilation.fillDefaults())
    compilation.reshape(/*needsOneValue=*/false);
}

static void checkEach(ArrayRef<std::string> files, Session &session) {
  std::vector<Outcome> outcomes(files.size());
  session.forEach(files.size(), [&](size_t index) {
    Compilation compilation(files[index], session.options, session.schemas);
    diagnose(compilation);
    outcomes[index] = session.conclude(compilation);
  });
  for (Outcome &outcome : outcomes)
    session.record(std::move(outcome));
}

/// Keeps all of \p files in memory for the rules that span them.
static void checkTogether(ArrayRef<std::string> files,
                          dialect::DirectoryCheck &rules, Session &session) {
  std::deque<Compilation> compilations;
  for (const std::string &file : files)
    compilations.emplace_back(file, session.options, session.schemas);
  session.forEach(files.size(), [&](size_t index) {
    if (compilations[index].load())
      compilations[index].lint();
  });

  std::vector<dialect::Unit> units;
  for (const Compilation &compilation : compilations)
    units.push_back(compilation.unit());
  rules.run(units, session.diags);
  for (Compilation &compilation : compilations) {
    if (compilation.unit().root && compilation.fillDefaults())
      compilation.reshape(/*needsOneValue=*/false);
    session.finish(compilation);
  }
}

static std::unique_ptr<dialect::DirectoryCheck> claim(StringRef folder) {
  for (const dialect::Dialect *dialect : dialect::allDialects())
    if (dialect->checkDirectory)
      if (auto rules = dialect->checkDirectory(folder))
        return rules;
  return nullptr;
}

void driver::check(Session &session) {
  std::vector<std::string> pending;
  for (StringRef input : session.options.inputs) {
    if (!isFolder(input)) {
      pending.push_back(input.str());
      continue;
    }
    std::unique_ptr<dialect::DirectoryCheck> rules = claim(input);
    std::vector<std::string> files = walk(input, session.diags, rules.get());
    if (rules && session.options.isLinting) {
      checkEach(std::exchange(pending, {}), session);
      checkTogether(files, *rules, session);
    } else {
      llvm::append_range(pending, files);
    }
  }
  checkEach(pending, session);
}
