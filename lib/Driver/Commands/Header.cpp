//===- Header.cpp - Compiling many configs into one C++ header ------------===//
#include "Commands/Commands.h"
#include "Output/Delivery.h"
#include "Output/Formats.h"
#include "cfgc/Dialect/Languages.h"

#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::driver;

/// The innermost directory that holds all \p inputs, or is the only one of
/// them.
static std::string findCommonDirectory(ArrayRef<StringRef> inputs,
                                       FileSystem &files) {
  std::string common = absolutePath(files, inputs[0]);
  for (StringRef input : inputs) {
    std::string directory = absolutePath(files, input);
    if (!isDirectory(files, input))
      directory = llvm::sys::path::parent_path(directory).str();
    while (
        !StringRef(joinPath(directory, "")).starts_with(joinPath(common, "")))
      common = llvm::sys::path::parent_path(common).str();
  }
  return common;
}

/// Both paths are absolute. A Triton model goes by its directory's name.
static std::string keyOf(StringRef config, StringRef commonDirectory) {
  namespace path = llvm::sys::path;
  std::string relative = relativePath(commonDirectory, config);
  if (path::filename(relative) != dialect::triton::configFileName)
    return withoutExtension(relative).str();
  StringRef model = path::parent_path(relative);
  return (model.empty() ? path::filename(commonDirectory) : model).str();
}

/// Gives the path of each config by its key, and reports a key that two have.
static std::map<std::string, std::string>
assignKeys(ArrayRef<std::string> configs, Session &session) {
  std::string common =
      findCommonDirectory(session.options.inputs, session.files);
  std::map<std::string, std::string> paths;
  for (const std::string &config : configs) {
    std::string absolute = absolutePath(session.files, config);
    auto [entry, isNew] = paths.try_emplace(keyOf(absolute, common), config);
    if (!isNew && absolutePath(session.files, entry->second) != absolute)
      session.diags.report({}, rule::Usage,
                           "'{}' and '{}' would both have the key '{}'",
                           entry->second, config, entry->first);
  }
  return paths;
}

/// Reports the first config whose message is not that of the others.
static bool haveOneMessage(ArrayRef<Document *> documents, Session &session) {
  const Document &first = *documents.front();
  auto describe = [](const frontend::SchemaChoice &choice) {
    return formatText("{} '{}'", choice.builtin ? "the built-in" : "a",
                      choice.type->fullName);
  };
  for (const Document *document : documents) {
    if (document->schema.isInferred)
      session.diags.report(
          PresumedLoc{document->path}, rule::Usage,
          "a header of many configs needs a real schema; give --proto and "
          "--message, or --schema");
    else if (describe(document->schema) != describe(first.schema))
      session.diags.report(PresumedLoc{document->path}, rule::Usage,
                           "the configs of a header need one type, but this is "
                           "{} and '{}' is {}",
                           describe(document->schema), first.path,
                           describe(first.schema));
    if (session.diags.hasErrors())
      return false;
  }
  return true;
}

/// Settings under which every config loads the files that any of them did.
static frontend::Settings uniteSchemas(ArrayRef<Document *> documents,
                                       frontend::Settings settings) {
  auto unite = [](auto &united, const auto &more) {
    for (const auto &item : more)
      if (!llvm::is_contained(united, item))
        united.push_back(item);
  };
  schema::Sources &united = settings.schemaFiles = {};
  for (const Document *document : documents) {
    const schema::Sources &own = document->schema.loaded->sources;
    unite(united.protoFiles, own.protoFiles);
    unite(united.importDirectories, own.importDirectories);
    unite(united.descriptorSets, own.descriptorSets);
  }
  settings.message = documents.front()->schema.type->fullName;
  settings.diagnostics.hidesWarnings = true; // They were given once.
  return settings;
}

/// Compiles the configs against one and the same schema. Empty after an error.
static std::vector<Document *>
compileAlike(const std::map<std::string, std::string> &paths,
             Session &session) {
  std::vector<Document *> documents;
  auto compile = [&](const frontend::Settings &settings) {
    documents.clear();
    for (StringRef path : llvm::make_second_range(paths))
      documents.push_back(&session.open(path, &settings));
    return session.advanceAllTo(Phase::Reshape) && !settings.isVerifying &&
           llvm::none_of(documents, [](const Document *document) {
             return document->diags.hasFailed();
           });
  };
  auto shareSchema = [&] {
    return llvm::all_of(documents, [&](const Document *document) {
      return document->schema.type == documents.front()->schema.type;
    });
  };

  const frontend::Settings &given = session.options.settings;
  if (!compile(given) || !haveOneMessage(documents, session))
    return {};
  // Each config may have loaded files of its own, such as for its extensions.
  if (!shareSchema() && !compile(uniteSchemas(documents, given)))
    return {};
  if (shareSchema())
    return documents;
  session.diags.report({}, rule::Usage,
                       "the configs load different files as their schema; name "
                       "all of those with --proto");
  return {};
}

/// Whether \p result can be the value of a map's entry.
static bool isSingle(const ir::Datum &result) {
  return result.getIf<ir::Message>() || result.getIf<ir::Value>();
}

void driver::compileHeaderOfMany(Session &session) {
  const Options &options = session.options;
  if (llvm::is_contained(options.inputs, "-") ||
      llvm::is_contained(options.settings.overlays, "-")) {
    session.diags.report({}, rule::Usage,
                         "a header of many configs cannot read standard input");
    return;
  }
  frontend::Walker walker = session.walk();
  std::map<std::string, std::string> paths = assignKeys(walker.files, session);
  if (paths.empty() && !session.diags.hasErrors())
    session.diags.report({}, rule::Usage, "there is no config for the header");
  if (session.diags.hasErrors())
    return;
  std::vector<Document *> documents = compileAlike(paths, session);
  if (documents.empty())
    return;

  ir::Object configs;
  for (auto [key, document] :
       llvm::zip_equal(llvm::make_first_range(paths), documents)) {
    if (!isSingle(document->result())) {
      session.diags.report({}, rule::Usage,
                           "a header of many configs takes neither --flatten "
                           "nor a --select of a list or map");
      return;
    }
    configs.push_back({key, document->result()});
  }
  ir::Datum value = std::move(configs);
  emit::CppOptions header = options.header;
  header.inputPath =
      options.inputs.size() == 1 ? options.inputs[0].rtrim('/') : "configs";
  header.isMap = true;
  if (!session.diags.hasFailed())
    deliverOnly(prepareCpp(value, header, *documents.front()), documents,
                options, walker.directories);
}
