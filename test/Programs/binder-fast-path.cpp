//===- binder-fast-path.cpp - The binder's fast path changes nothing ------===//
// usage: test-binder-fast-path SCHEMA MESSAGE SAMPLE [CONFIG]
//
// Damages the sample, which is text format or JSON, and binds each result with
// and without the fast path. Then prints the tree of CONFIG, which may have
// errors.
#include "JsonBinder.h"
#include "TextBinder.h"
#include "cfgc/Schema/Loader.h"
#include "cfgc/Syntax/Json.h"
#include "cfgc/Syntax/TextProto.h"
#include "cfgc/Syntax/TextProtoBuilder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <random>

using namespace cfgc;
using syntax::Node;

namespace {
struct Compiler {
  SourceManager sources{llvm::vfs::getRealFileSystem().get()};
  DiagnosticOptions options;
  DiagnosticEngine diags{sources, options};
  Arena arena;
  sema::Context context{{diags, arena}};
};

/// Forwards to a binder, and counts the nodes that its fast path is offered.
struct CountingSink final : syntax::NodeSink {
  explicit CountingSink(sema::TextBinder &binder) : binder(binder) {}

  void take(ArrayRef<Node> nodes) override { binder.take(nodes); }
  void restart() override { binder.restart(); }
  bool tryTake(const Node &node) {
    bool isTaken = binder.tryTake(node);
    ++(isTaken ? taken : declined);
    return isTaken;
  }

  sema::TextBinder &binder;
  size_t taken = 0;
  size_t declined = 0;
};

struct Outcome {
  std::string description; ///< The tree and the diagnostics.
  bool hasErrors;
  bool tookBothPaths;
};
} // namespace

static_assert(syntax::FastPathSink<sema::TextBinder>);
static_assert(!syntax::FastPathSink<syntax::NodeCollector>);

/// Unlike an emitter, this shows locations and accepts a tree with errors.
static void printTree(ir::Message message, raw_ostream &os) {
  if (ir::Message content = message.unpacked())
    return printTree(content, os << message["type_url"].asString());
  os << '{';
  for (ir::Values values : message.fields()) {
    const schema::Field &field = *values.field();
    os << ' ' << field.name << ':';
    for (ir::Value value : values) {
      os << " @" << value.loc().offset << ' ';
      if (field.isMessage())
        printTree(value.asMessage(), os);
      else if (field.isText())
        (os << '"').write_escaped(value.asString()) << '"';
      else
        os << value.bits();
    }
  }
  os << " }";
}

static std::string describe(ir::Message root, DiagnosticEngine &diags) {
  std::string description;
  llvm::raw_string_ostream os(description);
  if (root)
    printTree(root, os);
  os << '\n';
  for (const Diagnostic &diagnostic : diags.take())
    os << diagnostic.location.offset << ": " << diagnostic.message << '\n';
  return description;
}

static Outcome bindText(StringRef text, const schema::MessageType &type,
                        bool usesFastPath) {
  Compiler compiler;
  SourceBuffer &buffer = compiler.sources.addText("input", text);
  sema::TextBinder binder(type, compiler.context);
  CountingSink sink(binder);
  if (usesFastPath)
    syntax::parseTextProtoInto(buffer, sink, compiler.context);
  else
    syntax::parseTextProto(buffer, sink, compiler.context);
  bool hasErrors = compiler.diags.hasErrors();
  return {describe(binder.finish(), compiler.diags), hasErrors,
          sink.taken && sink.declined};
}

/// The root of JSON always takes the general path, and readJson takes the fast
/// one for what lies in it.
static Outcome bindJson(StringRef text, const schema::MessageType &type,
                        bool usesFastPath) {
  Compiler compiler;
  SourceBuffer &buffer = compiler.sources.addText("input", text);
  sema::JsonBinder binder(type, buffer.start(), compiler.context);
  if (!usesFastPath)
    syntax::parseJson(buffer, binder, compiler.context);
  ir::Message root = usesFastPath
                         ? sema::readJson(buffer, type, compiler.context)
                         : binder.result();
  bool hasErrors = compiler.diags.hasErrors();
  return {describe(root, compiler.diags), hasErrors, /*tookBothPaths=*/true};
}

int main(int argc, char **argv) {
  Compiler loader;
  schema::FileCache files(&loader.sources.files());
  std::unique_ptr<schema::Pool> pool =
      schema::load({{argv[1]}, {{schema::directoryOf(argv[1])}}}, files).pool;
  const schema::MessageType &type = *pool->findMessage(argv[2]);
  StringRef sample = loader.sources.readFile(argv[3], loader.diags)->text();
  bool isJson = StringRef(argv[3]).ends_with(".json");
  auto bind = isJson ? bindJson : bindText;
  // Any two lines of text format make a config, but JSON must stay whole.
  SmallVector<StringRef> lines, words;
  llvm::SplitString(sample, lines, isJson ? "" : "\n");
  llvm::SplitString(sample, words);
  // After these, an error shows that the value before was misread.
  words.append({"1,5", "1/2", "FIRST.x", "t:", "HIGH-${V}", "t\u00A0)"});

  const int rounds = isJson ? 1000 : 5000;
  int valid = 0, invalid = 0;
  std::mt19937 random(1);
  for (int round = 0; round != rounds; ++round) {
    std::string text;
    for (int line = 0; line != (isJson ? 1 : 2); ++line) {
      SmallVector<StringRef> parts;
      llvm::SplitString(lines[random() % lines.size()], parts);
      for (int changes = line ? 0 : round % 3; changes != 0; --changes)
        parts[random() % parts.size()] = words[random() % words.size()];
      text += llvm::join(parts, " ") + '\n';
    }
    Outcome fast = bind(text, type, /*usesFastPath=*/true);
    Outcome general = bind(text, type, /*usesFastPath=*/false);
    if (fast.description != general.description) {
      llvm::errs() << text << "-- with the fast path:\n"
                   << fast.description << "-- without:\n"
                   << general.description;
      return 1;
    }
    (fast.hasErrors ? invalid : valid) += fast.tookBothPaths;
  }
  llvm::outs() << formatText("{} valid and {} invalid inputs took both paths\n",
                             valid, invalid);
  if (argc > 4)
    llvm::outs() << bindText(
                        loader.sources.readFile(argv[4], loader.diags)->text(),
                        type, /*usesFastPath=*/true)
                        .description;
  // Agreement means little unless both kinds of input are common.
  return std::min(valid, invalid) < rounds / 10;
}
