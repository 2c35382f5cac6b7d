//===- SchemaChoice.cpp - Finding the schema of an input ------------------===//
#include "SchemaChoice.h"
#include "cfgc/Basic/FileSystem.h"
#include "cfgc/Frontend/Languages.h"
#include "cfgc/Frontend/Workspace.h"
#include "cfgc/Syntax/TextProto.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::frontend;
using schema::MessageType;
namespace path = llvm::sys::path;

namespace {
/// The `# proto-...:` comments, as pieces of the input.
struct Header {
  std::vector<StringRef> files;
  StringRef message;
};

class Chooser {
public:
  explicit Chooser(Document &document)
      : input(document.path), buffer(*document.inputs[0].buffer),
        settings(document.settings), workspace(document.workspace),
        files(workspace.files), diags(document.diags),
        isText(document.inputs[0].language == &textProto &&
               !settings.builtinSchema) {}

  SchemaChoice choose();

private:
  SchemaChoice byFileName() const;
  bool addHeaderFile(StringRef name, schema::Sources &sources) const;
  const MessageType *findRoot(const schema::Pool &pool, StringRef name);
  SchemaChoice giveUp(StringRef declared, const std::string &why);

  StringRef input;
  const SourceBuffer &buffer;
  const Settings &settings;
  Workspace &workspace;
  FileSystem &files;
  DiagnosticEngine &diags;
  bool isText;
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
              dialect->schemaForFile(input, isText ? &buffer : nullptr, files))
        return {
            .type = &schema->root(), .builtin = schema, .isByFileName = true};
  return {};
}

static std::string directoryOf(StringRef file) {
  StringRef directory = path::parent_path(file);
  return directory.empty() ? "." : directory.str();
}

static void addImportDirectory(StringRef directory, schema::Sources &sources) {
  if (!llvm::is_contained(sources.importDirectories, directory))
    sources.importDirectories.push_back(directory.str());
}

/// One spelling for the many that lead to a file, so that it is loaded once.
static std::string simplifyPath(FileSystem &files, StringRef path) {
  llvm::SmallString<128> simple(path);
  path::remove_dots(simple, /*remove_dot_dot=*/true);
  if (simple.empty())
    simple = ".";
  // After a symbolic link, `..` leads somewhere else.
  if (path.contains("..") && identify(files, path) != identify(files, simple))
    return realPath(files, path);
  return simple.str().str();
}

/// Looks beside the input, in the import roots, then in each directory above.
bool Chooser::addHeaderFile(StringRef name, schema::Sources &sources) const {
  auto tryIn = [&](StringRef directory) {
    std::string file =
        path::is_absolute(name) ? name.str() : joinPath(directory, name);
    if (!isRegularFile(files, file))
      return false;
    sources.protoFiles.push_back(simplifyPath(files, file));
    // The root of `../../x.proto` is two directories up, wherever the input is.
    std::string root = directory.str();
    for (StringRef rest = name; rest.consume_front("../");)
      root = joinPath(root, "..");
    if (!path::is_absolute(name))
      addImportDirectory(simplifyPath(files, root), sources);
    return true;
  };
  if (tryIn(directoryOf(input)) ||
      llvm::any_of(std::vector(sources.importDirectories), tryIn))
    return true;
  // Directories within the path as given keep the names that the user knows.
  StringRef directory = path::parent_path(path::parent_path(input));
  for (; !directory.empty() && !input.contains("..");
       directory = path::parent_path(directory))
    if (tryIn(directory))
      return true;
  std::string absolute = absolutePath(files, directoryOf(input));
  for (directory = absolute; !directory.empty();
       directory = path::parent_path(directory))
    if (tryIn(directory))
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
  if (!choice.type)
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
  schema::Sources sources = settings.schemaFiles;
  if (sources.importDirectories.empty())
    sources.importDirectories.emplace_back(".");
  bool hasFileOption = sources.hasFiles();
  if (!hasFileOption && header.files.empty()) {
    if (!header.message.empty() && settings.message.empty())
      return giveUp(header.message,
                    "no '# proto-file:' says where this message is");
    SchemaChoice choice = settings.builtinSchema
                              ? chooseBuiltin(*settings.builtinSchema)
                              : byFileName();
    if (settings.message.empty())
      choice.isInferred = !choice.type;
    else if (choice.type)
      choice.type = findRoot(*choice.type->pool, settings.message);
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

  if (!hasFileOption || settings.schemaFiles.importDirectories.empty())
    for (StringRef file : sources.protoFiles)
      addImportDirectory(directoryOf(file), sources);

  SchemaChoice choice{.loaded = workspace.loadSchema(sources, settings)};
  const schema::Pool *pool = choice.loaded->pool.get();
  if (!pool)
    return choice;
  if (!settings.message.empty()) {
    choice.type = findRoot(*pool, settings.message);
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

SchemaChoice frontend::findSchema(Document &document) {
  const Settings &settings = document.settings;
  const Language &language = *document.inputs[0].language;
  if (!language.schema)
    return settings.infersSchema ? SchemaChoice{.isInferred = true}
                                 : Chooser(document).choose();
  if ((!settings.builtinSchema || settings.builtinSchema == language.schema) &&
      !settings.infersSchema && !settings.schemaFiles.hasFiles())
    return chooseBuiltin(*language.schema);
  document.diags.report(
      PresumedLoc{document.inputs[0].buffer->name().str()}, rule::Usage,
      "the language '{}' has a schema of its own, and takes no other",
      language.name);
  return {};
}
