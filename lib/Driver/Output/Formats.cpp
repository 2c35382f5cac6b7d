//===- Formats.cpp - The table of output formats --------------------------===//
#include "Output/Formats.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Emit/Protobuf.h"

#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::driver;
using frontend::Document;
using frontend::Phase;

/// What the document's dialect adds to \p format, or null.
static const dialect::Output *dialectOutput(const Document &document,
                                            StringRef format) {
  return document.dialect() ? document.dialect()->findOutput(format) : nullptr;
}

static Result prepareJson(Document &document, const Options &options) {
  if (const dialect::Dialect *owner = options.jsonStyleOwner) {
    if (owner != document.dialect()) {
      document.diags.report({}, rule::Usage,
                            "--json-style={} is only for the schema '{}'",
                            options.jsonStyleName, owner->schemas[0].name);
      return {};
    }
    if (auto prepare = owner->findOutput("json")->prepare)
      return {prepare(document.unit())};
  }
  if (!emit::checkJsonForm(document.result(), document.diags))
    return {};
  ir::Message message = document.result().asMessage();
  return {[&](raw_ostream &os) {
            emit::printJson(document.result(), options.json, os);
          },
          message ? &message.type() : nullptr};
}

Result driver::prepareCpp(const ir::Datum &value,
                          const emit::CppOptions &header, Document &document) {
  if (!emit::checkCppSize(value, header, *document.schema.type->pool,
                          PresumedLoc{document.inputs[0].buffer->name().str()},
                          document.diags))
    return {};
  return {
      [&value, header](raw_ostream &os) { emit::printCpp(value, header, os); }};
}

static Result prepareHeader(Document &document, const Options &options) {
  emit::CppOptions header = options.header;
  header.inputPath = document.path;
  if (const dialect::Output *own = dialectOutput(document, "cpp");
      own && !document.settings.selection)
    header.constants = own->constants(document.unit());
  return prepareCpp(document.result(), header, document);
}

static Result prepareTypes(Document &document, const Options &options) {
  const frontend::SchemaChoice &choice = document.schema;
  if (!choice.type && !choice.loaded) {
    document.diags.report({}, rule::Usage,
                          "--emit=cpp-types needs a real schema; give --proto, "
                          "--descriptor-set, --message or --schema");
    return {};
  }
  const schema::Pool &pool =
      choice.type ? *choice.type->pool : *choice.loaded->pool;
  const schema::MessageType *root =
      options.settings.message.empty() ? nullptr : choice.type;
  return {
      [&pool, root](raw_ostream &os) { emit::printCppTypes(pool, root, os); }};
}

template <void (*Print)(ir::Message, raw_ostream &)>
static Result prepareMessage(Document &document, const Options &options) {
  ir::Message message = document.result().asMessage();
  if (options.format->is(OutputFormat::IsBinary) && document.schema.isInferred)
    document.diags.report(PresumedLoc{document.inputs[0].buffer->name().str()},
                          rule::Usage,
                          "binary output needs a real schema; give --proto and "
                          "--message, or --schema");
  else if (!message)
    document.diags.report({}, rule::Usage,
                          "--emit={} needs --select to pick one message",
                          options.format->name);
  else if (emit::checkTextForm(message, document.diags))
    return {[message](raw_ostream &os) { Print(message, os); }};
  return {};
}

static Result prepareGraph(Document &document, const Options &) {
  if (const dialect::Output *own = dialectOutput(document, "dot"))
    return {own->prepare(document.unit())};
  document.diags.report({}, rule::Usage, "--emit=dot cannot draw a '{}'",
                        document.schema.type->fullName);
  return {};
}

static Result prepareAST(Document &document, const Options &) {
  const frontend::Input &input = document.inputs[0];
  if (!input.language->parse) {
    document.diags.report({}, rule::Usage,
                          "the language '{}' has no syntax tree",
                          input.language->name);
    return {};
  }
  syntax::NodeCollector ast;
  input.language->parse(*input.buffer, ast, document.context);
  return {[&, nodes = std::move(ast.nodes)](raw_ostream &os) {
    syntax::printAST(nodes, document.sources, os);
  }};
}

ArrayRef<OutputFormat> driver::allFormats() {
  using enum OutputFormat::Trait;
  static constexpr StringRef cpp[] = {".h", ".hh", ".hpp", ".hxx"},
                             dot[] = {".dot", ".gv"}, ast[] = {".ast"},
                             csv[] = {".csv"};
  static const OutputFormat formats[] = {
      {"json", dialect::json.extensions,
       ShowsRows | ShowsParts | ShowsFlattened | HasNull, Phase::Reshape,
       prepareJson},
      {"cpp", cpp, ShowsParts | ShowsFlattened | JoinsInputs, Phase::Reshape,
       prepareHeader},
      {"cpp-types", {}, ShowsSchema, Phase::Schema, prepareTypes},
      {"textproto", dialect::textProto.extensions, ShowsParts, Phase::Reshape,
       prepareMessage<emit::printTextProto>},
      {"binpb", dialect::binary.extensions, ShowsParts | IsBinary,
       Phase::Reshape, prepareMessage<emit::printBinary>},
      {"dot", dot, 0, Phase::Reshape, prepareGraph},
      {"ast", ast, 0, Phase::Read, prepareAST},
      {"table", {}, ShowsRows | ShowsParts | HasNull},
      {"csv", csv, ShowsRows | ShowsParts | HasNull}};
  return formats;
}

const OutputFormat *driver::formatNamed(StringRef name) {
  ArrayRef<OutputFormat> formats = allFormats();
  return std::ranges::find(formats, name, &OutputFormat::name);
}

const OutputFormat &driver::formatOrJson(const Options &options) {
  return options.format ? *options.format : *formatNamed("json");
}

const OutputFormat *driver::formatOfPath(StringRef path) {
  for (const OutputFormat &format : allFormats())
    for (StringRef extension : format.extensions)
      if (path.ends_with_insensitive(extension))
        return &format;
  return nullptr;
}

StringRef driver::withoutExtension(StringRef path) {
  if (path.consume_back_insensitive(".pb.txt"))
    return path;
  return path.drop_back(llvm::sys::path::extension(path).size());
}

void driver::printReport(const emit::Report &report, const Options &options,
                         raw_ostream &os) {
  if (!options.format || options.format->name == "table")
    emit::printTable(report, os);
  else if (options.format->name == "csv")
    emit::printCsv(report, os);
  else
    emit::printJson(report, options.json, os);
}
