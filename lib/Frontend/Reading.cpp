//===- Reading.cpp - From the file of one input to its tree ---------------===//
#include "Reading.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Sema/Inference.h"
#include "cfgc/Syntax/TextProto.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::frontend;
using dialect::Language;

/// Font metadata, among others, is text format in a `.pb` file.
static bool isTextInPbFile(StringRef path, StringRef bytes) {
  return path.ends_with_insensitive(".pb") &&
         llvm::all_of(bytes,
                      [](char byte) {
                        return uint8_t(byte) >= ' ' || llvm::isSpace(byte);
                      }) &&
         dialect::textProto.resembles(bytes);
}

bool frontend::readInput(Document &document, StringRef path,
                         const Language &language) {
  const Settings &settings = document.settings;
  if (!settings.hasInput) {
    document.inputs.push_back({&document.sources.addText(path, ""), &language});
    return true;
  }
  bool mayMap = language.readsMappedFiles && settings.definitions.empty() &&
                !settings.keepsText;
  StringRef name = path == "-" ? settings.standardInputName : path;
  SourceBuffer *buffer =
      language.opensFile
          ? &document.sources.addUnread(path, name)
          : document.sources.readFile(path, document.diags, mayMap, name);
  if (!buffer)
    return false;
  Input input{buffer, &language};
  if (language.isBinary && !settings.language &&
      isTextInPbFile(buffer->name(), buffer->text()))
    input = {buffer, &dialect::textProto, /*mayBeBinary=*/true};
  buffer->isBinary = input.language->isBinary;
  buffer->scanComments = input.language->scanComments;
  if (!buffer->isBinary &&
      !(settings.keepsPlaceholders && document.inputs.empty()))
    input.buffer = passes::expandPlaceholders(
        *buffer, input.language->scanStrings, settings.definitions,
        document.placeholders, document.diags);
  if (input.buffer)
    document.inputs.push_back(input);
  return input.buffer;
}

static PresumedLoc locationOf(const Input &input) {
  return {input.buffer->name().str()};
}

/// The built-in schema that has the first few top-level fields of \p text.
static const dialect::BuiltinSchema *findFittingSchema(StringRef text) {
  constexpr size_t maxSampled = 20;
  SmallVector<StringRef> names;
  syntax::scanTopLevelNames(text, [&](StringRef name) {
    names.push_back(name);
    return names.size() != maxSampled;
  });
  // Nearly every schema has a `name`.
  if (llvm::count(names, "name") == ptrdiff_t(names.size()))
    return nullptr;
  for (const dialect::Dialect *dialect : dialect::allDialects())
    if (dialect->usesTextFormat())
      for (const dialect::BuiltinSchema &schema : dialect->schemas)
        if (llvm::all_of(names, [&](StringRef name) {
              return schema.root().find(name);
            }))
          return &schema;
  return nullptr;
}

static void warnOfInference(const Input &input, DiagnosticEngine &diags) {
  const dialect::BuiltinSchema *fit =
      input.language == &dialect::textProto
          ? findFittingSchema(input.buffer->text())
          : nullptr;
  diags.report(locationOf(input), rule::InferredSchema,
               "the file has no schema, so types are inferred and names are "
               "not checked; {}",
               fit ? formatText("its fields fit --schema={}", fit->name)
                   : "give --proto and --message, or --schema=infer");
}

std::unique_ptr<schema::Pool> frontend::inferSchema(Document &document) {
  DiagnosticEngine &diags = document.diags;
  std::vector<sema::InferenceInput> surveyed;
  for (const Input &input : document.inputs) {
    if (!input.language->parse || input.language->schema) {
      diags.report(locationOf(input), rule::Usage,
                   "a file in the language '{}' needs a real schema; give "
                   "--proto and --message, or --schema",
                   input.language->name);
      return nullptr;
    }
    surveyed.push_back({input.language->parse, input.buffer});
  }
  return sema::inferSchema(surveyed, document.context,
                           document.settings.keepsNulls);
}

/// Whether \p input seems to be in another language, and so has no use for more
/// than one error. If so, reports the first of \p found again in their place.
static bool reportWrongLanguage(const Input &input, TentativeDiagnostics &found,
                                DiagnosticEngine &diags) {
  const Diagnostic *first =
      llvm::find_if(found.all(), [](const Diagnostic &diagnostic) {
        return diagnostic.rule->severity == Severity::Error &&
               diagnostic.rule != &rule::UnknownField &&
               diagnostic.rule != &rule::Limit;
      });
  if (first == found.all().end() || first->rule == &rule::Encoding)
    return false;
  const Language *likeliest =
      dialect::guessLanguage(input.buffer->text(), *input.language);
  if (likeliest ? likeliest == input.language
                : !input.buffer->name().ends_with(".proto"))
    return false;

  Diagnostic cause = *first;
  found.discard();
  DiagnosticBuilder error =
      diags.report(cause.location, *cause.rule, "{}", cause.message);
  if (likeliest)
    error.note({},
               "the file was read as {0}, but looks like {1}; to read it so, "
               "give -x {1}",
               input.language->name, likeliest->name);
  else
    error.note({},
               "the file was read as a config; a schema is given with --proto");
  // Unlike those of a syntax error, these notes say what the file should hold.
  if (cause.rule != &rule::Syntax)
    for (const Note &note : cause.notes)
      error.note(note.location, "{}", note.message);
  return true;
}

/// False, in silence, unless \p bytes are a valid binary message of \p type.
static ir::Message tryBinary(SourceBuffer &bytes,
                             const schema::MessageType &type,
                             sema::Context context) {
  TentativeDiagnostics found(context.diags);
  context.ignoresUnknown = false;
  ir::Message message = sema::readBinary(bytes, type, context);
  if (!found.hasErrors())
    return message;
  found.discard();
  bytes.isBinary = false;
  return ir::Message();
}

ir::Message frontend::bindInput(Document &document, const Input &input,
                                std::set<std::string> &missingNames) {
  DiagnosticEngine &diags = document.diags;
  const SchemaChoice &schema = document.schema;
  const Language &language = *input.language;
  if (language.schema && &language.schema->root() != schema.type) {
    diags.report(locationOf(input), rule::Usage,
                 "a file in the language '{}' cannot be a '{}'", language.name,
                 schema.type->fullName);
    return ir::Message();
  }

  sema::Context context = document.context;
  context.isOverlay = &input != &document.inputs[0];
  context.missingNames = &missingNames;
  std::string note;
  if (schema.chosenBy == SchemaChoice::Name && !language.schema)
    context.schemaNote = note =
        formatText("the file's name chose the built-in schema '{}'; choose "
                   "another with --proto and --message, or --schema",
                   schema.builtin->name);
  if (input.mayBeBinary && !schema.isInferred)
    if (ir::Message message =
            tryBinary(input.buffer->original(), *schema.type, context))
      return message;
  if (StringRef text = input.buffer->text();
      schema.builtin && !context.isOverlay && !language.isBinary &&
      (text.trim().empty() || text == byteOrderMark))
    diags.report(locationOf(input), rule::EmptyFile, "the file is empty");

  TentativeDiagnostics found(diags);
  ir::Message message = language.read(*input.buffer, *schema.type, context);
  if (input.buffer->hasChanged()) {
    found.discard();
    diags.report(locationOf(input), rule::Io,
                 "cannot read the file: it changed while it was being read");
    return ir::Message();
  }
  if (found.hasErrors() && reportWrongLanguage(input, found, diags))
    return ir::Message();
  if (message && schema.isInferred && !context.isOverlay &&
      schema.chosenBy == SchemaChoice::None &&
      diags.isEnabled(rule::InferredSchema))
    warnOfInference(input, diags);
  return message;
}
