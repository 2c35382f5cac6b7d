//===- Languages.cpp - The table of languages -----------------------------===//
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Dialect/Dialect.h"
#include "cfgc/Syntax/Json.h"
#include "cfgc/Syntax/TextProto.h"

using namespace cfgc;
using namespace cfgc::dialect;

static bool resemblesJson(StringRef text) {
  text = text.take_front(4096).ltrim();
  return text.consume_front("{") &&
         (text.ltrim().starts_with("\"") || text.ltrim().starts_with("}"));
}

static bool resemblesTextProto(StringRef text) {
  // The language that a Markdown fence names would pass for a field.
  if (text.ltrim().starts_with("```"))
    return false;
  bool hasField = false;
  syntax::scanTopLevelNames(text, [&](StringRef name) {
    StringRef rest = text.drop_front(name.end() - text.begin()).ltrim();
    hasField = rest.starts_with(":") || rest.starts_with("{");
    return false;
  });
  return hasField;
}

static bool resemblesBinary(StringRef text) {
  return llvm::any_of(text.take_front(64),
                      [](char byte) { return byte > 0 && byte < '\t'; });
}

static constexpr StringRef textExtensions[] = {
    ".txtpb", ".pbtxt", ".prototxt", ".textproto", ".textpb", ".pb.txt"};
static constexpr StringRef jsonExtensions[] = {".json"};
static constexpr StringRef binaryExtensions[] = {".binpb", ".pb"};

constinit const Language dialect::textProto{
    .name = "textproto",
    .extensions = textExtensions,
    .read = sema::readTextProto,
    .parse = syntax::parseTextProto,
    .scan = sema::scanTextProto,
    .scanComments = syntax::scanTextProtoComments,
    .scanStrings = syntax::scanTextProtoStrings,
    .resembles = resemblesTextProto,
    .isWalked = true,
    .readsMappedFiles = true};

constinit const Language dialect::json{.name = "json",
                                       .extensions = jsonExtensions,
                                       .read = sema::readJson,
                                       .parse = syntax::parseJson,
                                       .scan = sema::scanJson,
                                       .scanStrings = syntax::scanJsonStrings,
                                       .resembles = resemblesJson,
                                       .readsMappedFiles = true};

constinit const Language dialect::binary{.name = "binpb",
                                         .extensions = binaryExtensions,
                                         .read = sema::readBinary,
                                         .resembles = resemblesBinary,
                                         .isBinary = true};

ArrayRef<const Language *> dialect::allLanguages() {
  static const std::vector<const Language *> languages = [] {
    std::vector all{&textProto, &json, &binary};
    for (const Dialect *dialect : allDialects())
      if (dialect->language)
        all.push_back(dialect->language);
    return all;
  }();
  return languages;
}

const Language *dialect::languageOfExtension(StringRef path) {
  for (const Language *language : allLanguages())
    for (StringRef extension : language->extensions)
      if (path.ends_with_insensitive(extension))
        return language;
  return nullptr;
}

const Language *dialect::guessLanguage(StringRef text,
                                       const Language &preferred) {
  text.consume_front(byteOrderMark);
  std::vector<const Language *> suspects = allLanguages();
  // The looks of the dialects are the more telling, so they come first.
  std::ranges::stable_sort(suspects, {}, [&](const Language *language) {
    return std::pair(!language->schema, language != &preferred);
  });
  for (const Language *language : suspects)
    if (language->resembles && language->resembles(text))
      return language;
  return nullptr;
}
