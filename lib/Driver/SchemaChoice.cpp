//===- SchemaChoice.cpp - Finding the schema of an input ------------------===//
#include "SchemaChoice.h"
#include "cfgc/Basic/Directory.h"
#include "cfgc/Syntax/TextProto.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::driver;
using schema::MessageType;
namespace path = llvm::sys::path;

const LoadedSchema &SchemaCache::load(const schema::Sources &sources,
                                      const Options &options) {
  std::lock_guard lock(mutex);
  auto [entry, isNew] = loaded.try_emplace(sources);
  if (isNew) {
    SourceManager files;
    DiagnosticEngine diags(files, options.diagnostics);
    Arena arena;
    entry->second = {schema::load(sources, {diags, arena, options.parser}),
                     diags.take(), files.filesRead().vec()};
  }
  return entry->second;
}

namespace {
/// The `# proto-...:` comments, as pieces of the input.
struct Header {
  std::vector<StringRef> files;
  StringRef message;
};

class Chooser {
public:
  Chooser(StringRef input, const SourceBuffer &buffer, bool isText,
          const Options &options, SchemaCache &cache, DiagnosticEngine &diags)
      : input(input), buffer(buffer), isText(isText), options(options),
        cache(cache), diags(diags) {}

  SchemaChoice choose();

private:
  SchemaChoice byFileName() const;
  bool addHeaderFile(StringRef name, schema::Sources &sources) const;
  const MessageType *findRoot(const schema::Pool &pool, StringRef name);
  SchemaChoice giveUp(StringRef declared, const std::string &why);

  StringRef input;
  const SourceBuffer &buffer;
  bool isText;
  const Options &options;
  SchemaCache &cache;
  DiagnosticEngine &diags;
};
} // namespace

static Header readHeader(StringRef text) {
  Header header;
  syntax::scanLeadingComments(text, [&](StringRef comment) {
    auto [key, rest] = comment.ltrim("# \t").split(':');
    StringRef value = rest.trim();
    if (value.empty())
      return;
    if (key == "proto-file" || key == "proto-import")
      header.files.push_back(value);
    else if (key == "proto-message" && header.message.empty())
      header.message = value;
  });
  return header;
}

static SchemaChoice chooseBuiltin(const dialect::BuiltinSchema &schema) {
  return {.type = &schema.root(), .builtin = &schema};
}

SchemaChoice Chooser::byFileName() const {
  for (const dialect::Dialect *dialect : dialect::allDialects())
    if (dialect->schemaForFile)
      if (const auto *schema =
              dialect->schemaForFile(input, isText ? &buffer : nullptr))
        return {
            .type = &schema->root(), .builtin = schema, .isByFileName = true};
  return {};
}

static std::string folderOf(StringRef file) {
  StringRef folder = path::parent_path(file);
  return folder.empty() ? "." : folder.str();
}

static void addImportRoot(StringRef folder, schema::Sources &sources) {
  if (!llvm::is_contained(sources.importRoots, folder))
    sources.importRoots.push_back(folder.str());
}

/// One spelling for the many that lead to a file, so that it is loaded once.
static std::string simplifyPath(StringRef path) {
  llvm::SmallString<128> simple(path);
  path::remove_dots(simple, /*remove_dot_dot=*/true);
  if (simple.empty())
    simple = ".";
  // After a symbolic link, `..` leads somewhere else.
  if (path.contains("..") && !llvm::sys::fs::equivalent(path, simple))
    llvm::sys::fs::real_path(path, simple);
  return simple.str().str();
}

/// Looks beside the input, in the import roots, then in each folder above.
bool Chooser::addHeaderFile(StringRef name, schema::Sources &sources) const {
  auto tryIn = [&](StringRef folder) {
    std::string file =
        path::is_absolute(name) ? name.str() : joinPath(folder, name);
    if (!llvm::sys::fs::is_regular_file(file))
      return false;
    sources.protoFiles.push_back(simplifyPath(file));
    // The root of `../../x.proto` is two directories up, wherever the input is.
    std::string root = folder.str();
    for (StringRef rest = name; rest.consume_front("../");)
      root = joinPath(root, "..");
    if (!path::is_absolute(name))
      addImportRoot(simplifyPath(root), sources);
    return true;
  };
  if (tryIn(folderOf(input)) ||
      llvm::any_of(std::vector(sources.importRoots), tryIn))
    return true;
  // Folders within the path as given keep the names that the user knows.
  StringRef folder = path::parent_path(path::parent_path(input));
  for (; !folder.empty() && !input.contains("..");
       folder = path::parent_path(folder))
    if (tryIn(folder))
      return true;
  std::string absolute = absolutePath(folderOf(input));
  for (folder = absolute; !folder.empty(); folder = path::parent_path(folder))
    if (tryIn(folder))
      return true;
  if (!schema::isBuiltinFile(name))
    return false;
  sources.protoFiles.push_back(name.str());
  return true;
}

static std::vector<StringRef> namesEndingIn(const schema::Pool &pool,
                                            StringRef suffix) {
  std::vector<StringRef> names;
  for (const MessageType &type : pool.messages())
    if (StringRef name = type.fullName;
        name.consume_back(suffix) && (name.empty() || name.ends_with(".")))
      names.push_back(type.fullName);
  return names;
}

/// The messages that \p name may stand for. A header's is often outdated.
static std::vector<StringRef> findCandidates(const schema::Pool &pool,
                                             StringRef name, bool isGenerous) {
  name.consume_front(".");
  if (pool.findMessage(name))
    return {name};
  std::vector<StringRef> names = namesEndingIn(pool, name);
  if (names.empty() && isGenerous)
    return namesEndingIn(pool, name.substr(name.rfind('.') + 1));
  return names;
}

static std::string explainMiss(const schema::Pool &pool, StringRef name,
                               ArrayRef<StringRef> candidates) {
  if (!candidates.empty())
    return formatText("the message '{}' could be {}", name,
                      joinQuoted(candidates.take_front(10)));
  NameMatcher matcher(name);
  for (const MessageType &type : pool.messages())
    matcher.consider(name.contains('.') ? type.fullName : type.name());
  std::string why = formatText("the schema has no message '{}'", name);
  return matcher.best().empty()
             ? why
             : formatText("{}; did you mean '{}'?", why, matcher.best());
}

/// The message of `--message`.
const MessageType *Chooser::findRoot(const schema::Pool &pool, StringRef name) {
  std::vector<StringRef> candidates = findCandidates(pool, name, false);
  if (candidates.size() == 1)
    return pool.findMessage(candidates[0]);
  diags.report({}, rule::Usage, "{}", explainMiss(pool, name, candidates));
  return nullptr;
}

/// Inference is no way out, since it would change the shape of the output.
SchemaChoice Chooser::giveUp(StringRef declared, const std::string &why) {
  SchemaChoice choice = byFileName();
  if (choice.hasFailed())
    diags.report(buffer.rangeOf(declared), rule::Schema, "{}", why)
        .note({},
              "say where the schema is with -I or --proto and --message, or do "
              "without it with --schema=infer");
  else
    diags.report(buffer.rangeOf(declared), rule::UnusedHeader,
                 "{}, so the built-in schema '{}' is used", why,
                 choice.builtin->name);
  return choice;
}

SchemaChoice Chooser::choose() {
  Header header = isText ? readHeader(buffer.text()) : Header();
  schema::Sources sources;
  for (StringRef file : options.descriptorSets)
    sources.descriptorSets.push_back(file.str());
  for (StringRef root : options.importRoots)
    sources.importRoots.push_back(root.str());
  if (options.importRoots.empty())
    sources.importRoots.emplace_back(".");
  for (StringRef file : options.protoFiles)
    sources.protoFiles.push_back(file.str());

  bool hasFileOption =
      !options.protoFiles.empty() || !options.descriptorSets.empty();
  if (!hasFileOption && header.files.empty()) {
    if (!header.message.empty() && options.message.empty())
      return giveUp(header.message,
                    "no '# proto-file:' says where this message is");
    SchemaChoice choice =
        options.schema ? chooseBuiltin(*options.schema) : byFileName();
    if (options.message.empty())
      choice.isInferred = !choice.type;
    else if (choice.type)
      choice.type = findRoot(*choice.type->pool, options.message);
    else
      diags.report({}, rule::Usage,
                   "--message needs --proto or --descriptor-set");
    return choice;
  }
  if (!hasFileOption)
    for (StringRef file : header.files)
      if (!addHeaderFile(file, sources))
        return giveUp(file,
                      formatText("cannot find the schema file '{}'", file));

  if (!hasFileOption || options.importRoots.empty())
    for (StringRef file : sources.protoFiles)
      addImportRoot(folderOf(file), sources);

  SchemaChoice choice{.loaded = &cache.load(sources, options)};
  const schema::Pool *pool = choice.loaded->pool.get();
  if (!pool)
    return choice;
  if (!options.message.empty()) {
    choice.type = findRoot(*pool, options.message);
  } else if (!header.message.empty()) {
    std::vector<StringRef> candidates =
        findCandidates(*pool, header.message, true);
    if (candidates.size() != 1)
      return giveUp(header.message,
                    explainMiss(*pool, header.message, candidates));
    choice.type = pool->findMessage(candidates[0]);
  } else if (!hasFileOption) {
    return giveUp(header.files[0],
                  "no '# proto-message:' names a message of this file");
  } else {
    diags.report({}, rule::Usage,
                 "the schema needs --message to name the root message");
  }
  return choice;
}

SchemaChoice driver::chooseSchema(StringRef path, const SourceBuffer &buffer,
                                  const dialect::Language &language,
                                  const Options &options, SchemaCache &cache,
                                  DiagnosticEngine &diags) {
  if (language.schema) {
    if ((options.schema && options.schema != language.schema) ||
        options.infersSchema || !options.protoFiles.empty() ||
        !options.descriptorSets.empty()) {
      diags.report(
          Place{buffer.name().str()}, rule::Usage,
          "the language '{}' has a schema of its own, and takes no other",
          language.name);
      return {};
    }
    return chooseBuiltin(*language.schema);
  }
  if (options.infersSchema)
    return {.isInferred = true};
  bool readsHeader =
      language.parse == syntax::parseTextProto && !options.schema;
  return Chooser(path, buffer, readsHeader, options, cache, diags).choose();
}
