//===- binder-shortcuts.cpp - The binder's shortcuts change nothing -------===//
// usage: test-binder-shortcuts SCHEMA MESSAGE SAMPLE
//
// Damages lines of the sample, and binds each with and without the shortcuts.
#include "cfgc/Emit/Protobuf.h"
#include "cfgc/Schema/Loader.h"
#include "cfgc/Sema/Sema.h"
#include "cfgc/Syntax/TextProto.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <random>

using namespace cfgc;

namespace {
struct Compiler {
  SourceManager sources{llvm::vfs::getRealFileSystem().get()};
  DiagnosticOptions options;
  DiagnosticEngine diags{sources, options};
  Arena arena;
  sema::Context context{{diags, arena}};
};
} // namespace

static ir::Message readPlainly(SourceBuffer &buffer,
                               const schema::MessageType &type,
                               const sema::Context &context) {
  return sema::bind(syntax::parseTextProto, buffer, type, context);
}

/// The diagnostics, and the message unless it has errors.
static std::string describe(sema::ReadFunction read, StringRef text,
                            const schema::MessageType &type) {
  Compiler compiler;
  ir::Message message =
      read(compiler.sources.addText("input", text), type, compiler.context);
  std::string result;
  llvm::raw_string_ostream os(result);
  if (!compiler.diags.hasErrors())
    emit::printTextProto(message, os);
  for (const Diagnostic &diagnostic : compiler.diags.take())
    os << diagnostic.location.column << ": " << diagnostic.message << '\n';
  return result;
}

int main(int, char **argv) {
  Compiler loader;
  std::unique_ptr<schema::Pool> pool =
      schema::load({{argv[1]}, {llvm::sys::path::parent_path(argv[1]).str()}},
                   loader.sources.files(), {}, syntax::ParserKind::Fast)
          .pool;
  const schema::MessageType &type = *pool->findMessage(argv[2]);
  StringRef sample = loader.sources.readFile(argv[3], loader.diags)->text();
  SmallVector<StringRef> lines, words;
  llvm::SplitString(sample, lines, "\n");
  llvm::SplitString(sample, words);

  std::mt19937 random(1);
  for (int round = 0; round != 5000; ++round) {
    SmallVector<StringRef> parts;
    llvm::SplitString(lines[random() % lines.size()], parts);
    for (int changes = round % 3; changes != 0; --changes)
      parts[random() % parts.size()] = words[random() % words.size()];
    std::string text = llvm::join(parts, " ");
    std::string quick = describe(sema::readTextProto, text, type);
    if (std::string plain = describe(readPlainly, text, type); quick != plain) {
      llvm::outs() << text << "\n-- with shortcuts:\n"
                   << quick << "-- without:\n"
                   << plain;
      return 1;
    }
  }
}
