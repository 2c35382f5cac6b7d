//===- Server.cpp - The life of a session, and the dispatch of messages ---===//
//
// LLVM's transport frames the messages. Its own loop is not used, since that
// stops at the first malformed message and answers none.
//
//===----------------------------------------------------------------------===//
#include "cfgc/LSP/Server.h"
#include "Publisher.h"
#include "Requests.h"

using namespace cfgc;
using namespace cfgc::lsp;
using protocol::ErrorCode;

namespace {
class Server {
public:
  Server(protocol::JSONTransport &transport, const Host &host)
      : transport(transport), host(host) {}

  /// Returns false for `exit`.
  bool handle(StringRef text);
  bool wasShutDown() const { return stage == Stage::ShutDown; }

private:
  enum class Stage : uint8_t { New, Running, ShutDown };

  llvm::Expected<json::Value> answer(StringRef method,
                                     const json::Value &parameters);
  json::Value initialize(const json::Value &parameters);
  void obey(StringRef method, const json::Value &parameters);
  void watchFiles();

  protocol::JSONTransport &transport;
  const Host &host;
  Stage stage = Stage::New;
  Client client;
  OpenFiles files{host, client};
  Publisher publisher{files, transport};
};
} // namespace

json::Value Server::initialize(const json::Value &parameters) {
  stage = Stage::Running;
  client = Client::from(parameters);
  json::Object capabilities = describeProviders();
  capabilities["positionEncoding"] =
      client.units == Units::Utf8 ? "utf-8" : "utf-16";
  capabilities["textDocumentSync"] =
      json::Object{{"openClose", true},
                   {"change", int(protocol::TextDocumentSyncKind::Incremental)},
                   {"save", true}};
  return json::Object{{"capabilities", std::move(capabilities)},
                      {"serverInfo", json::Object{{"name", "cfgc"},
                                                  {"version", host.version}}}};
}

llvm::Expected<json::Value> Server::answer(StringRef method,
                                           const json::Value &parameters) {
  if (stage == Stage::New && method == "initialize")
    return initialize(parameters);
  if (stage == Stage::New)
    return makeError(ErrorCode::ServerNotInitialized,
                     "the first request must be 'initialize'");
  if (stage == Stage::ShutDown)
    return makeError(ErrorCode::InvalidRequest, "the server has shut down");
  if (method == "initialize")
    return makeError(ErrorCode::InvalidRequest,
                     "the server is already initialized");
  if (method == "shutdown") {
    stage = Stage::ShutDown;
    return nullptr;
  }
  if (isFileRequest(method))
    return answerFileRequest(method, parameters, files);
  return makeError(ErrorCode::MethodNotFound,
                   formatText("there is no method '{}'", method));
}

/// Descriptor sets and model files may have any name, so all files count.
void Server::watchFiles() {
  json::Object options{
      {"watchers", json::Array{json::Object{{"globPattern", "**/*"}}}}};
  json::Object registration{{"id", "files"},
                            {"method", "workspace/didChangeWatchedFiles"},
                            {"registerOptions", std::move(options)}};
  transport.call(
      "client/registerCapability",
      json::Object{{"registrations", json::Array{std::move(registration)}}},
      "watch");
}

/// A notification has no reply, so a malformed one is only logged.
template <typename Parameters>
static std::optional<Parameters> decode(const json::Value &value,
                                        StringRef method) {
  llvm::Expected<Parameters> decoded =
      protocol::MessageHandler::parse<Parameters>(value, method,
                                                  "notification");
  if (decoded)
    return std::move(*decoded);
  protocol::Logger::error("{0}", llvm::toString(decoded.takeError()));
  return std::nullopt;
}

void Server::obey(StringRef method, const json::Value &parameters) {
  using namespace protocol;
  if (method == "initialized") {
    if (std::exchange(client.canWatchFiles, false))
      watchFiles();
  } else if (method == "textDocument/didOpen") {
    if (auto opened = decode<DidOpenTextDocumentParams>(parameters, method))
      files.open(opened->textDocument);
  } else if (method == "textDocument/didChange") {
    if (auto edits = decode<DidChangeTextDocumentParams>(parameters, method))
      files.change(*edits);
  } else if (method == "textDocument/didClose") {
    if (auto closed = decode<DidCloseTextDocumentParams>(parameters, method))
      files.close(closed->textDocument.uri.file());
  } else if (method == "textDocument/didSave") {
    // Not every editor watches files, and none watches all directories.
    files.forgetAll();
  } else if (method == "workspace/didChangeWatchedFiles") {
    if (const json::Array *changes = lookUp(parameters, "changes").getAsArray())
      for (const json::Value &change : *changes)
        if (auto uri = decode<URIForFile>(lookUp(change, "uri"), method))
          files.noteChangeOnDisk(uri->file());
  }
}

bool Server::handle(StringRef text) {
  llvm::Expected<json::Value> parsed = parseMessage(text);
  json::Value message = parsed ? std::move(*parsed) : nullptr;
  const json::Object *object = message.getAsObject();
  auto has = [&](StringRef key) { return object && object->get(key); };
  const json::Value &id = lookUp(message, "id");
  const json::Value &parameters = lookUp(message, "params");
  std::optional<StringRef> method = lookUp(message, "method").getAsString();
  bool hasValidId = id.getAsString() || id.getAsInteger();

  if (!parsed)
    transport.reply(nullptr, makeError(ErrorCode::ParseError,
                                       llvm::toString(parsed.takeError())));
  else if (!has("method") && (has("result") || has("error")))
    ; // No reply from the client calls for anything.
  else if (!method || lookUp(message, "jsonrpc") != "2.0" ||
           (has("id") && !hasValidId))
    transport.reply(hasValidId ? id : nullptr,
                    makeError(ErrorCode::InvalidRequest,
                              "the message is no request of JSON-RPC 2.0"));
  else if (hasValidId)
    transport.reply(id, answer(*method, parameters));
  else if (method == "exit")
    return false;
  else if (stage == Stage::Running)
    obey(*method, parameters);

  if (stage == Stage::Running &&
      !(method == "textDocument/didChange" && host.hasInput()))
    publisher.update();
  return true;
}

bool lsp::serve(std::FILE *in, raw_ostream &out, const Host &host) {
  protocol::JSONTransportInputOverFile input(in);
  protocol::JSONTransport transport(in, out);
  Server server(transport, host);
  for (std::string text; !input.isEndOfInput() && !input.hasError();)
    if (llvm::succeeded(input.readMessage(text)) && !server.handle(text))
      break;
  return server.wasShutDown();
}
