//===- Oracle.cpp - What libprotobuf makes of a batch of configs ----------===//
//
//   oracle PROTOBUF-INCLUDE-DIR PROTO MESSAGE [CONFIG BINARY]...
//
// Parses each config as `protoc --encode` does, and prints one line for it.
// BINARY is cfgc's encoding of the config, and is absent if cfgc refused it.
//
//   refused <tab> the parser's first error
//   flawed  <tab> the rules for what protoc lets through and programs refuse
//   differs <tab> how BINARY is not this message
//   no-json <tab> the JSON printer's error
//   lossy   <tab> what the printer would drop
//   opaque  <tab> what the printer would not write as ProtoJSON
//   json    <tab> the message
//
//===----------------------------------------------------------------------===//

#include <absl/log/globals.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_join.h>
#include <fstream>
#include <google/protobuf/compiler/importer.h>
#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/json/json.h>
#include <google/protobuf/text_format.h>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utf8_validity.h>

namespace protobuf = google::protobuf;
using protobuf::Descriptor;
using protobuf::FieldDescriptor;
using protobuf::Message;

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

/// Spells a message so that equal messages give equal text, whatever the order
/// of their map entries, and notes what it meets. It looks inside an `Any` too.
struct Survey {
  std::string spell(const Message &message);
  std::string spellField(const Message &message, const FieldDescriptor *field);
  std::string spellValue(const Message &message, const FieldDescriptor *field,
                         int index);
  std::optional<std::string> spellPayload(const Message &any);

  const protobuf::DescriptorPool *pool;
  protobuf::MessageFactory *factory;
  std::set<std::string> flaws = {};
  std::string beyondPrinter = {};
  bool hasMap = false;
  bool hasStrayBytes = false;
};
} // namespace

/// Whether the JSON printer writes this FieldMask path so that it reads back.
static bool isSnakeCase(const std::string &path) {
  for (size_t i = 0; i < path.size(); ++i)
    if (!absl::ascii_islower(path[i + (path[i] == '_')]) &&
        !absl::ascii_isdigit(path[i]) && path[i] != '.')
      return false;
  return true;
}

std::string Survey::spell(const Message &message) {
  const Descriptor *type = message.GetDescriptor();
  const protobuf::Reflection *reflection = message.GetReflection();
  if (type->well_known_type() == Descriptor::WELLKNOWNTYPE_ANY)
    if (std::optional<std::string> payload = spellPayload(message))
      return *payload;
  for (int i = 0; i < type->field_count(); ++i)
    if (type->field(i)->is_required() &&
        !reflection->HasField(message, type->field(i)))
      flaws.insert("missing-required");

  std::vector<const FieldDescriptor *> fields;
  reflection->ListFields(message, &fields);
  if (type->well_known_type() == Descriptor::WELLKNOWNTYPE_VALUE &&
      fields.empty())
    beyondPrinter = "a Value with nothing set";
  std::string text = "{";
  for (const FieldDescriptor *field : fields)
    absl::StrAppend(&text, field->name(), ":", spellField(message, field), ";");
  if (!reflection->GetUnknownFields(message).empty()) {
    hasStrayBytes = true;
    text += "unknown fields";
  }
  return text + "}";
}

std::string Survey::spellField(const Message &message,
                               const FieldDescriptor *field) {
  if (!field->is_repeated())
    return spellValue(message, field, -1);
  const protobuf::Reflection *reflection = message.GetReflection();
  int count = reflection->FieldSize(message, field);
  if (!field->is_map()) {
    std::string text;
    for (int i = 0; i < count; ++i)
      absl::StrAppend(&text, spellValue(message, field, i), ",");
    return text;
  }
  hasMap = true;
  const Descriptor *type = field->message_type();
  std::map<std::string, std::string> entries;
  for (int i = 0; i < count; ++i) {
    const Message &entry = reflection->GetRepeatedMessage(message, field, i);
    entries[spellField(entry, type->map_key())] =
        spellField(entry, type->map_value());
  }
  return absl::StrJoin(entries, ",", absl::PairFormatter("="));
}

std::string Survey::spellValue(const Message &message,
                               const FieldDescriptor *field, int index) {
  const protobuf::Reflection *reflection = message.GetReflection();
  if (field->message_type())
    return spell(index < 0
                     ? reflection->GetMessage(message, field, factory)
                     : reflection->GetRepeatedMessage(message, field, index));
  if (field->type() == FieldDescriptor::TYPE_STRING) {
    std::string bytes =
        index < 0 ? reflection->GetString(message, field)
                  : reflection->GetRepeatedString(message, field, index);
    if (!utf8_range::IsStructurallyValid(bytes))
      flaws.insert("invalid-utf8");
    if (field->full_name() == "google.protobuf.FieldMask.paths" &&
        !isSnakeCase(bytes))
      beyondPrinter = "a FieldMask path that is not snake_case";
  }
  std::string text;
  protobuf::TextFormat::PrintFieldValueToString(message, field, index, &text);
  return text;
}

std::optional<std::string> Survey::spellPayload(const Message &any) {
  const FieldDescriptor *urlField = any.GetDescriptor()->field(0);
  const FieldDescriptor *valueField = any.GetDescriptor()->field(1);
  std::string url = any.GetReflection()->GetString(any, urlField);
  const Descriptor *type =
      pool->FindMessageTypeByName(url.substr(url.rfind('/') + 1));
  if (!type)
    return std::nullopt;
  std::unique_ptr<Message> payload(factory->GetPrototype(type)->New());
  bool decodes = payload->ParsePartialFromString(
      any.GetReflection()->GetString(any, valueField));
  hasStrayBytes |= !decodes;
  // Bad UTF-8 fails the parse, but only after the string has been stored.
  std::string text = spellField(any, urlField) + spell(*payload);
  return decodes ? std::optional(text) : std::nullopt;
}

static std::optional<std::string> readFile(const char *path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    return std::nullopt;
  return std::string(std::istreambuf_iterator<char>(file), {});
}

static std::string judge(const std::string &config,
                         const std::optional<std::string> &binary,
                         const Descriptor *type,
                         protobuf::MessageFactory &factory) {
  std::unique_ptr<Message> message(factory.GetPrototype(type)->New());
  FirstError error;
  protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  parser.AllowPartialMessage(true);
  if (!parser.ParseFromString(config, message.get()))
    return "refused\t" + absl::CEscape(error.text);

  Survey survey{type->file()->pool(), &factory};
  std::string expected = survey.spell(*message);
  if (binary && *binary != message->SerializePartialAsString()) {
    // The rest looks at this copy, as the parser's keeps replaced map entries.
    if (!message->ParsePartialFromString(*binary))
      return "differs\tcfgc's bytes do not decode";
    if (!survey.hasMap)
      return "differs\tcfgc's bytes are not protoc's";
    survey = {survey.pool, &factory};
    if (std::string actual = survey.spell(*message); actual != expected)
      return absl::StrCat("differs\tcfgc has ", actual, ", not ", expected);
  }

  if (!survey.flaws.empty())
    return "flawed\t" + absl::StrJoin(survey.flaws, " ");
  if (survey.hasStrayBytes)
    return "lossy\tan Any whose bytes do not fit its type";
  if (!survey.beyondPrinter.empty())
    return "opaque\t" + survey.beyondPrinter;
  std::string json;
  absl::Status status = protobuf::json::MessageToJsonString(*message, &json);
  if (!status.ok())
    return "no-json\t" + absl::CEscape(status.message());
  return "json\t" + json;
}

int main(int argc, char **argv) {
  if (argc < 4 || argc % 2 != 0) {
    std::cerr << "usage: oracle INCLUDE-DIR PROTO MESSAGE [CONFIG BINARY]...\n";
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
  const Descriptor *type = importer.pool()->FindMessageTypeByName(argv[3]);
  if (!type) {
    std::cerr << "no message '" << argv[3] << "'\n";
    return 2;
  }
  protobuf::DynamicMessageFactory factory;
  for (int i = 4; i < argc; i += 2) {
    std::optional<std::string> config = readFile(argv[i]);
    if (!config) {
      std::cerr << "cannot read '" << argv[i] << "'\n";
      return 2;
    }
    std::cout << judge(*config, readFile(argv[i + 1]), type, factory) << '\n';
  }
}
