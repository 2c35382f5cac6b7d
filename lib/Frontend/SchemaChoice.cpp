//===- SchemaChoice.cpp - Finding the schema of an input ------------------===//
//
// A schema is some files and the name of a message. Each of the two comes from
// the first that gives it of the command line, the header comments and the
// project. If the files do not have the message, or there are none, it is
// searched among the `.proto` files under the import directories, and then
// among the built-in ones.
//
//===----------------------------------------------------------------------===//
#include "SchemaChoice.h"
#include "TypeSearch.h"
#include "cfgc/Basic/Sort.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Dialect/ProjectFile.h"
#include "cfgc/Frontend/Header.h"
#include "cfgc/Frontend/Workspace.h"

using namespace cfgc;
using namespace cfgc::frontend;
using schema::Definition;

namespace {
/// A name of a message, and who gave it.
struct Request {
  StringRef name;
  SchemaChoice::Source source = SchemaChoice::None;
};

class Chooser {
public:
  explicit Chooser(Document &document);

  SchemaChoice choose();

private:
  SchemaChoice byFileName() const;
  SchemaChoice byProject();
  SchemaChoice byHeader(const Header &header);
  SchemaChoice giveUpHeader(StringRef declared, const std::string &why);
  bool addProjectFiles();
  bool canSearch(StringRef name) const;
  SchemaChoice find(Request request);
  SchemaChoice findOrReport(Request request);
  std::string findNearest(StringRef name, const SchemaChoice &choice);

  Document &document;
  const SourceBuffer &buffer;
  const Settings &settings;
  DiagnosticEngine &diags;
  bool isText;
  SearchScope scope;
  schema::Sources sources;
  /// Why the last call of find gave no type, unless the schema has errors.
  std::string miss;
  std::string nearest; ///< The name that may have been meant.
};
} // namespace

Chooser::Chooser(Document &document)
    : document(document), buffer(*document.inputs[0].buffer),
      settings(document.settings), diags(document.diags),
      isText(document.inputs[0].language == &dialect::textProto &&
             !settings.builtinSchema),
      scope(scopeOf(document)), sources(settings.schemaFiles) {
  sources.importDirectories = scope.directories;
  if (scope.directories.empty() ||
      (sources.hasFiles() && settings.schemaFiles.importDirectories.empty())) {
    addImportDirectory(".", sources);
    for (StringRef file : settings.schemaFiles.protoFiles)
      addImportDirectory(schema::directoryOf(file), sources);
  }
}

static SchemaChoice chooseBuiltin(const dialect::BuiltinSchema &schema,
                                  SchemaChoice::Source source) {
  return {.type = &schema.root(), .builtin = &schema, .chosenBy = source};
}

SchemaChoice Chooser::byFileName() const {
  const dialect::BuiltinSchema *schema = dialect::schemaOfFileName(
      document.path, isText ? &buffer : nullptr, document.workspace.files);
  return schema ? chooseBuiltin(*schema, SchemaChoice::Name)
                : SchemaChoice{.isInferred = true};
}

/// It takes the full name, since `Type` or `Value` more likely means a message
/// whose file is missing.
static const schema::MessageType *findBuiltinMessage(StringRef name) {
  return schema::findWellKnownMessage(name.ltrim('.'));
}

/// Those of \p names that \p request may stand for. A header's is often
/// outdated.
static std::vector<StringRef> findCandidates(ArrayRef<StringRef> names,
                                             Request request) {
  StringRef name = request.name.ltrim('.');
  if (llvm::is_contained(names, name))
    return {name};
  if (findBuiltinMessage(name))
    return {};
  std::vector<StringRef> found;
  for (StringRef suffix : {name, schema::lastPartOf(name)}) {
    for (StringRef other : names)
      if (schema::endsInParts(other, suffix))
        found.push_back(other);
    if (!found.empty() || request.source != SchemaChoice::Header)
      break;
  }
  sortUnique(found);
  return found;
}

static std::vector<StringRef> messageNamesOf(const SchemaChoice &choice) {
  std::vector<StringRef> names;
  if (const schema::Pool *pool = choice.builtin  ? choice.builtin->root().pool
                                 : choice.loaded ? choice.loaded->pool.get()
                                                 : nullptr)
    for (const schema::MessageType &type : pool->messages())
      names.push_back(type.fullName);
  else if (choice.loaded)
    llvm::append_range(names, choice.loaded->messageNames);
  return names;
}

std::string Chooser::findNearest(StringRef name, const SchemaChoice &choice) {
  NameMatcher matcher(name);
  for (StringRef other : messageNamesOf(choice))
    matcher.consider(name.contains('.') ? other : schema::lastPartOf(other));
  if (!matcher.best().empty())
    return matcher.best().str();
  std::string builtin = "google.protobuf." + schema::lastPartOf(name).str();
  return schema::findWellKnownMessage(builtin)
             ? builtin
             : cacheOf(document).suggest(scope, name);
}

bool Chooser::canSearch(StringRef name) const {
  return !scope.directories.empty() || findBuiltinMessage(name);
}

/// Loads `sources`, and the file that has the message if they do not.
SchemaChoice Chooser::find(Request request) {
  SchemaChoice choice{.chosenBy = request.source, .wanted = request.name.str()};
  miss.clear();
  std::vector<StringRef> candidates;
  if (sources.hasFiles()) {
    choice.loaded = cacheOf(document).load(sources);
    const schema::Pool *pool = choice.loaded->pool.get();
    if (pool && (choice.type = pool->findMessage(request.name)))
      return choice;
    candidates = findCandidates(messageNamesOf(choice), request);
    if (candidates.size() == 1)
      choice.wanted = candidates[0];
    if (!pool)
      return choice;
  }

  std::vector<Definition> definitions;
  if (candidates.empty()) {
    definitions = cacheOf(document).find(scope, request.name);
    llvm::erase_if(definitions, std::mem_fn(&Definition::isExtension));
    candidates =
        findCandidates(llvm::to_vector_of<StringRef>(llvm::map_range(
                           definitions, std::mem_fn(&Definition::fullName))),
                       request);
  }
  if (const schema::MessageType *builtin = findBuiltinMessage(request.name);
      builtin && candidates.empty()) {
    candidates = {builtin->fullName};
    definitions = {{builtin->fullName.str(), builtin->file->name}};
  }
  if (candidates.empty()) {
    miss = formatText("{} message '{}'",
                      sources.hasFiles()
                          ? "the schema has no"
                          : "no .proto file under the import directories has a",
                      request.name);
    nearest = findNearest(request.name, choice);
    return choice;
  }
  if (candidates.size() != 1) {
    miss = formatText("the message '{}' could be {}", request.name,
                      joinQuoted(ArrayRef(candidates).take_front(10)));
    return choice;
  }

  choice.wanted = candidates[0];
  if (!definitions.empty()) {
    StringRef path;
    if (!(miss = findRivals(definitions, choice.wanted, path)).empty())
      return choice;
    addProtoFile(path, sources);
    choice.loaded = cacheOf(document).load(sources);
  }
  if (choice.loaded->pool)
    choice.type = choice.loaded->pool->findMessage(choice.wanted);
  return choice;
}

/// For a name that the command line or the project gives.
SchemaChoice Chooser::findOrReport(Request request) {
  SchemaChoice choice = find(request);
  if (miss.empty())
    return choice;
  if (request.source == SchemaChoice::Option)
    diags.report({}, rule::Usage, "{}", miss).suggest(nearest);
  else
    diags.reportShared(Diagnostic{
        &rule::Schema, Severity::Error, document.fromProject.message->location,
        nearest.empty() ? miss
                        : formatText("{}; did you mean '{}'?", miss, nearest)});
  return choice;
}

/// Returns false after an error.
bool Chooser::addProjectFiles() {
  const FileSettings &given = document.fromProject;
  for (const LocatedText *file : llvm::concat<const LocatedText *const>(
           given.protoFiles, given.descriptorSets))
    if (!schema::isBuiltinFile(file->text) &&
        !isRegularFile(document.workspace.schemaFiles, file->text))
      diags.reportShared(
          Diagnostic{&rule::ProjectSetting, Severity::Error, file->location,
                     formatText("there is no file '{}'", file->text)});
  for (const LocatedText *file : given.protoFiles)
    addProtoFile(file->text, sources);
  for (const LocatedText *file : given.descriptorSets)
    sources.descriptorSets.push_back(file->text);
  return !diags.hasErrors();
}

SchemaChoice Chooser::byProject() {
  const FileSettings &given = document.fromProject;
  if (given.builtinSchema)
    return chooseBuiltin(*given.builtinSchema, SchemaChoice::Project);
  if (given.infersSchema)
    return {.isInferred = true, .chosenBy = SchemaChoice::Project};
  if (!given.message)
    return byFileName();
  if (!sources.hasFiles() && !addProjectFiles())
    return {.chosenBy = SchemaChoice::Project, .wanted = given.message->text};
  return findOrReport({given.message->text, SchemaChoice::Project});
}

/// Inference is no way out, since it would change the shape of the output.
SchemaChoice Chooser::giveUpHeader(StringRef declared, const std::string &why) {
  StringRef message = readHeader(buffer.text()).message;
  StringRef meant = declared == message ? StringRef(nearest) : StringRef();
  SchemaChoice choice = Chooser(document).byProject();
  if (choice.chosenBy == SchemaChoice::None) {
    diags.report(buffer.rangeOf(declared), rule::Schema, "{}", why)
        .suggest(meant)
        .note({},
              "say where the schema is with -I or --proto and --message, or do "
              "without it with --schema=infer");
    return {.chosenBy = SchemaChoice::Header, .wanted = message.str()};
  }
  if (!choice.isInferred)
    diags
        .report(buffer.rangeOf(declared), rule::UnusedHeader,
                "{}, so {} is used", why,
                choice.builtin ? formatText("the built-in schema '{}'",
                                            choice.builtin->name)
                               : "the project's choice")
        .suggest(meant);
  return choice;
}

SchemaChoice Chooser::byHeader(const Header &header) {
  StringRef lost;
  if (!sources.hasFiles()) {
    for (StringRef file : header.files)
      if (!addHeaderFile(file, document.path, sources,
                         document.workspace.schemaFiles) &&
          lost.empty())
        lost = file;
    for (const std::string &file : sources.protoFiles)
      addImportDirectory(schema::directoryOf(file), sources);
  }
  if (!sources.hasFiles() && !addProjectFiles())
    return {};
  std::string why = formatText("cannot find the schema file '{}'", lost);
  if (!lost.empty() && scope.directories.empty())
    return giveUpHeader(lost, why);

  if (!settings.message.empty())
    return findOrReport({settings.message, SchemaChoice::Option});
  if (header.message.empty() && document.fromProject.message && lost.empty())
    return byProject();
  if (header.message.empty())
    return lost.empty()
               ? giveUpHeader(
                     header.files[0],
                     "no '# proto-message:' names a message of this file")
               : giveUpHeader(lost, why);
  if (!sources.hasFiles() && !canSearch(header.message))
    return giveUpHeader(header.message,
                        "no '# proto-file:' says where this message is");

  // Where the file is missing, a message of that name may be only a namesake.
  if (!lost.empty() && document.fromProject.hasType())
    return giveUpHeader(lost, why);
  SchemaChoice choice = find({header.message, SchemaChoice::Header});
  if (!miss.empty())
    return lost.empty() ? giveUpHeader(header.message, miss)
                        : giveUpHeader(lost, why);
  if (!lost.empty() && choice.type)
    diags.report(buffer.rangeOf(lost), rule::UnusedHeader,
                 "{}, so '{}' is searched by its name", why, header.message);
  return choice;
}

SchemaChoice Chooser::choose() {
  Header header = isText ? readHeader(buffer.text()) : Header();
  bool hasMessage = !settings.message.empty();
  if (!settings.schemaFiles.hasFiles()
          ? !header.files.empty() || (!hasMessage && !header.message.empty())
          : !hasMessage && !header.message.empty())
    return byHeader(header);

  if (!hasMessage) {
    if (settings.builtinSchema)
      return chooseBuiltin(*settings.builtinSchema, SchemaChoice::Option);
    if (settings.hasInput &&
        (!sources.hasFiles() || document.fromProject.message))
      return byProject();
    if (!sources.hasFiles())
      return {};
    SchemaChoice choice{.loaded = cacheOf(document).load(sources)};
    if (choice.loaded->pool && settings.hasInput)
      diags.report({}, rule::Usage,
                   "the schema needs --message to name the root message");
    return choice;
  }

  Request request{settings.message, SchemaChoice::Option};
  if (sources.hasFiles())
    return findOrReport(request);
  // The message may be another one of a built-in schema.
  const dialect::BuiltinSchema *builtin =
      settings.builtinSchema ? settings.builtinSchema
                             : document.fromProject.builtinSchema;
  SchemaChoice choice =
      builtin ? chooseBuiltin(*builtin, request.source) : byFileName();
  std::vector<StringRef> candidates =
      findCandidates(messageNamesOf(choice), request);
  if (candidates.size() == 1) {
    choice.type = choice.type->pool->findMessage(candidates[0]);
    return choice;
  }
  if (!settings.builtinSchema && canSearch(request.name))
    return addProjectFiles() ? findOrReport(request) : SchemaChoice();
  if (!choice.type)
    diags.report({}, rule::Usage,
                 "--message needs --proto, --descriptor-set, -I or a project");
  else if (candidates.empty())
    diags
        .report({}, rule::Usage, "the schema has no message '{}'", request.name)
        .suggest(findNearest(request.name, choice));
  else
    diags.report({}, rule::Usage, "the message '{}' could be {}", request.name,
                 joinQuoted(candidates));
  return {};
}

SchemaChoice frontend::findSchema(Document &document) {
  const Settings &settings = document.settings;
  const dialect::Language &language = *document.inputs[0].language;
  if (!language.schema) {
    SchemaChoice choice =
        settings.infersSchema
            ? SchemaChoice{.isInferred = true, .chosenBy = SchemaChoice::Option}
            : Chooser(document).choose();
    if (choice.loaded)
      document.diags.reportShared(choice.loaded->diagnostics);
    return choice;
  }
  if ((!settings.builtinSchema || settings.builtinSchema == language.schema) &&
      !settings.infersSchema && !settings.schemaFiles.hasFiles())
    return chooseBuiltin(
        *language.schema,
        &language == dialect::languageOfExtension(document.path)
            ? SchemaChoice::Name
        : &language == document.fromProject.language ? SchemaChoice::Project
                                                     : SchemaChoice::Option);
  document.diags.report(
      PresumedLoc{document.inputs[0].buffer->name().str()}, rule::Usage,
      "the language '{}' has a schema of its own, and takes no other",
      language.name);
  return {};
}
