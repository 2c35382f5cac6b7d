//===- OnnxModels.cpp - Finding the ONNX files of a repository ------------===//
#include "Onnx.h"
#include "Repository.h"

#include "llvm/ADT/DenseSet.h"

namespace cfgc::dialect::triton {
namespace {
struct OnnxFile {
  bool wasRead = false; ///< If not, it is absent or not a model that is read.
  std::optional<onnx::Signature> signature; ///< Absent after an error.
};

/// Checks the configs of one model directory, and reads each file once for all.
class OnnxDirectoryChecker {
public:
  OnnxDirectoryChecker(DirectoryCache &directories, Arena &arena,
                       DiagnosticEngine &fileDiags)
      : directories(directories), arena(arena), fileDiags(fileDiags) {}

  void check(Model &model);
  OnnxFileCounts counts() const;

private:
  DirectoryEntry::Kind kindOf(StringRef path);
  void read(StringRef path, OnnxFile &file);
  std::optional<Completion> checkVersion(const Model &model,
                                         const Config &config, int64_t version,
                                         bool &isRefused);

  DirectoryCache &directories;
  Arena &arena;
  DiagnosticEngine &fileDiags;
  llvm::StringMap<OnnxFile> files; ///< By path.
};
} // namespace

/// Whether the config alone says which file the backend loads, and how. A
/// fork's schema must have the fields that are compared.
static bool isCheckable(const Model &model, const Config &config) {
  return !model.hasAgents() && !config.hasRuntime() &&
         config.all("cc_model_filenames").empty() &&
         config.maxBatchSize.value_or(-1) >= 0 &&
         isText(config.inputs.front()["name"].field()) &&
         isText(config.outputs.front()["name"].field());
}

/// An absent file counts as a broken link. The listing is usually in the cache,
/// since other rules need it too.
DirectoryEntry::Kind OnnxDirectoryChecker::kindOf(StringRef path) {
  auto [directory, name] = path.rtrim('/').rsplit('/');
  const DirectoryEntry *entry = directories.list(directory).find(name);
  return entry ? entry->kind : DirectoryEntry::BrokenLink;
}

void OnnxDirectoryChecker::read(StringRef path, OnnxFile &file) {
  // Opening a pipe or a device could wait forever.
  if (file.wasRead || kindOf(path) != DirectoryEntry::File)
    return;
  std::optional<FileWindow> window = FileWindow::open(path, fileDiags);
  if (!window || !describeStandIn(*window, ".onnx").empty() ||
      onnx::isOrtFormat(*window))
    return;
  file = {true, onnx::readSignature(*window, rule::OnnxFile, fileDiags)};
}

/// Returns the config as the backend completes it, if the file could be read.
std::optional<Completion>
OnnxDirectoryChecker::checkVersion(const Model &model, const Config &config,
                                   int64_t version, bool &isRefused) {
  std::string name = joinPath(std::to_string(version), config.file);
  // A model with external data may come as a directory.
  if (kindOf(joinPath(model.directory->path, name)) ==
      DirectoryEntry::Directory)
    name = joinPath(name, "model.onnx");
  std::string path = joinPath(model.directory->path, name);
  OnnxFile &file = files[path];
  if (!isCheckable(model, config))
    return std::nullopt;
  read(path, file);
  isRefused |= file.wasRead && !file.signature;
  if (!file.signature)
    return std::nullopt;

  DiagnosticEngine &diags = *model.diags;
  unsigned errors = diags.errorCount();
  OnnxModel onnx{*file.signature, formatText("'{}'", name), {model.path.str()}};
  std::optional<Completion> completion =
      completeConfig(config, onnx, arena, diags);
  if (completion)
    checkAgainstModel(*completion, onnx, diags);
  isRefused |= diags.errorCount() != errors;
  if (completion && diags.errorCount() == errors)
    checkCompletedWarmup(*model.config, *completion, diags);
  return completion;
}

void OnnxDirectoryChecker::check(Model &model) {
  if (!model.config || model.isUnused())
    return;
  Config config = detectFormat(model, directories);
  if (config.backend != "onnxruntime")
    return;
  bool isRefused = false;
  // The server checks an ensemble against the latest version of each member,
  // whichever version a step asks for.
  std::optional<Completion> latest;
  for (int64_t version : model.served)
    latest = checkVersion(model, config, version, isRefused);
  if (isRefused) {
    model.config.reset();
    model.served.clear();
  } else if (latest) {
    model.config = latest->config;
    model.isCompleted = latest->wasNeeded;
    model.isBatchingAssumed = latest->isBatchingAssumed;
  }
}

OnnxFileCounts OnnxDirectoryChecker::counts() const {
  OnnxFileCounts counts;
  for (const auto &file : files)
    ++(file.second.wasRead ? counts.read : counts.unchecked);
  return counts;
}

static llvm::DenseSet<StringRef> findMemberNames(ArrayRef<Model> models) {
  llvm::DenseSet<StringRef> names;
  for (const Model &model : models)
    if (model.config)
      for (ir::Value step : model.config->steps())
        names.insert(step["model_name"].asString());
  return names;
}

OnnxFileCounts checkOnnxModels(MutableArrayRef<Model> models,
                               DirectoryCache &directories, Arena &arena,
                               DiagnosticEngine &fileDiags) {
  llvm::DenseSet<StringRef> members = findMemberNames(models);
  OnnxFileCounts total;
  while (!models.empty()) {
    const ModelDirectory &directory = *models.front().directory;
    MutableArrayRef<Model> configs = models.take_while(
        [&](const Model &model) { return model.directory == &directory; });
    models = models.drop_front(configs.size());

    OnnxDirectoryChecker checker(directories, arena, fileDiags);
    if (directory.isChecked) {
      for (Model &model : configs)
        checker.check(model);
      total = total + checker.counts();
    } else if (Model &member = configs.front();
               member.config && members.contains(member.name)) {
      // It is read only for the sake of the ensembles that use it.
      TentativeDiagnostics inFiles(fileDiags), inConfig(*member.diags);
      checker.check(member);
      inConfig.discard();
      inFiles.discard();
    }
  }
  return total;
}
} // namespace cfgc::dialect::triton
