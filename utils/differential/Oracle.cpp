//===- Oracle.cpp - What libprotobuf makes of a batch of configs ----------===//
//
//   oracle PROTOBUF-INCLUDE-DIR PROTO MESSAGE CONFIG...
//
// Parses each config as `protoc --encode` does, and prints one line for it:
//
//   refused <tab> the parser's first error
//   flawed  <tab> the rules for what protoc lets through and programs refuse
//   no-json <tab> the JSON printer's error
//   opaque  <tab> why the printer's JSON would not be ProtoJSON
//   json    <tab> the message
//
//===----------------------------------------------------------------------===//

#include <absl/log/globals.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_join.h>
#include <fstream>
#include <google/protobuf/compiler/importer.h>
#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/io/zero_copy_stream_impl.h>
#include <google/protobuf/json/json.h>
#include <google/protobuf/text_format.h>
#include <iostream>
#include <memory>
#include <set>
#include <utf8_validity.h>

namespace protobuf = google::protobuf;

namespace {
struct SchemaErrors : protobuf::compiler::MultiFileErrorCollector {
  void RecordError(absl::string_view file, int line, int,
                   absl::string_view message) override {
    std::cerr << file << ':' << line + 1 << ": " << message << '\n';
  }
};

struct FirstError : protobuf::io::ErrorCollector {
  void RecordError(int line, int column, absl::string_view message) override {
    if (text.empty())
      text = absl::StrCat(line + 1, ":", column + 1, ": ", message);
  }
  std::string text;
};

/// Finds missing required fields and bad UTF-8, inside an `Any` too.
struct FlawFinder {
  void visit(const protobuf::Message &message);
  void visitValue(const protobuf::Message &message,
                  const protobuf::FieldDescriptor *field, int index);
  void visitPayload(const protobuf::Message &any);

  const protobuf::DescriptorPool &pool;
  protobuf::MessageFactory &factory;
  std::set<std::string> rules;
  bool hasEmptyValue = false;
};
} // namespace

void FlawFinder::visit(const protobuf::Message &message) {
  const protobuf::Descriptor *type = message.GetDescriptor();
  const protobuf::Reflection *reflection = message.GetReflection();
  for (int i = 0; i < type->field_count(); ++i)
    if (type->field(i)->is_required() &&
        !reflection->HasField(message, type->field(i)))
      rules.insert("missing-required");

  std::vector<const protobuf::FieldDescriptor *> fields;
  if (type->options().map_entry())
    fields = {type->map_key(), type->map_value()};
  else
    reflection->ListFields(message, &fields);
  for (const protobuf::FieldDescriptor *field : fields) {
    int count =
        field->is_repeated() ? reflection->FieldSize(message, field) : 1;
    for (int i = 0; i < count; ++i)
      visitValue(message, field, i);
  }
  if (type->well_known_type() == protobuf::Descriptor::WELLKNOWNTYPE_ANY)
    visitPayload(message);
  if (type->well_known_type() == protobuf::Descriptor::WELLKNOWNTYPE_VALUE)
    hasEmptyValue |= fields.empty();
}

void FlawFinder::visitValue(const protobuf::Message &message,
                            const protobuf::FieldDescriptor *field, int index) {
  const protobuf::Reflection *reflection = message.GetReflection();
  if (field->message_type())
    return visit(field->is_repeated()
                     ? reflection->GetRepeatedMessage(message, field, index)
                     : reflection->GetMessage(message, field, &factory));
  if (field->type() != protobuf::FieldDescriptor::TYPE_STRING)
    return;
  if (!utf8_range::IsStructurallyValid(
          field->is_repeated()
              ? reflection->GetRepeatedString(message, field, index)
              : reflection->GetString(message, field)))
    rules.insert("invalid-utf8");
}

void FlawFinder::visitPayload(const protobuf::Message &any) {
  auto get = [&](const char *name) {
    return any.GetReflection()->GetString(
        any, any.GetDescriptor()->FindFieldByName(name));
  };
  std::string url = get("type_url");
  const protobuf::Descriptor *type =
      pool.FindMessageTypeByName(url.substr(url.rfind('/') + 1));
  if (!type)
    return;
  std::unique_ptr<protobuf::Message> payload(factory.GetPrototype(type)->New());
  // Bad UTF-8 fails this parse, but only after the string has been stored.
  (void)payload->ParsePartialFromString(get("value"));
  visit(*payload);
}

static std::string judge(const char *path, const protobuf::Descriptor *type,
                         protobuf::MessageFactory &factory) {
  std::unique_ptr<protobuf::Message> message(factory.GetPrototype(type)->New());
  std::ifstream file(path, std::ios::binary);
  protobuf::io::IstreamInputStream input(&file);
  FirstError error;
  protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  parser.AllowPartialMessage(true);
  if (!parser.Parse(&input, message.get()))
    return "refused\t" + absl::CEscape(error.text);

  FlawFinder flaws{*type->file()->pool(), factory, {}};
  flaws.visit(*message);
  if (!flaws.rules.empty())
    return "flawed\t" + absl::StrJoin(flaws.rules, " ");
  if (flaws.hasEmptyValue)
    return "opaque\tit leaves out a Value with nothing set";

  std::string json;
  absl::Status status = protobuf::json::MessageToJsonString(*message, &json);
  if (!status.ok())
    return "no-json\t" + absl::CEscape(status.message());
  return "json\t" + json;
}

int main(int argc, char **argv) {
  if (argc < 4) {
    std::cerr << "usage: oracle INCLUDE-DIR PROTO MESSAGE CONFIG...\n";
    return 2;
  }
  absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal);
  protobuf::compiler::DiskSourceTree sources;
  sources.MapPath("", ".");
  sources.MapPath("", argv[1]);
  SchemaErrors errors;
  protobuf::compiler::Importer importer(&sources, &errors);
  if (!importer.Import(argv[2]))
    return 1;
  const protobuf::Descriptor *type =
      importer.pool()->FindMessageTypeByName(argv[3]);
  if (!type) {
    std::cerr << "no message '" << argv[3] << "'\n";
    return 2;
  }
  protobuf::DynamicMessageFactory factory;
  for (int i = 4; i < argc; ++i)
    std::cout << judge(argv[i], type, factory) << '\n';
}
