//===- LanguageServer.cpp - The fuzz target of `cfgc lsp` -----------------===//
// The server reads from memory, so that no URI of an input leads to the disk.
#include "LanguageServer.h"
#include "cfgc/LSP/Server.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <random>

using namespace cfgc;

static llvm::IntrusiveRefCntPtr<FileSystem> makeProject() {
  static constexpr std::pair<StringRef, StringRef> files[] = {
      {
          "/p/rich.proto",
#include "rich.proto.inc"
      },
      {"/p/cfgc.txtpb",
       "files { glob: ['a.txtpb', 'a.json'] message: 'fuzz.Rich' }"
       "rule { id: 'alike' type: 'Rich' require: 'child in children' }"
       "rule { id: 'keys' type: 'Rich' each: 'by_name' unique: "
       "'by_name[it].ints' }"
       "rule { id: 'sizes' type: 'Named' require: 'size < root.i32' }"
       "rule { id: 'dims' type: 'optest.Input' unique: '[name, dims, lod]' }"},
      {"/p/models/a/config.pbtxt", ""},
      {"/p/models/a/1/model.py", ""},
      {"/p/models/b/config.pbtxt", "backend: 'python' input { name: 'x' }"},
      {"/p/models/b/1/model.py", ""}};
  auto project = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (auto [path, text] : files)
    project->addFile(path, 0, llvm::MemoryBuffer::getMemBuffer(text));
  std::ignore = project->setCurrentWorkingDirectory("/p");
  return project;
}

/// Unlike a JSON writer, it leaves bytes that are not UTF-8.
static std::string escape(StringRef text) {
  std::string escaped;
  for (char c : text)
    escaped += uint8_t(c) < ' ' || c == '"' || c == '\\'
                   ? formatText("\\u{:04x}", uint8_t(c))
                   : std::string{c};
  return escaped;
}

static std::string writeSession(StringRef text, StringRef messages,
                                uint64_t seed) {
  std::minstd_rand random(seed);
  std::string session;
  auto send = [&](StringRef body) {
    session += formatText("Content-Length: {}\r\n\r\n{}", body.size(), body);
  };
  auto call = [&](StringRef id, StringRef method, StringRef parameters) {
    send(formatText(R"({{"jsonrpc":"2.0",{}"method":"{}","params":{{{}}}}})",
                    id, method, parameters));
  };
  constexpr StringRef id = R"("id":1,)";
  call(id, "initialize",
       random() % 2
           ? R"("capabilities":{"general":{"positionEncodings":["utf-8"]}})"
           : R"("capabilities":{"textDocument":{"hover":)"
             R"({"contentFormat":["markdown"]}}})");

  constexpr StringRef paths[] = {"a.txtpb", "models/a/config.pbtxt",
                                 "net.prototxt", "cfgc.txtpb", "a.accel"};
  constexpr StringRef pathsWithBraces[] = {"a.json", "a.optest"};
  std::string document =
      formatText(R"("textDocument":{{"uri":"file:///p/{}")",
                 text.starts_with("{") ? pathsWithBraces[random() % 2]
                                       : paths[random() % std::size(paths)]);
  call("", "textDocument/didOpen",
       formatText(R"({},"languageId":"","version":0,"text":"{}"}})", document,
                  escape(text)));
  for (StringRef message : llvm::split(messages, '\n'))
    send(message);

  for (StringRef method :
       {"completion", "completion", "hover", "definition", "codeAction",
        "documentSymbol", "foldingRange", "formatting"}) {
    size_t line = random() % (text.count('\n') + 1);
    call(id, "textDocument/" + method.str(),
         formatText(R"({0}}},"position":{1},"range":{{"start":{1},"end":{1}}})",
                    document,
                    formatText(R"({{"line":{},"character":{}}})", line,
                               random() % 60)));
  }
  call(R"("id":"last",)", "shutdown", "");
  return session;
}

StringRef tryLanguageServer(StringRef text, StringRef messages, uint64_t seed) {
  std::string session = writeSession(text, messages, seed), output;
  TextOverlay files(makeProject());
  std::FILE *in = fmemopen(session.data(), session.size(), "r");
  llvm::raw_string_ostream out(output);
  lsp::serve(in, out,
             {files,
              {},
              "0",
              [&] { return seed % 3 == 0; },
              [](StringRef, StringRef) { return "/p/rich.proto"; }});
  bool hasExited = !std::feof(in);
  std::fclose(in);

  StringRef body;
  for (StringRef rest = output; !rest.empty();
       rest = rest.drop_front(body.size())) {
    size_t size = 0;
    if (!rest.consume_front("Content-Length: ") ||
        rest.consumeInteger(10, size) || !rest.consume_front("\r\n\r\n") ||
        llvm::errorToBool(
            llvm::json::parse(body = rest.take_front(size)).takeError()))
      return "the server writes nothing but messages in JSON";
  }
  return hasExited || body.contains(R"("id":"last")")
             ? ""
             : "the server answers until it is told to exit";
}
