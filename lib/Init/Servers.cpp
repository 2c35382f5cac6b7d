//===- Servers.cpp - What the Triton repositories of a tree need ----------===//
#include "Servers.h"
#include "cfgc/Dialect/TritonRepository.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::init;
using dialect::triton::ModelDirectory;
using dialect::triton::Repository;
namespace path = llvm::sys::path;

static std::vector<std::string> findSteps(StringRef config,
                                          frontend::Workspace &workspace) {
  frontend::Document document(workspace, config, {.usesProject = false});
  document.advanceTo(frontend::Phase::Parse);
  std::vector<std::string> names;
  if (!document.inputs.empty())
    for (ir::Value step :
         document.inputs[0].message["ensemble_scheduling"].all("step"))
      names.push_back(step["model_name"].asString().str());
  return names;
}

Servers init::findServers(StringRef root, ArrayRef<StringRef> configs,
                          frontend::Workspace &workspace) {
  std::set<StringRef> directories;
  for (StringRef config : configs)
    if (path::filename(config) == dialect::triton::configFileName &&
        config.contains('/'))
      directories.insert(path::parent_path(path::parent_path(config)));

  Servers servers;
  DirectoryCache cache(workspace.files);
  std::vector<std::pair<StringRef, Repository>> repositories;
  llvm::StringMap<SmallVector<unsigned, 1>> holders;
  for (StringRef directory : directories)
    if (auto found = dialect::triton::findRepository(
            joinPath(root, directory), /*isNamed=*/false, cache)) {
      // A config in a version directory is only misplaced.
      if (llvm::all_of(found->models, [](const ModelDirectory &model) {
            return model.isStray() || llvm::isDigit(model.name[0]);
          }))
        continue;
      if (llvm::none_of(found->models,
                        std::mem_fn(&ModelDirectory::isComplete)))
        servers.withoutVersions.push_back(directory.str());
      for (const ModelDirectory &model : found->models)
        if (!model.isStray())
          holders[model.name].push_back(repositories.size());
      repositories.emplace_back(directory, std::move(*found));
    }
  if (repositories.size() < 2)
    return servers;

  llvm::IntEqClasses groups(repositories.size());
  for (auto [index, repository] :
       llvm::enumerate(llvm::make_second_range(repositories)))
    for (const ModelDirectory &model : repository.models)
      for (StringRef config : model.configs)
        for (StringRef step : findSteps(config, workspace))
          if (ArrayRef<unsigned> holder = holders[step]; holder.size() == 1)
            groups.join(index, holder[0]);

  // One server cannot have two models of one name.
  std::map<unsigned, std::vector<std::string>> members;
  for (auto [index, directory] :
       llvm::enumerate(llvm::make_first_range(repositories)))
    members[groups.findLeader(index)].push_back(resolvePath("", directory));
  for (const auto &[name, holder] : holders) {
    std::set<unsigned> seen;
    for (unsigned index : holder)
      if (unsigned leader = groups.findLeader(index);
          !seen.insert(leader).second)
        members.erase(leader);
  }
  for (std::vector<std::string> &group : llvm::make_second_range(members))
    if (group.size() > 1)
      servers.served.push_back(std::move(group));
  return servers;
}
