//===- Survey.cpp - The files of a tree, and which are text format --------===//
#include "Survey.h"
#include "IgnoreRules.h"
#include "cfgc/Basic/Parallel.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Dialect/ProjectFile.h"
#include "cfgc/Frontend/Header.h"
#include "cfgc/Frontend/Walker.h"
#include "cfgc/Syntax/Names.h"
#include "cfgc/Syntax/Tree.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

#include <functional>

using namespace cfgc;
using namespace cfgc::init;
namespace path = llvm::sys::path;

/// Whether \p name is that of source code, a document, or data of another
/// format.
static bool isOfOtherKind(StringRef name) {
  static const llvm::StringSet<> extensions(
      llvm::from_range,
      llvm::split("adoc bash bat bazel bzl c cc cjs cmake cpp cs css csv cu "
                  "cue cuh cxx dart dot gn gni go gradle groovy gv h "
                  "hcl hh hpp htm html ini ipynb java js json json5 jsonl "
                  "jsonnet jsx kt kts less libsonnet lock log lua m md "
                  "mdx mjs mk mm nix patch diff php pl properties proto ps1 py "
                  "pyi qml r rb rs rst sass scala scss sh sql star "
                  "sv svg swift tex tf toml ts tsv tsx v vue xml yaml yml zig "
                  "bin bmp gif gz ico jar jpeg jpg mp4 npy o otf pdf png so "
                  "tflite ttf wav webp woff woff2 zip",
                  ' '));
  return extensions.contains(path::extension(name).substr(1).lower()) ||
         name.starts_with("README") || name.starts_with("LICENSE") ||
         name.starts_with("Makefile") || name == "CMakeLists.txt";
}

static bool isTemplateName(StringRef name) {
  SmallVector<StringRef> words;
  llvm::SplitString(name, words, "._-");
  return name.ends_with(".in") || llvm::any_of(words, [](StringRef word) {
           return llvm::is_contained<StringRef>({"template", "tmpl", "tpl"},
                                                word.lower());
         });
}

/// Whether one of the first lines starts as a field does, and none before it is
/// a section of an INI file. A file with a mistake passes too.
static bool mayBeTextFormat(StringRef text) {
  text = text.take_front(16 << 10);
  text.consume_front(byteOrderMark);
  if (text.contains('\0') || text.starts_with("#!"))
    return false;
  constexpr unsigned maxLines = 5;
  unsigned count = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    line = line.trim();
    if (line.empty() || line.starts_with("#") || line.starts_with("//"))
      continue;
    StringRef rest = line.starts_with("[")
                         ? line.split(']').second
                         : line.drop_while([](char c) {
                             return llvm::isAlnum(c) || c == '_';
                           });
    StringRef next =
        text.drop_front(line.end() - rest.size() - text.begin()).ltrim();
    if (rest.size() != line.size() && !next.empty() &&
        StringRef(":{<").contains(next[0]))
      return true;
    if (line.starts_with("[") || ++count == maxLines)
      return false;
  }
  return false;
}

/// Whether \p text has more syntax errors than a config with mistakes would.
/// This is far quicker than the parser's search for repairs.
static bool isOfOtherLanguage(StringRef text) {
  constexpr ptrdiff_t maxErrors = 4;
  return llvm::count_if(syntax::parseTextProtoTree(text).allNodes(),
                        std::mem_fn(&syntax::TreeNode::isIncomplete)) >
         maxErrors;
}

/// The kind of file that \p text is, if one of its \p errors points to another
/// language and not to a mistake. Otherwise it is empty.
static StringRef findForeignKind(StringRef text, ArrayRef<Diagnostic> errors) {
  for (const Diagnostic &error : errors) {
    StringRef around =
        text.substr(std::max<size_t>(error.location.offset, 1) - 1, 3);
    if (!error.location.line)
      continue;
    // The quotes in a template's action end the string that holds it.
    StringRef line = error.location.excerpt;
    if (around.contains("{{") ||
        (line.contains("}}") &&
         line.split("{{").second.split("}}").first.contains('"')) ||
        around.contains("{%") || around.contains("<%"))
      return "templates in another language, such as Jinja or Go's";
    if (around.contains("<<"))
      return "files with '<<END' strings, which only TensorFlow's tools read";
  }
  return {};
}

/// Fills in \p config from its file. Returns whether that may be text format.
static bool examine(Config &config, StringRef file, FileSystem &files) {
  SourceManager sources(&files);
  DiagnosticOptions options{.hidesWarnings = true};
  DiagnosticEngine diags(sources, options);
  SourceBuffer *buffer = sources.readFile(file, diags, /*mayMap=*/true);
  if (!buffer || (!config.isWalked && !mayBeTextFormat(buffer->text())))
    return config.isWalked;

  StringRef text = buffer->text();
  config.isLikely =
      config.isWalked || frontend::mayHoldConfig(path::extension(file));
  if (!config.isLikely && isOfOtherLanguage(text))
    return false;
  config.isNamedAsTemplate = isTemplateName(path::filename(file));
  frontend::Header header = frontend::readHeader(text);
  config.headerMessage = header.message;
  config.headerFiles.assign(header.files.begin(), header.files.end());
  config.schemaOfName = dialect::schemaOfFileName(file, buffer, files);
  config.hasPlaceholdersAnywhere = !syntax::findPlaceholder(text).empty();

  Arena arena;
  diags.suppress(rule::UnfilledPlaceholder);
  config.shape = readShape(*buffer, {diags, arena});
  config.hasPlaceholders = diags.suppressedCount() != 0;
  config.syntaxErrors = diags.errorCount();
  config.foreignKind = findForeignKind(text, diags.take());
  return true;
}

namespace {
/// Sorts the files of a tree by their names, and then reads the candidates.
class Surveyor {
public:
  Surveyor(StringRef root, ArrayRef<std::string> trackedFiles,
           DiagnosticEngine &diags)
      : start(joinPath(root, "")), diags(diags), files(diags.sources().files()),
        rules(files, trackedFiles) {}

  Survey run(unsigned jobs) &&;

private:
  void enter(StringRef directory, const Listing &listing);
  /// For a directory, returns whether to walk it.
  bool visit(StringRef file, const DirectoryEntry &entry);
  bool addIfIgnored(StringRef name, StringRef parent);
  void examineCandidates(unsigned jobs);

  std::string start; ///< The root, with a `/` unless it is empty.
  DiagnosticEngine &diags;
  FileSystem &files;
  IgnoreRules rules;
  Survey survey;
  std::vector<Config> candidates;
  /// For each ignored directory, the outermost one that is ignored.
  llvm::StringMap<std::string> ignoredAs;
  llvm::StringSet<> inOtherProject;
};
} // namespace

void Surveyor::enter(StringRef directory, const Listing &listing) {
  StringRef name = directory.substr(start.size());
  if (listing.error)
    diags.report(PresumedLoc{directory.str()}, rule::Io,
                 "cannot read the directory: {}", listing.error.message());
  if (const DirectoryEntry *entry = listing.find(".gitignore");
      entry && entry->kind == DirectoryEntry::File)
    rules.read(joinPath(directory, entry->name), name, diags);
  if (!name.empty() && (listing.find(dialect::projectFileName) ||
                        inOtherProject.contains(path::parent_path(name))))
    inOtherProject.insert(name);
}

/// The \p name of a directory ends in `/`.
bool Surveyor::addIfIgnored(StringRef name, StringRef parent) {
  std::string outermost = ignoredAs.lookup(parent);
  if (outermost.empty() && rules.ignores(name))
    outermost = name;
  if (outermost.empty())
    return false;
  if (name.consume_back("/"))
    ignoredAs[name] = outermost;
  else
    survey.ignored[outermost].push_back(name.str());
  return true;
}

bool Surveyor::visit(StringRef file, const DirectoryEntry &entry) {
  StringRef relative = file.substr(start.size());
  StringRef parent = path::parent_path(relative);
  std::string name = relative.str();
  if (entry.kind == DirectoryEntry::Directory)
    name += '/';
  if (addIfIgnored(name, parent))
    return true;

  bool isFile = entry.kind == DirectoryEntry::File;
  if (isFile && relative.ends_with(".proto")) {
    survey.protoFiles.push_back(name);
    return true;
  }
  if (frontend::isNeverWalked(entry.name))
    return false;
  if (inOtherProject.contains(parent))
    return true;

  const dialect::Language *language = dialect::languageOfExtension(relative);
  bool hasOwnSchema = language && language->schema;
  if (isFile && !hasOwnSchema && !isOfOtherKind(entry.name))
    candidates.push_back(
        {.path = name, .isWalked = language == &dialect::textProto});
  else
    survey.others.push_back(name);
  survey.selfTypedCount += isFile && hasOwnSchema && language->isWalked;
  return true;
}

void Surveyor::examineCandidates(unsigned jobs) {
  std::ranges::sort(candidates, {}, &Config::path);
  SmallVector<bool> isConfig(candidates.size());
  parallelFor(candidates.size(), jobs, [&](size_t index) {
    isConfig[index] =
        examine(candidates[index], start + candidates[index].path, files);
  });
  for (auto [candidate, isKept] : llvm::zip_equal(candidates, isConfig))
    if (isKept)
      survey.configs.push_back(std::move(candidate));
    else
      survey.others.push_back(std::move(candidate.path));
}

Survey Surveyor::run(unsigned jobs) && {
  DirectoryCache listings(files);
  TreeWalk(listings).run(start, std::bind_front(&Surveyor::enter, this),
                         std::bind_front(&Surveyor::visit, this));
  llvm::sort(survey.protoFiles);
  examineCandidates(jobs);
  return std::move(survey);
}

Survey init::surveyTree(StringRef root, ArrayRef<std::string> trackedFiles,
                        unsigned jobs, DiagnosticEngine &diags) {
  return Surveyor(root, trackedFiles, diags).run(jobs);
}
