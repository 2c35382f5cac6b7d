//===- Compilation.cpp - One input on its way through the phases ----------===//
#include "Compilation.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Sema/Inference.h"
#include "cfgc/Syntax/Encoding.h"
#include "cfgc/Syntax/TextProto.h"

using namespace cfgc;
using namespace cfgc::driver;
using dialect::Language;

const Language *driver::languageOfExtension(StringRef path) {
  for (const Language *language : dialect::allLanguages())
    for (StringRef extension : language->extensions)
      if (path.ends_with_insensitive(extension))
        return language;
  return nullptr;
}

Compilation::Compilation(StringRef path, const Options &options,
                         SchemaCache &schemas)
    : path(path), options(options), diags(sources, options.diagnostics),
      context{{diags, arena, options.parser},
              options.ignoresUnknown,
              options.isLinting,
              options.verifies},
      schemas(schemas) {
  if (options.timeReport)
    times.emplace();
}

/// Font metadata, among others, is text format in a `.pb` file.
static bool isTextInPbFile(StringRef path, StringRef bytes) {
  return path.ends_with_insensitive(".pb") &&
         llvm::all_of(bytes,
                      [](char byte) {
                        return uint8_t(byte) >= ' ' || llvm::isSpace(byte);
                      }) &&
         dialect::allLanguages().front()->resembles(bytes);
}

bool Compilation::read(StringRef file, const Language &language) {
  SourceBuffer *buffer = sources.readFile(file, diags,
                                          language.readsMappedFiles &&
                                              options.definitions.empty() &&
                                              options.format != Format::Ast);
  if (!buffer)
    return false;
  Input input{buffer, &language};
  if (language.isBinary && !options.language &&
      isTextInPbFile(file, buffer->text()))
    input = {buffer, dialect::allLanguages().front(), /*mayBeBinary=*/true};
  buffer->isBinary = input.language->isBinary;
  buffer->scanComments = input.language->scanComments;
  if (!buffer->isBinary)
    input.buffer =
        passes::expandPlaceholders(*buffer, input.language->scanStrings,
                                   options.definitions, placeholders, diags);
  if (input.buffer)
    inputs.push_back(input);
  return input.buffer;
}

bool Compilation::readAll() {
  PhaseTimer timer("Read", times);
  const Language *usual = dialect::allLanguages().front();
  const Language *language =
      options.language ? options.language : languageOfExtension(path);
  if (!read(path, language ? *language : *usual))
    return false;
  // A dialect's files often go by extensions that say nothing.
  if (language && language->schema)
    usual = language;
  return llvm::all_of(options.overlays, [&](StringRef overlay) {
    const Language *own = languageOfExtension(overlay);
    return read(overlay, own ? *own : *usual);
  });
}

bool Compilation::prepare() {
  if (!readAll())
    return false;
  PhaseTimer timer("Schema", times);
  schema = chooseSchema(path, *inputs[0].buffer, *inputs[0].language, options,
                        schemas, diags);
  return !schema.hasFailed();
}

/// The built-in schema that has the first few top-level fields of \p text.
static const dialect::BuiltinSchema *findFittingSchema(StringRef text) {
  constexpr size_t mostSampled = 20;
  SmallVector<StringRef> names;
  syntax::scanTopLevelNames(text, [&](StringRef name) {
    names.push_back(name);
    return names.size() != mostSampled;
  });
  // Nearly every schema has a `name`.
  if (llvm::count(names, "name") == ptrdiff_t(names.size()))
    return nullptr;
  for (const dialect::Dialect *dialect : dialect::allDialects())
    if (!dialect->language)
      for (const dialect::BuiltinSchema &schema : dialect->schemas)
        if (llvm::all_of(names, [&](StringRef name) {
              return schema.root().find(name);
            }))
          return &schema;
  return nullptr;
}

void Compilation::warnOfInference() {
  if (options.infersSchema || !diags.isEnabled(rule::InferredSchema))
    return;
  const dialect::BuiltinSchema *fit =
      inputs[0].language->parse == syntax::parseTextProto
          ? findFittingSchema(inputs[0].buffer->text())
          : nullptr;
  diags.report(Place{inputs[0].buffer->name().str()}, rule::InferredSchema,
               "the file has no schema, so types are inferred and names are "
               "not checked; {}",
               fit ? formatText("its fields fit --schema={}", fit->name)
                   : "give --proto and --message, or --schema=infer");
}

bool Compilation::infer() {
  PhaseTimer timer("Schema", times);
  std::vector<sema::InferenceInput> surveyed;
  for (const Input &input : inputs) {
    const Language &language = *input.language;
    if (!language.parse || language.schema ||
        options.format == Format::Binary) {
      diags.report(Place{input.buffer->name().str()}, rule::Usage,
                   "binary input and output, and other languages' "
                   "overlays, need a real schema; give --proto and "
                   "--message, or --schema");
      return false;
    }
    if (!syntax::checkIsText(*input.buffer, diags))
      return false;
    surveyed.push_back({language.parse, input.buffer, &diags});
  }
  warnOfInference();
  bool keepsNulls =
      options.format != Format::Cpp && options.format != Format::TextProto;
  inferred = sema::inferSchema(surveyed, options.parser, keepsNulls);
  if (inferred)
    schema.type = &inferred->messages().front();
  return schema.type;
}

/// Replaces the errors since \p start by one, if the input is of another
/// language.
bool Compilation::blameLanguage(const Input &input,
                                DiagnosticEngine::Checkpoint start) {
  ArrayRef<Diagnostic> reported = diags.reported().drop_front(start.kept);
  const Diagnostic *cause =
      llvm::find_if(reported, [](const Diagnostic &diagnostic) {
        return diagnostic.rule->severity == Severity::Error &&
               diagnostic.rule != &rule::UnknownField &&
               diagnostic.rule != &rule::Limit;
      });
  if (cause == reported.end() || cause->rule == &rule::Encoding)
    return false;
  StringRef text = input.buffer->text();
  text.consume_front(byteOrderMark);
  // The looks of the dialects are the more telling, so they come first.
  std::vector<const Language *> suspects = dialect::allLanguages();
  std::stable_partition(
      suspects.begin(), suspects.end(),
      [&](const Language *other) { return other == input.language; });
  std::stable_partition(suspects.begin(), suspects.end(),
                        [](const Language *other) { return other->schema; });
  auto likeliest = llvm::find_if(suspects, [&](const Language *other) {
    return other->resembles && other->resembles(text);
  });
  std::string advice;
  if (likeliest != suspects.end() && *likeliest != input.language)
    advice = formatText("the file was read as {0}, but looks like {1}; to read "
                        "it so, give -x {1}",
                        input.language->name, (*likeliest)->name);
  else if (input.buffer->name().ends_with(".proto") &&
           likeliest == suspects.end())
    advice = "the file was read as a config; a schema is given with --proto";
  else
    return false;

  Diagnostic first = *cause;
  diags.rollBack(&input == &inputs[0] ? DiagnosticEngine::Checkpoint() : start);
  diags.report(first.place, *first.rule, "{}", first.message)
      .note({}, "{}", advice);
  // Unlike those of a syntax error, these notes say what the file should hold.
  if (first.rule != &rule::Syntax && !diags.reported().empty())
    llvm::append_range(diags.reported().back().notes, first.notes);
  return true;
}

void Compilation::explainSchemaChoice() {
  for (Diagnostic &diagnostic : diags.reported())
    if (diagnostic.rule == &rule::UnknownField) {
      diagnostic.notes.push_back(
          {{},
           formatText("the file's name chose the built-in schema '{}'; choose "
                      "another with --proto and --message, or --schema",
                      schema.builtin->name)});
      return;
    }
}

ir::Message Compilation::bind(const Input &input) {
  const Language &language = *input.language;
  if (language.schema && &language.schema->root() != schema.type) {
    diags.report(Place{input.buffer->name().str()}, rule::Usage,
                 "a file in the language '{}' cannot be a '{}'", language.name,
                 schema.type->fullName);
    return ir::Message();
  }
  DiagnosticEngine::Checkpoint start = diags.checkpoint();
  sema::Context own = context;
  own.isOverlay = &input != &inputs[0];
  if (input.mayBeBinary && !schema.isInferred) {
    sema::Context strict{context};
    strict.ignoresUnknown = false;
    SourceBuffer &bytes = input.buffer->original();
    ir::Message message = sema::readBinary(bytes, *schema.type, strict);
    if (diags.errorCount() == start.errors)
      return message;
    diags.rollBack(start);
    bytes.isBinary = false;
  }
  if (StringRef text = input.buffer->text();
      schema.builtin && !own.isOverlay && !language.isBinary &&
      (text.trim().empty() || text == byteOrderMark))
    diags.report(Place{input.buffer->name().str()}, rule::EmptyFile,
                 "the file is empty");
  ir::Message message = language.read(*input.buffer, *schema.type, own);
  if (input.buffer->hasChanged()) {
    diags.rollBack(start);
    diags.report(Place{input.buffer->name().str()}, rule::Io,
                 "cannot read the file: it changed while it was being read");
    return ir::Message();
  }
  if (diags.errorCount() != start.errors && blameLanguage(input, start))
    return ir::Message();
  return message;
}

bool Compilation::bind() {
  if (schema.isInferred && !infer())
    return false;
  if (const dialect::Dialect *own = dialect(); own && options.isLinting)
    for (const Rule *rule : own->refusedWarnings)
      diags.treatAsError(*rule);

  SmallVector<ir::Message, 1> messages;
  {
    PhaseTimer timer("Parse", times);
    for (const Input &input : inputs)
      messages.push_back(bind(input));
  }
  root = messages[0];
  if (schema.isByFileName)
    explainSchemaChoice();

  if (inputs.size() > 1 || !options.assignments.empty()) {
    if (diags.hasErrors())
      return false;
    PhaseTimer timer("Merge", times);
    for (ir::Message overlay : llvm::drop_begin(messages))
      root = passes::applyOverlay(root, overlay, context);
    for (StringRef assignment : options.assignments)
      root = passes::applySet(root, assignment, context);
    if (diags.hasErrors())
      return false;
  }
  // The ANTLR runtime stops at a syntax error, before the fields that follow.
  if (root &&
      (!diags.hasErrors() || options.parser == syntax::ParserKind::Fast))
    sema::checkRequired(root, diags);
  return !diags.hasErrors();
}

bool Compilation::load() { return prepare() && bind(); }

bool Compilation::lint() {
  if (const dialect::Dialect *own = dialect(); own && own->check) {
    PhaseTimer timer("Lint", times);
    own->check(unit());
  }
  return !diags.hasErrors();
}

bool Compilation::fillDefaults() {
  if (!options.defaults)
    return true;
  PhaseTimer timer("Defaults", times);
  if (const dialect::Dialect *own = dialect(); own && own->fillDefaults)
    root = own->fillDefaults(unit());
  root = passes::fillDefaults(root, *options.defaults, context);
  return !diags.hasErrors();
}

std::optional<ir::Datum> Compilation::reshape(bool needsOneValue) {
  std::optional<ir::Datum> datum = root;
  if (options.selection) {
    PhaseTimer timer("Select", times);
    std::optional<passes::Path> selected =
        passes::parsePath(*options.selection, context);
    if (selected && needsOneValue && selected->isPlural())
      diags.report({}, rule::Usage, "here --select takes no path with a '*'");
    if (diags.hasErrors())
      return std::nullopt;
    datum = passes::select(root, *selected, context);
  }
  if (datum && options.flattens) {
    PhaseTimer timer("Flatten", times);
    if (options.flattening.makesStrings && !emit::checkJsonForm(*datum, diags))
      return std::nullopt;
    datum = passes::flatten(*datum, options.flattening, context);
  }
  if (diags.hasErrors())
    return std::nullopt;
  return datum;
}

std::optional<std::vector<syntax::Node>> Compilation::parseOnly() {
  if (!readAll())
    return std::nullopt;
  SourceBuffer *buffer = inputs[0].buffer;
  const Language *language = inputs[0].language;
  if (!language->parse) {
    diags.report({}, rule::Usage, "the language '{}' has no syntax tree",
                 language->name);
    return std::nullopt;
  }
  PhaseTimer timer("Parse", times);
  syntax::NodeCollector ast;
  language->parse(*buffer, ast, context);
  if (diags.hasErrors())
    return std::nullopt;
  return std::move(ast.nodes);
}

dialect::Unit Compilation::unit() const {
  return {path, diags.hasErrors() ? ir::Message() : root, context,
          schema.builtin != nullptr};
}

std::vector<const SourceBuffer *> Compilation::originals() const {
  std::vector<const SourceBuffer *> buffers;
  for (const Input &input : inputs)
    buffers.push_back(&input.buffer->original());
  return buffers;
}

std::vector<std::string> Compilation::filesRead() const {
  std::vector<std::string> files = sources.filesRead().vec();
  if (schema.loaded)
    llvm::append_range(files, schema.loaded->filesRead);
  return files;
}
