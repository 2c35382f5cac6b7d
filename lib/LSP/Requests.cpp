//===- Requests.cpp - Answering the requests about one file ---------------===//
#include "Requests.h"
#include "Publisher.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::lsp;

namespace {
struct Request {
  OpenFiles &files;
  OpenFile &file;
  const editor::Analysis &analysis;
  const json::Value &parameters;
  /// Its `range`, or its `position` as an empty one.
  editor::TextRange range;
};

struct Provider {
  StringRef method;
  StringRef place; ///< The parameter that says where, if there is one.
  json::Value (*answer)(const Request &);
};
} // namespace

/// A comment shows as it was written, except that `code` keeps its meaning.
static std::string escapeMarkdown(StringRef text) {
  std::string escaped;
  while (!text.empty()) {
    size_t end = text[0] == '`' ? text.find_first_of("`\n", 1) : 0;
    if (end > 1 && end < text.size() && text[end] == '`' &&
        !escaped.ends_with('`')) {
      escaped += text.take_front(end + 1);
      text = text.drop_front(end + 1);
      continue;
    }
    if (StringRef("\\`*_[]<>#|~&").contains(text[0]))
      escaped += '\\';
    escaped += text[0];
    text = text.drop_front();
  }
  return escaped;
}

static json::Value encodeMarkup(const editor::Description &description,
                                bool isMarkdown) {
  auto [signature, comment] = description;
  if (isMarkdown && !signature.empty())
    signature = formatText("```proto\n{}\n```", signature);
  std::string text = formatText("{}\n\n{}", signature,
                                isMarkdown ? escapeMarkdown(comment) : comment);
  return json::Object{{"kind", isMarkdown ? "markdown" : "plaintext"},
                      {"value", toString(StringRef(text).trim())}};
}

static json::Value answerHover(const Request &request) {
  std::optional<editor::Hover> hover =
      editor::hover(request.analysis, request.range.begin);
  if (!hover)
    return nullptr;
  return json::Object{
      {"range", request.file.text.rangeOf(hover->range)},
      {"contents", encodeMarkup(hover->description,
                                request.files.client.hasMarkdownInHover)}};
}

static json::Value answerDefinition(const Request &request) {
  std::optional<editor::Location> location =
      editor::findDefinition(request.analysis, request.range.begin);
  if (!location)
    return nullptr;
  OpenFiles &files = request.files;
  std::string path =
      location->builtinText
          ? files.host.saveBuiltinFile(location->file, *location->builtinText)
          : location->file;
  std::optional<Text> text = files.read(path);
  if (!text)
    return nullptr;
  return json::Object{{"uri", files.uriOf(path)},
                      {"range", text->rangeOf(location->range)}};
}

static std::string escapeSnippet(StringRef text) {
  std::string escaped;
  for (char c : text)
    escaped += c == '$' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return escaped;
}

static json::Value encodeCompletion(const editor::Completion &item, size_t rank,
                                    protocol::Range range,
                                    const Client &client) {
  using enum protocol::CompletionItemKind;
  // In the order of editor::Completion::Kind.
  constexpr std::array kinds{Field, Struct, EnumMember, Module, Variable};
  bool isSnippet = client.hasSnippets && !item.snippet.empty();
  std::string text = isSnippet ? escapeSnippet(item.text) + item.snippet
                     : item.snippet.starts_with(":") ? item.text + ": "
                                                     : item.text;
  json::Object encoded{{"label", toString(item.label)},
                       {"kind", int(kinds[item.kind])},
                       {"detail", toString(item.detail)},
                       {"sortText", formatText("{:03}", rank)},
                       {"filterText", toString(item.text)},
                       {"insertTextFormat",
                        int(isSnippet ? protocol::InsertTextFormat::Snippet
                                      : protocol::InsertTextFormat::PlainText)},
                       {"textEdit", json::Object{{"range", range},
                                                 {"newText", toString(text)}}}};
  if (item.isDeprecated)
    encoded["deprecated"] = true;
  if (std::string comment =
          item.declaration ? editor::describe(*item.declaration).comment : "";
      !comment.empty())
    encoded["documentation"] =
        encodeMarkup({"", comment}, client.hasMarkdownInCompletion);
  return encoded;
}

static json::Value answerCompletion(const Request &request) {
  editor::Completions found =
      editor::complete(request.analysis, request.range.begin);
  protocol::Range range = request.file.text.rangeOf(found.range);
  json::Array items;
  for (auto [rank, item] : llvm::enumerate(found.items))
    items.push_back(encodeCompletion(item, rank, range, request.files.client));
  return json::Object{{"isIncomplete", found.isIncomplete},
                      {"items", std::move(items)}};
}

/// Gives nothing if the edits would write a byte that JSON cannot carry, or one
/// that only stands for such a byte.
static std::optional<json::Array> encodeEdits(ArrayRef<Edit> edits,
                                              const Text &text) {
  json::Array encoded;
  for (const auto &[offset, size, replacement] : edits) {
    if (!isUtf8(replacement) ||
        StringRef(replacement).contains(substituteCharacter))
      return std::nullopt;
    encoded.push_back(
        protocol::TextEdit{text.rangeOf({offset, offset + size}), replacement});
  }
  return encoded;
}

/// A kind such as `source` asks for all that begin with it.
static bool isWanted(StringRef kind, const json::Array *only) {
  return !only || llvm::any_of(*only, [&](const json::Value &wanted) {
    return StringRef(kind.str() + ".")
        .starts_with(wanted.getAsString().value_or("").str() + ".");
  });
}

static constexpr StringRef quickFixKind = "quickfix";
static constexpr StringRef fixAllKind = "source.fixAll.cfgc";

static json::Value answerCodeAction(const Request &request) {
  const json::Array *only =
      lookUp(request.parameters, "context.only").getAsArray();
  DiagnosticEncoder encoder(request.files, request.file);
  json::Array actions;
  for (const editor::Action &action :
       editor::findActions(request.analysis, request.range)) {
    StringRef kind = action.diagnostic ? quickFixKind : fixAllKind;
    std::optional<json::Array> edits =
        encodeEdits(action.edits, request.file.text);
    if (!edits || !isWanted(kind, only))
      continue;
    json::Object changes{{request.file.uri.uri().str(), std::move(*edits)}};
    json::Object encoded{
        {"title", makePrintable(action.title)},
        {"kind", kind},
        {"isPreferred", action.kind == editor::Action::SafeFix},
        {"edit", json::Object{{"changes", std::move(changes)}}}};
    if (action.diagnostic)
      encoded["diagnostics"] = json::Array{encoder.encode(*action.diagnostic)};
    actions.push_back(std::move(encoded));
  }
  return actions;
}

static json::Value answerFormatting(const Request &request) {
  if (std::optional<json::Array> edits =
          encodeEdits(editor::reformat(request.analysis), request.file.text))
    return std::move(*edits);
  return nullptr;
}

static json::Value encodeSymbols(ArrayRef<editor::Symbol> symbols,
                                 const Text &text) {
  json::Array encoded;
  for (const editor::Symbol &symbol : symbols)
    encoded.push_back(
        json::Object{{"name", makePrintable(symbol.name)},
                     {"kind", int(protocol::SymbolKind::Struct)},
                     {"range", text.rangeOf(symbol.range)},
                     {"selectionRange", text.rangeOf(symbol.nameRange)},
                     {"children", encodeSymbols(symbol.children, text)}});
  return encoded;
}

static json::Value answerSymbols(const Request &request) {
  return encodeSymbols(editor::outline(request.analysis), request.file.text);
}

static json::Value answerFolding(const Request &request) {
  json::Array encoded;
  for (const editor::Fold &fold : editor::findFolds(request.analysis)) {
    protocol::Range range = request.file.text.rangeOf(fold.range);
    json::Object lines{{"startLine", range.start.line},
                       {"endLine", range.end.line}};
    if (fold.isComment)
      lines["kind"] = "comment";
    encoded.push_back(std::move(lines));
  }
  return encoded;
}

static const Provider *findProvider(StringRef method) {
  static constexpr Provider providers[] = {
      {"textDocument/codeAction", "range", answerCodeAction},
      {"textDocument/completion", "position", answerCompletion},
      {"textDocument/definition", "position", answerDefinition},
      {"textDocument/documentSymbol", "", answerSymbols},
      {"textDocument/foldingRange", "", answerFolding},
      {"textDocument/formatting", "", answerFormatting},
      {"textDocument/hover", "position", answerHover}};
  const Provider *found =
      std::ranges::find(providers, method, &Provider::method);
  return found == std::end(providers) ? nullptr : found;
}

json::Object lsp::describeProviders() {
  return json::Object{
      {"codeActionProvider",
       json::Object{{"codeActionKinds", {quickFixKind, fixAllKind}}}},
      {"completionProvider",
       json::Object{{"triggerCharacters", {"[", "\"", "/", "."}}}},
      {"definitionProvider", true},
      {"documentFormattingProvider", true},
      {"documentSymbolProvider", true},
      {"foldingRangeProvider", true},
      {"hoverProvider", true}};
}

bool lsp::isFileRequest(StringRef method) { return findProvider(method); }

llvm::Expected<json::Value>
lsp::answerFileRequest(StringRef method, const json::Value &parameters,
                       OpenFiles &files) {
  auto refuse = [&](StringRef what) {
    return makeError(protocol::ErrorCode::InvalidParams,
                     formatText("'{}' needs {}", method, what));
  };
  json::Path::Root unread;
  protocol::URIForFile uri;
  OpenFile *file = fromJSON(lookUp(parameters, "textDocument.uri"), uri, unread)
                       ? files.find(uri.file())
                       : nullptr;
  if (!file)
    return refuse("the URI of an open file");

  const Provider &provider = *findProvider(method);
  protocol::Range range;
  if (const json::Value &place = lookUp(parameters, provider.place);
      provider.place == "position" && fromJSON(place, range.start, unread))
    range.end = range.start;
  else if (!provider.place.empty() &&
           (provider.place != "range" || !fromJSON(place, range, unread)))
    return refuse(formatText("a {}", provider.place));

  if (!file->isConfig())
    return nullptr;
  // The file cannot be read if it is a directory on disk, for example.
  const editor::Analysis &analysis = files.analyze(*file);
  if (analysis.text() != file->text.str())
    return nullptr;
  return provider.answer(
      {files, *file, analysis, parameters, file->text.offsetsOf(range)});
}
