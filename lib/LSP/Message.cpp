//===- Message.cpp - JSON as it comes from the client and goes to it ------===//
#include "Message.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::lsp;

static bool isNestedTooDeeply(StringRef text) {
  unsigned depth = 0;
  bool isInString = false;
  for (size_t index = 0; index < text.size(); ++index)
    if (char c = text[index]; c == '"')
      isInString = !isInString;
    else if (isInString)
      index += c == '\\';
    else if (c == ']' || c == '}')
      depth -= depth != 0;
    else if ((c == '[' || c == '{') && ++depth > limits::bracketDepth)
      return true;
  return false;
}

/// Some editors send a buffer's bytes as they are. To drop such a message would
/// leave the server with another text than the editor has.
static std::string substituteInvalidBytes(StringRef text) {
  std::string valid;
  for (size_t bad; (bad = findInvalidUtf8(text)) != StringRef::npos;
       text = text.drop_front(bad + 1))
    valid += formatText("{}\\u{:04X}", text.take_front(bad),
                        unsigned{substituteCharacter});
  return valid + text.str();
}

llvm::Expected<json::Value> lsp::parseMessage(StringRef text) {
  if (isNestedTooDeeply(text))
    return llvm::createStringError("the message is nested too deeply");
  return isUtf8(text) ? json::parse(text)
                      : json::parse(substituteInvalidBytes(text));
}

const json::Value &lsp::lookUp(const json::Value &value, StringRef path) {
  static const json::Value null = nullptr;
  const json::Value *found = &value;
  for (StringRef key : llvm::split(path, '.')) {
    const json::Object *object = found->getAsObject();
    if (found = object ? object->get(key) : nullptr; !found)
      return null;
  }
  return *found;
}

Client Client::from(const json::Value &parameters) {
  const json::Value &all = lookUp(parameters, "capabilities");
  auto has = [&](StringRef path) { return lookUp(all, path) == true; };
  auto lists = [&](StringRef path, StringRef item) {
    const json::Array *items = lookUp(all, path).getAsArray();
    return items && llvm::is_contained(*items, item);
  };
  return {lists("general.positionEncodings", "utf-8") ? Units::Utf8
                                                      : Units::Utf16,
          has("textDocument.completion.completionItem.snippetSupport"),
          lists("textDocument.hover.contentFormat", "markdown"),
          lists("textDocument.completion.completionItem.documentationFormat",
                "markdown"),
          has("textDocument.publishDiagnostics.relatedInformation"),
          has("workspace.didChangeWatchedFiles.dynamicRegistration")};
}
