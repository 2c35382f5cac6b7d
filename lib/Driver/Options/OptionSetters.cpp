//===- OptionSetters.cpp - Storing the value of each option ---------------===//
#include "OptionSetters.h"
#include "Output/Formats.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Dialect/ProjectFile.h"
#include "cfgc/Syntax/Names.h"

#include "llvm/Support/FileSystem.h"

using namespace cfgc;
using namespace cfgc::driver;

std::string setters::define(Options &options, StringRef definition) {
  auto [name, value] = definition.split('=');
  if (!definition.contains('=') || !syntax::isIdentifier(name))
    return formatText("'{}' is not NAME=VALUE", definition);
  options.settings.definitions.emplace_back(name, value);
  return {};
}

std::string setters::addRename(Options &options, StringRef text) {
  std::optional<edit::Rename> rename = edit::Rename::parse(text);
  if (!rename)
    return formatText("'{}' is not Message.old=new", text);
  options.renames.push_back(*rename);
  return {};
}

std::string setters::addImportDirectory(Options &options, StringRef value) {
  auto [prefix, path] = value.split('=');
  options.settings.schemaFiles.importDirectories.push_back(
      path.empty() || llvm::sys::fs::exists(value)
          ? schema::ImportDirectory{value.str()}
          : schema::ImportDirectory{path.str(), prefix.str()});
  return {};
}

setters::Choices setters::jsonStyles() {
  Choices names = {"canonical", "protojson"};
  for (const dialect::Dialect *dialect : dialect::allDialects())
    if (const dialect::Output *json = dialect->findOutput("json"))
      names.push_back(json->style.str());
  return names;
}

std::string setters::setJsonStyle(Options &options, StringRef name) {
  options.jsonStyleName = name;
  options.jsonStyleOwner = nullptr;
  options.json.style =
      name == "protojson" ? emit::protoJsonStyle : emit::JsonStyle();
  for (const dialect::Dialect *dialect : dialect::allDialects())
    if (const dialect::Output *json = dialect->findOutput("json");
        json && json->style == name) {
      options.jsonStyleOwner = dialect;
      options.json.style = json->json;
    }
  return {};
}

setters::Choices setters::summaryKinds() {
  Choices names;
  for (const dialect::Dialect *dialect : dialect::allDialects())
    for (const dialect::Command &command : dialect->commands)
      for (StringRef kind : command.kinds)
        if (!llvm::is_contained(names, kind))
          names.emplace_back(kind);
  return names;
}

setters::Choices setters::languageNames() {
  return dialect::namesOf(dialect::allLanguages());
}

std::string setters::setLanguage(Options &options, StringRef name) {
  options.settings.language = dialect::findNamed(dialect::allLanguages(), name);
  return {};
}

setters::Choices setters::schemaNames() {
  Choices names = dialect::namesOf(dialect::allSchemas());
  names.emplace_back(dialect::inferredSchemaName);
  return names;
}

std::string setters::setSchema(Options &options, StringRef name) {
  options.settings.builtinSchema =
      dialect::findNamed(dialect::allSchemas(), name);
  options.settings.infersSchema = !options.settings.builtinSchema;
  return {};
}

setters::Choices setters::formatNames() {
  return dialect::namesOf(llvm::make_pointer_range(allFormats()));
}

std::string setters::setFormat(Options &options, StringRef name) {
  options.format = formatNamed(name);
  return {};
}

std::string setters::setFlattening(Options &options, StringRef mode) {
  options.settings.flattening = {mode.starts_with("leaf"),
                                 mode.ends_with("attrs")};
  return {};
}

std::string setters::setColor(Options &options, StringRef when) {
  options.usesColor =
      when == "auto" ? std::nullopt : std::optional(when == "always");
  return {};
}

std::string setters::setParser(Options &options, StringRef name) {
  if (name == "antlr" && !syntax::hasAntlrRuntime)
    return "this cfgc was built without the ANTLR runtime";
  options.settings.parser = syntax::ParserKind(indexIn(parserNames, name));
  return {};
}

std::string setters::setDocument(Options &options, StringRef name) {
  options.about =
      About(size_t(About::RulesPage) + indexIn(documentNames, name));
  return {};
}
