//===- Loader.cpp - Finding the files of a schema, imports first ----------===//
#include "cfgc/Schema/Loader.h"
#include "Linker.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Schema/BuiltinFiles.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::schema;
namespace path = llvm::sys::path;

namespace {
class Loader {
public:
  Loader(ArrayRef<ImportDirectory> directories, FileCache &cache)
      : directories(directories), cache(cache),
        diags(*cache.sources, cache.options) {}

  void loadDescriptorSets(ArrayRef<std::string> filePaths);
  void loadProtoFile(StringRef filePath);
  void loadBuiltin(const BuiltinFile &file) {
    link(add(file.name, cache.addText(file.name, file.text)));
  }

  LoadedSchema finish();

private:
  struct Input {
    StringRef name;
    const SourceBuffer *buffer; ///< Null unless it is a `.proto` file.
    const proto::File &tree;
    bool isFromSet = false;
    enum : uint8_t { Unlinked, BeingLinked, Linked } state = Unlinked;
    std::vector<Input *> imports;   ///< Null for one that has failed.
    SmallVector<size_t, 0> missing; ///< Indexes `missingImports`.
    Unit *unit = nullptr;
  };
  struct MissingImport {
    const proto::Import &statement;
    bool isFromSet;
    /// The first name that could not be resolved without it.
    std::optional<proto::Name> neededFor;
  };

  FileSystem &files() const { return cache.sources->files(); }
  void use(const CachedFile &file);
  Input &add(StringRef name, CachedFile &file);
  Input *findByName(StringRef name, bool searchesDirectories);
  StringRef importNameOf(StringRef filePath);
  void report(const MissingImport &missing);
  Input *resolveImport(const proto::Import &statement);
  bool admit(const Input &input);
  void linkOne(Input &input);
  void link(Input &root);

  std::vector<ImportDirectory> directories;
  FileCache &cache;
  DiagnosticEngine diags;
  std::unique_ptr<Pool> pool = std::make_unique<Pool>();
  Linker linker{*pool, diags};
  LoadedSchema result;

  std::deque<Input> inputs;
  llvm::StringMap<Input *> byName;
  llvm::DenseMap<const CachedFile *, Input *> byFile;
  std::vector<MissingImport> missingImports;
  SmallVector<Input *> importChain;
  size_t declarations = 0;
};
} // namespace

void Loader::use(const CachedFile &file) {
  llvm::append_range(result.diagnostics, file.diagnostics);
  if (file.text && !file.path.empty())
    result.filesRead.push_back(file.path);
}

Loader::Input &Loader::add(StringRef name, CachedFile &file) {
  Input *&input = byFile[&file];
  if (!input) {
    input = &inputs.emplace_back(name, file.text, cache.parse(file));
    use(file);
  }
  return *input;
}

Loader::Input *Loader::findByName(StringRef name, bool searchesDirectories) {
  Input *&input = byName[name];
  auto search = [&](StringRef spelling) {
    if (!input && searchesDirectories && !directories.empty())
      if (std::optional<std::string> path =
              findImport(spelling, directories, files()))
        input = &add(name, cache.read(*path));
  };
  search(name);
  for (const BuiltinFile &file : builtinFiles())
    if (!input && file.name == name)
      input = &add(name, cache.addText(name, file.text));
  llvm::for_each(shorterNames(name), search);
  return input;
}

/// The name by which other files would import \p filePath.
StringRef Loader::importNameOf(StringRef filePath) {
  std::string file = absolutePath(files(), filePath);
  for (const ImportDirectory &directory : directories)
    if (StringRef rest = file;
        rest.consume_front(absolutePath(files(), directory.path)) &&
        rest.consume_front("/"))
      return pool->save(joinPath(directory.prefix, rest));
  return path::filename(filePath);
}

void Loader::report(const MissingImport &missing) {
  const proto::Import &statement = missing.statement;
  DiagnosticBuilder report = diags.report(
      statement.range, missing.neededFor ? rule::Schema : rule::MissingImport,
      "cannot find the import '{}'{}", statement.path,
      missing.neededFor ? "" : ", but no field needs it");
  if (!missing.neededFor)
    return;
  report.note(missing.neededFor->range(), "no other file defines '{}'",
              missing.neededFor->text());
  if (missing.isFromSet) {
    report.note({},
                "the descriptor set must hold all that its files import, as "
                "protoc's --include_imports makes it");
    return;
  }
  StringRef directory = path::parent_path(statement.path);
  NameMatcher matcher(path::stem(statement.path));
  for (const BuiltinFile &file : builtinFiles())
    if (path::parent_path(file.name) == directory)
      matcher.consider(path::stem(file.name));
  std::vector<StringRef> searched;
  for (const ImportDirectory &place : directories)
    if (place.pathOf(statement.path))
      searched.push_back(place.path);
  if (std::string meant = formatText("{}/{}.proto", directory, matcher.best());
      !matcher.best().empty())
    report.suggestInPlaceOf(statement.path, meant);
  else
    report.note({},
                "looked under {}; add the directory that holds it with -I or "
                "'import_dir'",
                joinQuoted(searched, "and"));
}

/// The file that \p statement names. Null if it is missing, or after an error.
Loader::Input *Loader::resolveImport(const proto::Import &statement) {
  Input &importer = *importChain.back();
  Input *input = findByName(statement.path, !importer.isFromSet);
  if (!input) {
    importer.missing.push_back(missingImports.size());
    missingImports.push_back({statement, importer.isFromSet});
  }
  if (!input || input->state != Input::BeingLinked)
    return input;
  std::string cycle;
  for (const Input *link :
       llvm::make_range(llvm::find(importChain, input), importChain.end()))
    cycle += link->name.str() + " -> ";
  diags.report(statement.range, rule::Schema, "the imports form a cycle: {}{}",
               cycle, input->name);
  return nullptr;
}

/// Counts the declarations of \p input, and reports the first file too many.
bool Loader::admit(const Input &input) {
  if (declarations > limits::declarations)
    return false;
  const proto::File &tree = input.tree;
  declarations += tree.messages.size() + tree.enums.size() + tree.fields.size();
  for (const proto::Enum &enumeration : tree.enums)
    declarations += enumeration.values.size();
  if (declarations <= limits::declarations)
    return true;
  diags.report(PresumedLoc{input.name.str()}, rule::Limit,
               "the schema has more than {} types, fields and enum values",
               limits::declarations);
  return false;
}

void Loader::linkOne(Input &input) {
  SmallVector<Unit *> units;
  for (const Input *imported : input.imports) {
    units.push_back(imported ? imported->unit : nullptr);
    if (imported)
      for (size_t index : imported->missing)
        if (missingImports[index].statement.isPublic &&
            !llvm::is_contained(input.missing, index))
          input.missing.push_back(index);
  }
  input.unit = &linker.link(input.name, input.buffer, input.tree, units);
  if (linker.unresolved)
    for (size_t index : input.missing)
      if (!missingImports[index].neededFor)
        missingImports[index].neededFor = linker.unresolved;
}

/// Links \p root after all that it imports, depth first and without recursion.
void Loader::link(Input &root) {
  auto enter = [&](Input *input) {
    if (!input || input->state != Input::Unlinked)
      return;
    input->state = Input::BeingLinked;
    importChain.push_back(input);
  };
  for (enter(&root); !importChain.empty();) {
    Input &input = *importChain.back();
    if (size_t next = input.imports.size(); next != input.tree.imports.size()) {
      enter(
          input.imports.emplace_back(resolveImport(input.tree.imports[next])));
      continue;
    }
    if (admit(input))
      linkOne(input);
    input.state = Input::Linked;
    importChain.pop_back();
  }
}

void Loader::loadDescriptorSets(ArrayRef<std::string> filePaths) {
  std::vector<Input *> added;
  for (StringRef filePath : filePaths) {
    CachedFile &set = cache.read(filePath);
    cache.parseDescriptorSet(set);
    use(set);
    if (!set.text)
      return;
    for (const auto &[name, tree] : set.trees)
      // Sets may share files.
      if (Input *&input = byName[name]; !input)
        added.push_back(input = &inputs.emplace_back(name, nullptr, tree,
                                                     /*isFromSet=*/true));
  }
  for (Input *input : added)
    link(*input);
}

void Loader::loadProtoFile(StringRef filePath) {
  StringRef name = importNameOf(filePath);
  if (Input *known = byName.lookup(name); known && known->isFromSet)
    return;
  // As with protoc, the path may also be one that an import would give.
  if (!exists(files(), filePath))
    if (Input *input = findByName(filePath, path::is_relative(filePath)))
      return link(*input);
  Input &input = add(name, cache.read(filePath));
  if (std::optional<std::string> implied =
          impliedDirectory(filePath, input.tree.package.text());
      implied && !llvm::is_contained(directories, ImportDirectory{*implied}))
    directories.push_back({*implied});
  link(input);
}

LoadedSchema Loader::finish() {
  for (const MissingImport &missing : missingImports)
    report(missing);
  llvm::append_range(result.diagnostics, diags.take());
  // The order in which the cache has read the files depends on the threads.
  std::ranges::stable_sort(
      result.diagnostics, {}, [&](const Diagnostic &diagnostic) {
        return std::pair(llvm::find(result.filesRead, diagnostic.location.file),
                         diagnostic.order);
      });
  if (llvm::is_contained(llvm::map_range(result.diagnostics,
                                         std::mem_fn(&Diagnostic::severity)),
                         Severity::Error)) {
    for (const MessageType &type : pool->messages())
      result.messageNames.push_back(type.fullName.str());
  } else {
    pool->finish();
    pool->sources = cache.sources;
    result.pool = std::move(pool);
  }
  return std::move(result);
}

LoadedSchema schema::load(const Sources &sources, FileCache &cache) {
  Loader loader(sources.importDirectories, cache);
  loader.loadDescriptorSets(sources.descriptorSets);
  for (StringRef filePath : sources.protoFiles)
    loader.loadProtoFile(filePath);
  LoadedSchema loaded = loader.finish();
  loaded.sources = sources;
  return loaded;
}

static std::unique_ptr<Pool> loadFaultless(ArrayRef<BuiltinFile> files) {
  FileCache cache(nullptr);
  Loader loader({}, cache);
  for (const BuiltinFile &file : files)
    loader.loadBuiltin(file);
  LoadedSchema loaded = loader.finish();
  assert(loaded.pool && "an embedded schema is wrong");
  return std::move(loaded.pool);
}

std::unique_ptr<Pool> schema::loadEmbedded(StringRef name, StringRef text) {
  return loadFaultless(BuiltinFile{name, text});
}

bool schema::isBuiltinFile(StringRef name) {
  return llvm::any_of(builtinFiles(), [&](const BuiltinFile &file) {
    return file.name == name;
  });
}

const MessageType *schema::findWellKnownMessage(StringRef fullName) {
  if (!fullName.starts_with("google.protobuf."))
    return nullptr;
  // Never destroyed, which would only slow the exit down.
  static const Pool *const pool = loadFaultless(builtinFiles()).release();
  return pool->findMessage(fullName);
}

const MessageType *schema::resolveTypeUrl(const Pool &pool, StringRef url) {
  // Searching forwards is the quicker way, since names are long.
  StringRef name = url;
  for (size_t slash; (slash = name.find('/')) != StringRef::npos;)
    name = name.drop_front(slash + 1);
  if (url.size() - name.size() < 2)
    return nullptr;
  const MessageType *type = pool.findMessage(name);
  return type ? type : findWellKnownMessage(name);
}
