//===- Init.cpp - Writing the guesses as a project file -------------------===//
#include "cfgc/Init/Init.h"
#include "Cover.h"
#include "Guess.h"
#include "Imports.h"
#include "Servers.h"
#include "Snippets.h"
#include "cfgc/Basic/Glob.h"
#include "cfgc/Basic/Sort.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Dialect/ProjectFile.h"

#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::init;

/// Where the files of a directory that are not text format outnumber the others
/// by far, its files without a type count among them. A glob for each would
/// bury the rest.
static void spreadForeignKinds(MutableArrayRef<Config> configs,
                               ArrayRef<Guess> guesses) {
  struct Directory {
    int surplus = 0; ///< Of the foreign files over the others.
    StringRef foreignKind;
  };
  constexpr int largeSurplus = 20;
  llvm::StringMap<Directory> directories;
  auto directoryOf = [&](const Config &config) -> Directory & {
    return directories[llvm::sys::path::parent_path(config.path)];
  };
  for (const Config &config : configs) {
    Directory &directory = directoryOf(config);
    directory.surplus += config.foreignKind.empty() ? -1 : 1;
    if (!config.foreignKind.empty())
      directory.foreignKind = config.foreignKind;
  }
  for (auto [config, guess] : llvm::zip_equal(configs, guesses))
    if (const Directory &directory = directoryOf(config);
        directory.surplus > largeSurplus && !guess.type && !guess.isImplied)
      config.foreignKind = directory.foreignKind;
}

static bool hasBarePlaceholders(const Config &config, const Guess &guess) {
  return guess.type && fit(config.shape, *guess.type).hasBarePlaceholders;
}

/// Only its type shows that a file is a template for sed. Unless its name says
/// so too, the word may be a mistake, and the file stays in.
static void markBareTemplates(MutableArrayRef<Config> configs,
                              MutableArrayRef<Guess> guesses) {
  for (auto [config, guess] : llvm::zip_equal(configs, guesses))
    if (config.isNamedAsTemplate && hasBarePlaceholders(config, guess)) {
      config.foreignKind = "templates with placeholders such as NAME. To have "
                           "them checked,\nwrite ${NAME} instead";
      config.isLikely = true;
      guess = {};
    }
}

namespace {
/// The text, such as the settings of an entry, by which files are grouped. It
/// is nullopt for a file that any glob may match, and empty for one that none
/// may.
using Label = std::optional<std::string>;
/// The globs for each label.
using Groups = std::map<std::string, std::vector<std::string>>;

class Writer {
public:
  Writer(StringRef root, frontend::Workspace &workspace, Survey &survey)
      : root(root), workspace(workspace), survey(survey),
        catalog(root, survey.protoFiles, workspace.files),
        guesses(guessTypes(survey.configs, catalog, root, workspace.files)) {
    spreadForeignKinds(survey.configs, guesses);
    markBareTemplates(survey.configs, guesses);
  }

  Proposal write();

private:
  Groups group(function_ref<Label(const Config &, const Guess &)> labelOf,
               bool avoidsOthers = true) const;
  std::string settingsOf(const Config &config, const Type &type) const;
  void comment(StringRef lines);
  void writeImports();
  void writeExclusions(const Groups &typed);
  void writeTemplates();
  void writeBarePlaceholders();
  void writeMissingRequired();
  void writeServers();
  void writeUntyped();

  StringRef root;
  frontend::Workspace &workspace;
  const Survey &survey;
  Catalog catalog;
  std::vector<Guess> guesses;
  std::string text;
};
} // namespace

/// The first few of \p items, each on a line of a comment.
template <typename Range> static std::string listSome(const Range &items) {
  constexpr size_t maxListed = 20;
  std::string lines;
  for (auto [index, item] : llvm::enumerate(items))
    if (index < maxListed)
      lines += "#   " + makePrintable(item) + "\n";
  return items.size() <= maxListed
             ? lines
             : lines +
                   formatText("#   and {} more\n", items.size() - maxListed);
}

/// Starts a paragraph.
void Writer::comment(StringRef lines) { text += "\n" + indent(lines, "# "); }

Groups Writer::group(function_ref<Label(const Config &, const Guess &)> labelOf,
                     bool avoidsOthers) const {
  std::map<std::string, int> numbers{{"", LabelledPath::none}};
  std::vector<LabelledPath> paths;
  for (auto [config, guess] : llvm::zip_equal(survey.configs, guesses))
    if (Label label = labelOf(config, guess))
      paths.push_back(
          {config.path,
           numbers.try_emplace(*label, numbers.size()).first->second});
  if (avoidsOthers)
    for (const std::string &path : survey.others)
      paths.push_back({path});
  std::map<int, std::vector<std::string>> globs = findGlobs(paths);
  Groups groups;
  for (const auto &[label, number] : numbers)
    if (!label.empty())
      groups[label] = std::move(globs[number]);
  return groups;
}

/// Whether \p config is a template or the like that a walk might take.
static bool isExcluded(const Config &config) {
  return !config.foreignKind.empty() &&
         (config.isLikely || !config.headerMessage.empty());
}

static bool isTyped(const Config &config, const Guess &guess) {
  return config.foreignKind.empty() && (guess.isImplied || guess.type);
}

/// Whether \p config has no type, and is likely enough a config to say so.
static bool isUntyped(const Config &config, const Guess &guess) {
  if (isTyped(config, guess) || !config.foreignKind.empty())
    return false;
  return config.isWalked || guess.lacksSchema || !guess.candidates.empty() ||
         (!config.syntaxErrors &&
          llvm::any_of(
              llvm::make_second_range(config.shape.fields),
              [](const Shape &field) { return !field.fields.empty(); }));
}

static std::string languageOf(const Config &config) {
  return config.isWalked ? "" : field("language", dialect::textProto.name);
}

std::string Writer::settingsOf(const Config &config, const Type &type) const {
  std::string language =
      dialect::languageOfExtension(config.path) ? languageOf(config) : "";
  if (type.builtin)
    return field("schema", type.builtin->name) + language;

  // A name that several files define needs its file.
  std::vector<std::string> protoFiles;
  std::set<std::string> names;
  config.shape.collectTypeNames(names);
  for (StringRef name : names)
    if (ArrayRef<const ProtoFile *> files = catalog.findDefiners(name);
        files.size() > 1)
      protoFiles.push_back(
          (*std::ranges::max_element(files, {}, [&](const ProtoFile *file) {
            return std::tuple(file == type.file,
                              -ptrdiff_t(file->tree.messages.size()),
                              commonDepth(file->path, type.file->path));
          }))->path);
  if (catalog.findDefiners(type.fullName).size() > 1)
    protoFiles.push_back(type.file->path);
  sortUnique(protoFiles);
  return field("message", type.fullName) + fields("proto", protoFiles) +
         language;
}

void Writer::writeImports() {
  Imports imports = findImports(catalog);
  std::vector<std::string> directories{"."};
  std::string aliases;
  for (const schema::ImportDirectory &directory : imports.directories)
    if (directory.prefix.empty())
      directories.push_back(directory.path);
    else
      aliases += message("import_alias", field("prefix", directory.prefix) +
                                             field("dir", directory.path));
  if (!imports.directories.empty()) {
    comment("The imports of the .proto files start from these directories.");
    text += (directories.size() == 1 ? "" : fields("import_dir", directories)) +
            aliases;
  }
  if (!imports.missing.empty()) {
    comment("These imports are not in the tree. If a field needs one, add the "
            "directory\nthat holds it with 'import_dir' or 'import_alias'.");
    text += listSome(imports.missing);
  }
}

void Writer::writeExclusions(const Groups &typed) {
  GlobSet taken;
  for (const std::vector<std::string> &globs : llvm::make_second_range(typed))
    for (StringRef glob : globs)
      taken.add(llvm::cantFail(Glob::parse(glob)));
  std::vector<std::string> ignored;
  for (const auto &[outermost, files] : survey.ignored)
    if (llvm::any_of(files, [&](StringRef file) {
          const dialect::Language *language =
              dialect::languageOfExtension(file);
          return file.ends_with(".proto") || (language && language->isWalked) ||
                 !taken.find(file).empty();
        }))
      ignored.push_back(exactGlob(outermost));
  if (!ignored.empty()) {
    comment("Git ignores these.");
    text += fields("exclude", ignored);
  }
  for (const auto &[kind, globs] :
       group([](const Config &config, const Guess &) {
         return isExcluded(config) ? config.foreignKind.str() : "";
       })) {
    comment(formatText("These are {}.", kind));
    text += fields("exclude", globs);
  }
}

static bool isTriton(const Guess &guess) {
  return guess.type && guess.type->builtin &&
         guess.type->builtin->name == "triton";
}

void Writer::writeTemplates() {
  Groups templates = group(
      [](const Config &config, const Guess &guess) -> Label {
        if (!isTyped(config, guess) &&
            !(config.isWalked && config.foreignKind.empty()))
          return std::nullopt;
        if (isTriton(guess) && config.hasPlaceholdersAnywhere)
          return "template: true\n" + severity("triton-placeholder", "OFF");
        return config.hasPlaceholders ? "template: true\n" : "";
      },
      /*avoidsOthers=*/false);
  if (!templates.empty())
    comment("These templates are checked only for their syntax, names and "
            "types. To check\n"
            "all, give each placeholder a value with 'define { key: ... value: "
            "... }'.");
  for (const auto &[settings, globs] : templates)
    text += message("files", fields("glob", globs) + settings);
}

void Writer::writeBarePlaceholders() {
  std::vector<StringRef> paths;
  for (auto [config, guess] : llvm::zip_equal(survey.configs, guesses))
    if (isTyped(config, guess) && hasBarePlaceholders(config, guess))
      paths.push_back(config.path);
  if (paths.empty())
    return;
  comment("These files have a word such as NAME where a number or a bool "
          "belongs. If they\nare templates, write ${NAME} instead, or "
          "'exclude' them.");
  text += listSome(paths);
}

/// Where most files of a type lack a required field, the program that reads
/// them must allow that.
void Writer::writeMissingRequired() {
  constexpr int largeSurplus = 5;
  // By how many the files that lack one outnumber the others.
  llvm::DenseMap<const Type *, int> surpluses;
  for (auto [config, guess] : llvm::zip_equal(survey.configs, guesses))
    if (guess.type)
      surpluses[guess.type] +=
          fit(config.shape, *guess.type).missingRequired ? 1 : -1;
  for (const auto &[settings, globs] : group(
           [&](const Config &, const Guess &guess) {
             return surpluses.lookup(guess.type) >= largeSurplus
                        ? severity("missing-required", "WARNING")
                        : "";
           },
           /*avoidsOthers=*/false)) {
    comment("Most of these files lack a required field, which Python's parser "
            "allows.");
    text += message("files", fields("glob", globs) + settings);
  }
}

void Writer::writeServers() {
  std::vector<StringRef> configs;
  for (auto [config, guess] : llvm::zip_equal(survey.configs, guesses))
    if (isTriton(guess))
      configs.push_back(config.path);
  Servers servers = findServers(root, configs, workspace);
  if (!servers.withoutVersions.empty()) {
    comment(
        "These Triton repositories have no version directories checked in.");
    for (std::string &directory : servers.withoutVersions)
      directory = escapeGlob(joinPath(directory, "")) + "*/config.pbtxt";
    text += message("files", fields("glob", servers.withoutVersions) +
                                 severity("triton-no-version", "OFF"));
  }
  if (!servers.served.empty())
    comment("An ensemble uses a model of another repository, so one server "
            "loads both.");
  for (const std::vector<std::string> &repositories : servers.served)
    text += message("triton_server", fields("repository", repositories));
}

void Writer::writeUntyped() {
  static constexpr StringRef noCandidates = "?";
  for (const auto &[settings, globs] :
       group([](const Config &config, const Guess &guess) {
         return isUntyped(config, guess) && guess.lacksSchema
                    ? field("schema", dialect::inferredSchemaName)
                    : "";
       })) {
    comment("The headers of these files name schemas that are not in the tree, "
            "so only their\nsyntax is checked. Once 'import_dir' leads to "
            "those, remove this entry.");
    text += message("files", fields("glob", globs) + settings);
  }

  Groups untyped = group([](const Config &config, const Guess &guess) -> Label {
    constexpr size_t maxCandidates = 6;
    if (!isUntyped(config, guess) || guess.lacksSchema)
      return isExcluded(config) ? Label() : "";
    std::vector<std::string> names;
    for (const Type *type :
         ArrayRef(guess.candidates).take_front(maxCandidates))
      names.push_back(type->fullName);
    sortUnique(names);
    return names.empty() ? noCandidates.str() : fields("message", names);
  });
  for (const auto &[candidates, globs] : untyped)
    if (candidates != noCandidates) {
      comment("Several messages fit equally well. Keep one, and uncomment the "
              "entry.");
      text += indent("files {\n" +
                         indent(fields("glob", globs) + candidates, "  ") + "}",
                     "# ");
    }
  if (untyped.contains(noCandidates.str())) {
    comment("No message in the tree fits these files. Give them a 'files' "
            "entry with a\n'message' and a 'proto', or with 'schema: "
            "\"infer\"' to check only their syntax.");
    text += listSome(untyped[noCandidates.str()]);
  }
}

Proposal Writer::write() {
  text = "# The settings of cfgc for this directory. 'cfgc init' has guessed "
         "them, so\n"
         "# review them; 'cfgc ls' shows the type that each file gets.\n";
  Groups typed = group([&](const Config &config, const Guess &guess) -> Label {
    // A header wins over the project, and an empty file is of any type.
    if (isExcluded(config) ||
        (config.isWalked &&
         ((guess.isImplied && !config.headerMessage.empty()) ||
          (!guess.isImplied && config.shape.fields.empty() &&
           !config.syntaxErrors))))
      return std::nullopt;
    if (!isTyped(config, guess))
      return "";
    return guess.isImplied ? languageOf(config)
                           : settingsOf(config, *guess.type);
  });
  writeImports();
  writeExclusions(typed);

  std::set<std::pair<std::vector<std::string>, std::string>> entries;
  for (const auto &[settings, globs] : typed)
    entries.emplace(globs, settings);
  text += entries.empty() ? "" : "\n";
  for (const auto &[globs, settings] : entries)
    text += message("files", fields("glob", globs) + settings);
  writeTemplates();
  writeBarePlaceholders();
  writeMissingRequired();
  writeServers();
  writeUntyped();

  Proposal proposal{.text = std::move(text),
                    .typedCount = survey.selfTypedCount,
                    .protoCount = survey.protoFiles.size()};
  for (auto [config, guess] : llvm::zip_equal(survey.configs, guesses)) {
    proposal.typedCount += isTyped(config, guess);
    proposal.untypedCount += isUntyped(config, guess);
    proposal.excludedCount += isExcluded(config);
  }
  return proposal;
}

Proposal init::propose(StringRef directory, ArrayRef<std::string> trackedFiles,
                       frontend::Workspace &workspace, unsigned jobs,
                       DiagnosticEngine &diags) {
  Survey survey = surveyTree(directory, trackedFiles, jobs, diags);
  return Writer(directory, workspace, survey).write();
}
