//===- Compilation.cpp - One input on its way through the phases ----------===//
#include "Compilation.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Sema/Inference.h"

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

bool Compilation::read(StringRef file, const Language &language) {
  SourceBuffer *buffer = sources.readFile(file, diags,
                                          language.readsMappedFiles &&
                                              options.definitions.empty() &&
                                              options.format != Format::Ast);
  if (buffer && !language.isBinary)
    buffer = passes::expandPlaceholders(*buffer, options.definitions, diags);
  if (!buffer)
    return false;
  buffer->isBinary = language.isBinary;
  buffer->original().scanComments = language.scanComments;
  inputs.push_back({buffer, &language});
  return true;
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

bool Compilation::inferTogether(ArrayRef<Compilation *> group) {
  Compilation &first = *group[0];
  PhaseTimer timer("Schema", first.times);
  std::vector<sema::InferenceInput> inputs;
  for (Compilation *member : group) {
    for (auto [buffer, language] : member->inputs) {
      if (!language->parse || language->schema ||
          first.options.format == Format::Binary) {
        member->diags.report(Place{buffer->name().str()}, rule::Usage,
                             "binary input and output, and other languages' "
                             "overlays, need a real schema; give --proto and "
                             "--message, or --schema");
        return false;
      }
      inputs.push_back({language->parse, buffer, &member->diags});
    }
    if (!first.options.infersSchema)
      member->diags.report(
          Place{member->inputs[0].buffer->name().str()}, rule::InferredSchema,
          "the file has no schema, so types are inferred and names are not "
          "checked; give --proto and --message, or --schema=infer");
  }
  first.inferred = sema::inferSchema(inputs, first.options.parser);
  if (!first.inferred)
    return false;
  for (Compilation *member : group)
    member->schema.type = &first.inferred->messages().front();
  return true;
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
  ir::Message message = language.read(*input.buffer, *schema.type, context);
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

bool Compilation::load() {
  return prepare() && (!schema.isInferred || inferTogether(this)) && bind();
}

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
  auto [buffer, language] = inputs[0];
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
