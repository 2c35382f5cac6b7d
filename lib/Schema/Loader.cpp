//===- Loader.cpp - Finding the files of a schema, imports first ----------===//
#include "cfgc/Schema/Loader.h"
#include "BuiltinFiles.h"
#include "DescriptorSet.h"
#include "Linker.h"
#include "cfgc/Basic/Limits.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::schema;
using llvm::sys::fs::UniqueID;
namespace path = llvm::sys::path;

namespace {
class Loader {
public:
  Loader(ArrayRef<std::string> roots, FileSystem *files,
         const DiagnosticOptions &options, syntax::ParserKind parser)
      : roots(roots), sources(std::make_shared<SourceManager>(files)),
        diags(*sources, options), context{diags, arena, parser} {}

  void loadDescriptorSets(ArrayRef<std::string> filePaths);
  void loadProtoFile(StringRef filePath);
  void loadText(StringRef name, StringRef text) { link(addText(name, text)); }
  void loadBuiltinFiles();

  LoadedSchema finish();

private:
  struct Input {
    StringRef name;
    const SourceBuffer *buffer;      ///< Null unless it is a `.proto` file.
    std::optional<proto::File> tree; ///< Until it is linked.
    bool isFromSet = false;
    bool isBeingLinked = false;
    std::vector<Input *> imports; ///< Null for one that has failed.
    Unit *unit = nullptr;
  };

  Input &add(StringRef name, SourceBuffer *buffer);
  Input &addText(StringRef name, StringRef text);
  Input &addFile(StringRef name, StringRef filePath, UniqueID id);
  Input *findUnderRoots(StringRef name);
  Input *findImport(StringRef name, bool searchesRoots);
  StringRef importNameOf(StringRef filePath);
  void reportMissing(const proto::Import &statement, const Input &importer);
  Input *resolveImport(const proto::Import &statement);
  bool admit(const Input &input);
  void link(Input &root);

  ArrayRef<std::string> roots;
  Arena arena;
  std::shared_ptr<SourceManager> sources;
  DiagnosticEngine diags;
  syntax::ParseContext context;
  std::unique_ptr<Pool> pool = std::make_unique<Pool>();
  Linker linker{*pool, context.diags};

  std::deque<Input> inputs;
  llvm::StringMap<Input *> byName;
  std::map<UniqueID, Input *> byIdentity;
  SmallVector<Input *> importChain;
  size_t declarations = 0;
};
} // namespace

Loader::Input &Loader::add(StringRef name, SourceBuffer *buffer) {
  return inputs.emplace_back(name, buffer,
                             buffer ? proto::parse(*buffer, context)
                                    : proto::File{.isDamaged = true});
}

Loader::Input &Loader::addText(StringRef name, StringRef text) {
  return add(name, &context.sources().addText(name, text));
}

Loader::Input &Loader::addFile(StringRef name, StringRef filePath,
                               UniqueID id) {
  Input *&input = byIdentity[id];
  if (!input)
    input = &add(name, context.sources().readFile(filePath, context.diags));
  return *input;
}

Loader::Input *Loader::findUnderRoots(StringRef name) {
  for (StringRef root : roots) {
    // `-` alone would be standard input.
    llvm::SmallString<128> candidate(root == "." && name != "-" ? "" : root);
    path::append(candidate, name);
    if (isRegularFile(context.files(), candidate))
      return &addFile(
          name, candidate,
          identify(context.files(), candidate).value_or(UniqueID()));
  }
  return nullptr;
}

Loader::Input *Loader::findImport(StringRef name, bool searchesRoots) {
  Input *&input = byName[name];
  if (!input && searchesRoots)
    input = findUnderRoots(name);
  for (const BuiltinFile &file : builtinFiles())
    if (!input && file.name == name)
      input = &addText(name, file.text);
  return input;
}

/// The name by which other files would import \p filePath.
StringRef Loader::importNameOf(StringRef filePath) {
  std::string file = absolutePath(context.files(), filePath);
  for (StringRef root : roots)
    if (StringRef rest = file;
        rest.consume_front(absolutePath(context.files(), root)) &&
        rest.consume_front("/"))
      return arena.save(rest);
  return path::filename(filePath);
}

void Loader::reportMissing(const proto::Import &statement,
                           const Input &importer) {
  DiagnosticBuilder report =
      context.diags.report(statement.range, rule::Schema,
                           "cannot find the import '{}'", statement.path);
  if (importer.isFromSet) {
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
  if (std::string meant = formatText("{}/{}.proto", directory, matcher.best());
      !matcher.best().empty())
    report.suggestInPlaceOf(statement.path, meant);
  else
    report.note({}, "looked under {}; add the directory that holds it with -I",
                joinQuoted(roots, "and"));
}

/// The file that \p statement names. Null after an error.
Loader::Input *Loader::resolveImport(const proto::Import &statement) {
  const Input &importer = *importChain.back();
  Input *input = findImport(statement.path, !importer.isFromSet);
  if (!input)
    reportMissing(statement, importer);
  if (!input || !input->isBeingLinked)
    return input;
  std::string cycle;
  for (const Input *link :
       llvm::make_range(llvm::find(importChain, input), importChain.end()))
    cycle += link->name.str() + " -> ";
  context.diags.report(statement.range, rule::Schema,
                       "the imports form a cycle: {}{}", cycle, input->name);
  return nullptr;
}

/// Counts the declarations of \p input, and reports the first file too many.
bool Loader::admit(const Input &input) {
  if (declarations > limits::declarations)
    return false;
  const proto::File &tree = *input.tree;
  declarations += tree.messages.size() + tree.enums.size() + tree.fields.size();
  for (const proto::Enum &enumeration : tree.enums)
    declarations += enumeration.values.size();
  if (declarations <= limits::declarations)
    return true;
  context.diags.report(
      PresumedLoc{input.name.str()}, rule::Limit,
      "the schema has more than {} types, fields and enum values",
      limits::declarations);
  return false;
}

/// Links \p root after all that it imports, depth first and without recursion.
void Loader::link(Input &root) {
  auto enter = [&](Input *input) {
    if (!input || !input->tree)
      return;
    input->isBeingLinked = true;
    importChain.push_back(input);
  };
  for (enter(&root); !importChain.empty();) {
    Input &input = *importChain.back();
    if (size_t next = input.imports.size();
        next != input.tree->imports.size()) {
      enter(
          input.imports.emplace_back(resolveImport(input.tree->imports[next])));
      continue;
    }
    SmallVector<Unit *> units;
    for (const Input *imported : input.imports)
      units.push_back(imported ? imported->unit : nullptr);
    if (admit(input))
      input.unit = &linker.link(input.name, input.buffer, *input.tree, units);
    input.tree.reset();
    input.isBeingLinked = false;
    importChain.pop_back();
  }
}

void Loader::loadDescriptorSets(ArrayRef<std::string> filePaths) {
  std::vector<Input *> added;
  for (StringRef filePath : filePaths) {
    SourceBuffer *buffer = context.sources().readFile(filePath, context.diags);
    if (!buffer)
      return;
    for (auto &[name, tree] : readDescriptorSet(*buffer, context))
      // Sets may share files.
      if (Input *&input = byName[name]; !input) {
        input = &inputs.emplace_back(name, nullptr, std::move(tree),
                                     /*isFromSet=*/true);
        added.push_back(input);
      }
  }
  for (Input *input : added)
    link(*input);
}

void Loader::loadProtoFile(StringRef filePath) {
  StringRef name = importNameOf(filePath);
  if (Input *known = byName.lookup(name); known && known->isFromSet)
    return;
  if (std::optional<UniqueID> id = identify(context.files(), filePath))
    link(addFile(name, filePath, *id));
  // As with protoc, the path may also be one that an import would give.
  else if (Input *input = findImport(filePath, path::is_relative(filePath)))
    link(*input);
  else
    link(add(name, context.sources().readFile(filePath, context.diags)));
}

void Loader::loadBuiltinFiles() {
  for (const BuiltinFile &file : builtinFiles())
    link(*findImport(file.name, /*searchesRoots=*/false));
}

LoadedSchema Loader::finish() {
  if (diags.hasErrors()) {
    pool = nullptr;
  } else {
    pool->finish();
    pool->sources = sources;
  }
  return {std::move(pool), diags.take(), sources->filesRead().vec()};
}

LoadedSchema schema::load(const Sources &sources, FileSystem &files,
                          const DiagnosticOptions &options,
                          syntax::ParserKind parser) {
  Loader loader(sources.importDirectories, &files, options, parser);
  loader.loadDescriptorSets(sources.descriptorSets);
  for (StringRef filePath : sources.protoFiles)
    loader.loadProtoFile(filePath);
  return loader.finish();
}

static std::unique_ptr<Pool> loadFaultless(function_ref<void(Loader &)> load) {
  DiagnosticOptions options;
  Loader loader({}, nullptr, options, syntax::ParserKind::Fast);
  load(loader);
  LoadedSchema loaded = loader.finish();
  assert(loaded.pool && "an embedded schema is wrong");
  return std::move(loaded.pool);
}

std::unique_ptr<Pool> schema::loadEmbedded(StringRef name, StringRef text) {
  return loadFaultless([&](Loader &loader) { loader.loadText(name, text); });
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
  static const Pool *const pool = loadFaultless([](Loader &loader) {
                                    loader.loadBuiltinFiles();
                                  }).release();
  return pool->findMessage(fullName);
}

const MessageType *schema::resolveTypeUrl(const Pool &pool, StringRef url) {
  auto [prefix, name] = url.rsplit('/');
  if (prefix.empty())
    return nullptr;
  const MessageType *type = pool.findMessage(name);
  return type ? type : findWellKnownMessage(name);
}
