//===- ModelFileRules.cpp - Rules on the names and sizes of files ---------===//
#include "Repository.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cfgc::dialect::triton {
bool isContent(const DirectoryEntry &entry) {
  StringRef name = entry.name;
  return !entry.isHidden() && entry.kind != DirectoryEntry::BrokenLink &&
         !name.starts_with("README") && !name.ends_with(".md") &&
         !name.ends_with(".dvc");
}

StringRef describeStandIn(FileWindow &file, StringRef extension) {
  constexpr size_t longestPath = 4096;
  StringRef text = file.read(0, longestPath);
  if (file.size() == 0)
    return "empty";
  if (text.starts_with("version https://git-lfs"))
    return "a Git LFS pointer";
  if (text.starts_with("/annex/objects/"))
    return "a git-annex pointer";
  StringRef line = text.rtrim("\r\n");
  if (text.size() == file.size() && !extension.empty() &&
      line.ends_with(extension) && llvm::all_of(line, [](char byte) {
        return llvm::isPrint(byte) || !llvm::isASCII(byte);
      }))
    return "a symbolic link that was checked out as text";
  return "";
}

/// The file that the backend loads, or an empty string if that is not known.
static StringRef expectedFileOf(const Config &config) {
  if (config.backend == "vllm")
    return "model.json";
  if (config.backend == "pytorch" && config.file.empty())
    return "model.pt";
  bool isKnown = llvm::any_of(modelFormats(), [&](const ModelFormat &format) {
    return format.backend == config.backend;
  });
  return isKnown ? config.file : "";
}

/// Whether the version in \p directory has any file that the backend may load,
/// or a link or pointer that holds its place.
static bool holdsExpectedFile(const Config &config, StringRef expected,
                              StringRef directory,
                              DirectoryCache &directories) {
  auto holds = [&](const llvm::Twine &file) {
    std::string name = file.str();
    return hasPlaceholder(name) || directories.list(directory).find(name) ||
           exists(directories.files, joinPath(directory, name));
  };
  // TensorRT has an engine for each rank of a model that spans several GPUs.
  return holds(expected) || holds(expected + ".rank0") ||
         holds(expected + ".dvc") ||
         llvm::any_of(
             entries(config.all("cc_model_filenames")),
             [&](ir::Value entry) { return holds(entry.mapped().asString()); });
}

/// The first of \p files with \p extension, or else the first that is content
/// at all. It is empty if there is none.
static StringRef findLikelyModelFile(const Listing &files,
                                     StringRef extension) {
  StringRef first;
  for (const DirectoryEntry &entry : files.entries) {
    if (!isContent(entry))
      continue;
    if (llvm::sys::path::extension(entry.name) == extension)
      return entry.name;
    if (first.empty())
      first = entry.name;
  }
  return first;
}

/// A backend gets only the number of a version, and makes the path from that.
/// One that is not known may need no file.
static void checkVersionName(const Model &model, const Config &config,
                             int64_t version) {
  const Listing &listing = *model.directory->listing;
  if (listing.find(std::to_string(version)))
    return;
  for (const DirectoryEntry &entry : listing.entries)
    if (entry.kind == DirectoryEntry::Directory &&
        versionOf(entry.name) == version)
      model.diags->report(
          PresumedLoc{joinPath(model.directory->path, entry.name)},
          rule::VersionName,
          expectedFileOf(config).empty() ? Severity::Warning
                                         : model.layoutSeverity,
          "the server takes '{0}' for version {1} of model '{2}', but looks "
          "for its files in '{2}/{1}'; name the directory '{1}', or move it "
          "out of the model",
          entry.name, version, model.name);
}

/// This is not an error, because a later step may build the file from the
/// others.
static void checkModelFileName(const Model &model, const Config &config,
                               int64_t version, DirectoryCache &directories) {
  StringRef expected = expectedFileOf(config);
  std::string directory = model.pathOf(version);
  StringRef extension = llvm::sys::path::extension(expected);
  StringRef found = findLikelyModelFile(directories.list(directory), extension);
  if (expected.empty() || found.empty() ||
      holdsExpectedFile(config, expected, directory, directories))
    return;

  DiagnosticEngine &diags = *model.diags;
  ir::Value written = config["default_model_filename"];
  SourceLoc loc = written ? written.loc() : config.backendLoc();
  DiagnosticBuilder warning = diags.report(
      loc ? DiagLocation(loc) : PresumedLoc{model.path.str()}, rule::ModelFile,
      "version {} of model '{}' holds '{}', but backend '{}' loads '{}'",
      version, model.name, found, config.backend, expected);
  if (llvm::sys::path::extension(found) != extension ||
      config.backend == "vllm")
    return;
  warning.advise("rename the file, or name it in 'default_model_filename'");
  // Other versions may have the file under its usual name.
  if (model.served.size() != 1)
    return;
  std::string quoted = ir::quoteForJson(found);
  bool needsEscapes = quoted.size() != found.size() + 2;
  Editor editor(diags, loc);
  if (!needsEscapes)
    warning.suggestFix(
        written ? editor.setValue(quoted)
                : editor.insertAfter("default_model_filename: " + quoted));
}

/// It is 0 for strings, whose size varies.
static unsigned bytesPerElement(StringRef type) {
  unsigned bits = 0;
  if (type == "TYPE_BOOL")
    return 1;
  return llvm::to_integer(type.drop_until(llvm::isDigit), bits) ? bits / 8 : 0;
}

/// The file holds one request, which the server repeats to fill the batch.
static void checkWarmupData(const Model &model, ir::Value entry) {
  ir::Value input = entry.mapped(), file = input["input_data_file"];
  Numbers dims = toNumbers(input.all("dims"));
  uint64_t needed = bytesPerElement(input["data_type"].enumName());
  for (int64_t dim : dims)
    needed =
        llvm::SaturatingMultiply<uint64_t>(needed, std::max<int64_t>(dim, 0));
  DiagnosticEngine &diags = *model.diags;
  std::string name = joinPath("warmup", file.asString());
  std::string path = joinPath(model.directory->path, name);
  if (!file || dims.empty() || !isRegularFile(diags.sources().files(), path))
    return;
  std::optional<FileWindow> data = FileWindow::open(path, diags);
  if (data && data->size() < needed &&
      describeStandIn(*data, llvm::sys::path::extension(name)).empty())
    diags.report(file.loc(), rule::WarmupFile,
                 "'{}' has {}, but warmup input '{}' needs {}", name,
                 countOf(data->size(), "byte"), entry.key().asString(), needed);
}

void checkModelFiles(const Model &model, DirectoryCache &directories) {
  Config config = detectFormat(model, directories);
  if (!config.isEnsemble())
    for (int64_t version : model.served) {
      checkVersionName(model, config, version);
      if (!config.hasRuntime())
        checkModelFileName(model, config, version, directories);
    }
  for (ir::Value entry : config.warmupInputs())
    checkWarmupData(model, entry);
}
} // namespace cfgc::dialect::triton
