//===- Fuzzer.cpp - libFuzzer targets that run whole command lines --------===//
// run.py starts this in a scratch directory that holds rich.proto and
// rich.txtpb, with the target's name in CFGC_FUZZ_TARGET. Each input is written
// to files there. After a finding, `commands` lists what ran on them, and
// `stdout` and `stderr` hold what the last command printed.
#include "AllGrammars.h"
#include "FormatInvariant.h"
#include "Harness.h"
#include "LanguageServer.h"
#include "TreeInvariant.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Driver/Options.h"
#include "cfgc/Schema/Loader.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/xxhash.h"

#include <random>

using namespace cfgc;
using namespace cfgc::fuzz;

namespace {
struct Result {
  int status;
  std::string output;
};

/// How a config is read.
struct Reading {
  StringRef extension; ///< Empty if the language has none.
  Words schema;        ///< The options that choose it.
  /// Commands that only its dialect has.
  std::vector<Words> dialectCommands;
};

/// The runs of one input. Its bytes decide every choice, so a finding repeats.
class Trial {
public:
  explicit Trial(StringRef input) : random(llvm::xxh3_64bits(input)) {
    std::tie(first, second) = input.split("\n====\n");
  }

  /// The parts are a config, and perhaps another to merge and compare with it.
  void tryConfig(const Reading &reading);
  /// The parts are a schema, and a config for one of its messages.
  void trySchema(bool isDescriptorSet);
  /// The parts are a path or an assignment, and a config if not rich.txtpb.
  void tryPath();
  /// The parts are a config, and an edit of it.
  void tryEdit();
  /// The parts are an ONNX model, and a Triton config to check against it.
  void tryOnnx();
  /// The parts are an expression, and a config if not rich.txtpb.
  void tryExpression();
  /// The parts are a config that an editor opens, and messages of the protocol.
  void tryEditor();

private:
  template <typename T> T pick(const std::vector<T> &choices) {
    return choices[random() % choices.size()];
  }
  Result run(Words command, const Words &schema);
  void checkRoundTrip(const std::string &file, StringRef json, Words schema);
  void checkPair(const std::string &file, const std::string &other,
                 StringRef json, const Words &schema);

  StringRef first, second;
  std::minstd_rand random;
};
} // namespace

//===- Running cfgc -------------------------------------------------------===//

static bool isJson(StringRef text) {
  return !llvm::errorToBool(llvm::json::parse(text).takeError());
}

static bool isPrintable(StringRef text) {
  return llvm::json::isUTF8(text) && llvm::none_of(text, [](char byte) {
           return llvm::isASCII(byte) && !llvm::isPrint(byte) && byte != '\n';
         });
}

/// Runs a command, and checks what holds for every one.
Result Trial::run(Words command, const Words &schema) {
  command.insert(command.begin(), schema.begin(), schema.end());
  command.insert(command.begin(),
                 pick<std::string>(
                     {"--diagnostics-format=text", "--diagnostics-format=json",
                      "--diagnostics-format=sarif",
                      "--diagnostics-format=github", "--error-limit=0"}));
  driver::Options options;
  int status = runDriver(command, options);
  std::string output = readFile("stdout"), diagnostics = readFile("stderr");

  if (status >
      (options.command && options.command->is(driver::Command::Compares) ? 1
                                                                         : 0)) {
    require(output.empty(), "a failure prints no result");
    require(StringRef(diagnostics).contains("error"), "a failure is explained");
  } else if (options.format && options.format->name == "json" &&
             !options.settings.isVerifying &&
             !llvm::is_contained(command, "check")) {
    require(isJson(output), "--emit=json prints JSON");
  }
  using enum driver::DiagnosticsFormat;
  if (options.diagnosticsFormat == Json || options.diagnosticsFormat == Sarif)
    require(isJson(diagnostics), "structured diagnostics are JSON");
  else
    require(isPrintable(diagnostics), "diagnostics are printable");
  return {status, std::move(output)};
}

//===- What holds for a config without errors -----------------------------===//

/// Then the types depend on how the values are spelled, and on the other
/// inputs.
static bool isInferred(const Words &schema) {
  return llvm::is_contained(schema, "--schema=infer");
}

void Trial::checkRoundTrip(const std::string &file, StringRef json,
                           Words schema) {
  auto [format, copy] = pick<std::pair<std::string, std::string>>(
      {{"--compact", "copy.json"},
       {"--json-style=protojson", "copy.json"},
       {"--emit=textproto", "copy.txtpb"},
       {"--emit=binpb", "copy.binpb"}});
  Result written = run({format, file}, schema);
  if (written.status != 0)
    return;
  bool isReadAlike = !std::erase_if(schema, [](StringRef word) {
    return word.starts_with("--lang=") || word.starts_with("-D");
  });
  Result reread = run({writeFile(copy, written.output)}, schema);
  require(reread.status == 0, "output reads back");
  if (isInferred(schema))
    return;
  require(reread.output == json, "output reads back to the same JSON");
  if (isReadAlike)
    require(run({"diff", file, copy}, schema).status == 0,
            "a config does not differ from its copy");
}

void Trial::checkPair(const std::string &file, const std::string &other,
                      StringRef json, const Words &schema) {
  run({"--overlay", other, file}, schema);
  Result changes =
      run({"diff", "--locations",
           pick<std::string>({"--emit=table", "--emit=csv", "--emit=json"}),
           file, other},
          schema);
  if (changes.status != 2 && !isInferred(schema))
    require((changes.status == 0) == (run({other}, schema).output == json),
            "diff is empty exactly when the JSON is equal");
}

static std::vector<Words> commandsForAnySchema() {
  return {{"--emit=cpp"},
          {"--emit=cpp", "--defaults=all"},
          {"--emit=cpp", "--flatten"},
          {"--emit=cpp", "--types-header=types.h"},
          {"--emit=textproto", "--defaults"},
          {"--emit=binpb", "--defaults=all"},
          {"--emit=ast"},
          {"--defaults"},
          {"--defaults=all"},
          {"--flatten=path"},
          {"--flatten=leaf"},
          {"--flatten=attrs", "--defaults"},
          {"--flatten=leaf-attrs", "--keep=name", "--keep=type=x"},
          {"get", "."}};
}

//===- The targets --------------------------------------------------------===//

void Trial::tryConfig(const Reading &reading) {
  std::string file = writeFile("config" + reading.extension.str(), first);
  Words schema = reading.schema;
  if (first.contains("expected-"))
    run({"--verify", file}, schema);
  if (first.contains("${"))
    schema.emplace_back("-DN=1");
  if (random() % 4 == 0)
    schema.emplace_back("--ignore-unknown");
  Result json = run({file}, schema);
  // The ANTLR runtime is slow.
  if (random() % 64 == 0)
    require(run({"--parser=antlr", file}, schema).output == json.output,
            "both parsers give the same result");

  // What a dialect's rules refuse must be safe for the later phases too.
  schema.emplace_back("--no-lint");
  if (json.status != 0 && !reading.dialectCommands.empty())
    json = run({file}, schema);
  if (json.status != 0)
    return;

  checkRoundTrip(file, json.output, schema);
  if (!second.empty())
    checkPair(file, writeFile("other" + reading.extension.str(), second),
              json.output, schema);
  for (const std::vector<Words> &commands :
       {commandsForAnySchema(), reading.dialectCommands}) {
    if (commands.empty())
      continue;
    Words command = pick(commands);
    command.push_back(file);
    if (command[0] == "match")
      command.insert(command.end(),
                     {"", "Conv/a", "\xFF\n", first.take_front(12).str()});
    run(command, schema);
  }
}

void Trial::trySchema(bool isDescriptorSet) {
  std::string file =
      writeFile(isDescriptorSet ? "schema.binpb" : "schema.proto", first);
  schema::Sources files{.importDirectories = {{"."}}};
  (isDescriptorSet ? files.descriptorSets : files.protoFiles).push_back(file);
  Words schema = {isDescriptorSet ? "--descriptor-set" : "--proto", file,
                  "--message=?"};
  // Only a schema without errors gets as far as the wrong `--message`.
  std::string config = writeFile("config.txtpb", second);
  if (run({config}, schema).status != 2)
    return;

  schema::FileCache cache(llvm::vfs::getRealFileSystem().get());
  std::unique_ptr<schema::Pool> pool = schema::load(files, cache).pool;
  require(bool(pool), "a schema that loads once loads again");
  if (pool->messages().empty())
    return;
  schema.back() =
      "--message=" +
      pool->messages()[random() % pool->messages().size()].fullName.str();
  // The defaults make a config for any message.
  Result filled =
      run({"--ignore-unknown", "--defaults=all", "--emit=textproto", config},
          schema);
  first = filled.output;
  tryConfig({".txtpb", schema});
}

void Trial::tryPath() {
  std::string path = first.split('\0').first.str();
  std::string file =
      second.empty() ? "rich.txtpb" : writeFile("config.txtpb", second);
  Words schema = random() % 4 ? richSchema() : Words{"--schema=infer"};
  if (Result set = run({"--set=" + path, "--emit=textproto", file}, schema);
      set.status == 0) {
    first = set.output;
    return tryConfig({".txtpb", schema});
  }
  if (run({"get", "--", path, file}, schema).status == 2)
    return;
  Words command = pick(commandsForAnySchema());
  if (command[0] == "get")
    command = {"diff", writeFile("empty.txtpb", "")};
  command.insert(command.end(), {"--select=" + path, file});
  run(command, schema);
}

void Trial::tryEdit() {
  std::string file = writeFile("config.txtpb", first);
  Words edit = {(second.contains('=')
                     ? pick<std::string>({"--set=", "--append="})
                     : "--unset=") +
                    second.split('\0').first.str(),
                file};
  Result before = run({file}, richSchema()), wanted = run(edit, richSchema());
  edit.insert(edit.begin(), "edit");
  if (run(edit, richSchema()).status != 0) {
    require(readFile(file) == first, "a failed edit changes nothing");
    require(before.status != 0 || wanted.status != 0,
            "what a pass can do, an edit can do");
  } else if (wanted.status == 0) {
    require(run({file}, richSchema()).output == wanted.output,
            "an edit gives what its pass gives");
  }

  run({"check", "--fix", writeFile(file, first)}, richSchema());
  require(before.status != 0 ||
              run({file}, richSchema()).output == before.output,
          "safe fixes keep the meaning of a valid config");
}

void Trial::tryOnnx() {
  require(!llvm::sys::fs::create_directories("models/m/1"),
          "the scratch directory can be written");
  Result written =
      run({"--emit=textproto", writeFile("models/m/1/model.onnx", first)}, {});
  writeFile("models/m/config.pbtxt", second);
  run({"check", "models"}, {});
  if (written.status != 0)
    return;
  writeFile("models/m/config.pbtxt", written.output);
  require(run({"check", "models"}, {}).status == 0,
          "a config that is written from a model passes its checks");
}

void Trial::tryExpression() {
  std::string text = first.split('\0').first.str();
  std::string file =
      second.empty() ? "rich.txtpb" : writeFile("config.txtpb", second);
  Words schema = random() % 4 ? richSchema() : Words{"--schema=infer"};
  auto evaluate = [&](const std::string &expression, StringRef option) {
    return run({"eval", option.str(), "--emit=json", "--", expression, file},
               schema);
  };
  Result value = evaluate(text, "--parser=fast");
  if (random() % 64 == 0)
    require(evaluate(text, "--parser=antlr").output == value.output,
            "both parsers give the same result");
  if (value.status != 0)
    return;
  Result agrees = evaluate("[(" + text +
                               "\n)].all(x, ([x, x].distinct().size() == 1) == "
                               "(x in [x]) && (x in [x]) == (x == x))",
                           "--compact");
  require(agrees.output != "false\n", "hashing agrees with equality");
}

void Trial::tryEditor() {
  StringRef broken = tryLanguageServer(first, second, random());
  require(broken.empty(), broken);
}

static std::vector<Words> commandsOf(const dialect::Dialect &dialect) {
  std::vector<Words> commands = {{"--emit=cpp"}};
  for (const dialect::Output &output : dialect.outputs)
    commands.push_back(
        output.style.empty()
            ? Words{"--emit=" + output.format.str()}
            : Words{"--json-style=" + output.style.str(), "--defaults"});
  for (const dialect::Command &command : dialect.commands) {
    for (const char *format : {"--emit=table", "--emit=csv", "--emit=json"})
      commands.push_back({command.name.str(), format});
    for (StringRef kind : command.kinds)
      commands.push_back({command.name.str(), "--by=" + kind.str()});
  }
  return commands;
}

/// \p target is `SCHEMA.LANGUAGE`, or a language with a schema of its own.
static Reading readingOf(StringRef target) {
  StringRef schemaName = target.split('.').first;
  StringRef languageName = target.substr(target.find('.') + 1);
  Reading reading;
  reading.schema = schemaName == "rich" ? richSchema()
                                        : Words{"--schema=" + schemaName.str()};
  for (const dialect::BuiltinSchema *schema : dialect::allSchemas())
    if (schema->name == schemaName)
      reading.dialectCommands = commandsOf(*dialect::dialectOf(schema->root()));
  for (const dialect::Language *language : dialect::allLanguages())
    if (language->name == languageName && !language->extensions.empty())
      reading.extension = language->extensions.front();
  if (reading.extension.empty())
    reading.schema.push_back("--lang=" + languageName.str());
  return reading;
}

static void tryTrees(StringRef input) {
  SourceManager sources;
  StringRef text = sources.addText("input", input).text();
  require(isLossless(syntax::parseTextProtoTree(text)),
          "the text format's tree is lossless");
#define TRY_GRAMMAR(name)                                                      \
  require(                                                                     \
      isLossless(syntax::TreeBuilder<syntax::name##Grammar>::build(text, {})), \
      "a tree of the grammar " #name " is lossless");
  FOR_EACH_GRAMMAR(TRY_GRAMMAR)
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const StringRef target = std::getenv("CFGC_FUZZ_TARGET");
  require(!target.empty(), "CFGC_FUZZ_TARGET names a target");
  if (target == "tree") {
    tryTrees(llvm::toStringRef(ArrayRef(data, size)));
    return 0;
  }
  if (target == "fmt") {
    StringRef broken =
        format::tryFormatting(llvm::toStringRef(ArrayRef(data, size)))
            .brokenPromise;
    require(broken.empty(), broken);
    return 0;
  }
  writeFile("commands", "");
  Trial trial(llvm::toStringRef(ArrayRef(data, size)));
  if (target == "proto" || target == "descriptor-set") {
    trial.trySchema(/*isDescriptorSet=*/target != "proto");
  } else if (target == "path") {
    trial.tryPath();
  } else if (target == "edit") {
    trial.tryEdit();
  } else if (target == "onnx") {
    trial.tryOnnx();
  } else if (target == "expression") {
    trial.tryExpression();
  } else if (target == "lsp") {
    trial.tryEditor();
  } else {
    static const Reading reading = readingOf(target);
    trial.tryConfig(reading);
  }
  return 0;
}
