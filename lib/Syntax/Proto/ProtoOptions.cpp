//===- ProtoOptions.cpp - The options that cfgc understands ---------------===//
#include "ProtoOptions.h"
#include "cfgc/Basic/Unicode.h"

using namespace cfgc;
using namespace cfgc::syntax;
using namespace cfgc::syntax::proto;

/// The index of \p value among \p words.
static std::optional<size_t> choose(StringRef option, const Constant &value,
                                    ArrayRef<StringRef> words,
                                    DiagnosticEngine &diags) {
  const StringRef *found = llvm::find(words, value.text);
  if (found != words.end() && value.kind == Constant::Word && !value.isNegative)
    return found - words.begin();
  diags
      .report(value.range, rule::Schema, "'{}' takes {}", option,
              joinQuoted(words))
      .suggest(value.text, words);
  return std::nullopt;
}

void proto::setFeature(StringRef name, const Constant &value,
                       Features &features, DiagnosticEngine &diags) {
  auto set = [&]<typename Feature>(Feature &feature,
                                   ArrayRef<StringRef> words) {
    // Within braces, an enum value may be given by number.
    if (value.kind == Constant::Integer && !value.isNegative &&
        value.integer - 1 < words.size())
      feature = Feature(value.integer);
    else if (std::optional<size_t> index = choose(name, value, words, diags))
      feature = Feature(*index + 1);
  };
  if (name == "field_presence")
    set(features.presence, {"EXPLICIT", "IMPLICIT", "LEGACY_REQUIRED"});
  else if (name == "enum_type")
    set(features.enums, {"OPEN", "CLOSED"});
  else if (name == "repeated_field_encoding")
    set(features.lists, {"PACKED", "EXPANDED"});
  else if (name == "message_encoding")
    set(features.messages, {"LENGTH_PREFIXED", "DELIMITED"});
}

void proto::setOption(StringRef name, const Constant &value, Options &options,
                      ParseContext context) {
  auto isTrue = [&] {
    return choose(name, value, {"true", "false"}, context.diags) != 1U;
  };
  auto keep = [&](const Constant *&kept) {
    if (kept)
      context.diags
          .report(value.range, rule::Schema, "'{}' is given twice", name)
          .note(kept->range, "first given here");
    kept = context.arena.create(value);
  };

  if (name == "default") {
    keep(options.defaultValue);
  } else if (name == "json_name") {
    if (value.kind != Constant::String || !isUtf8(value.text))
      context.diags.report(value.range, rule::Schema,
                           "'json_name' takes a string in UTF-8");
    keep(options.jsonName);
  } else if (name == "packed") {
    options.features.lists =
        isTrue() ? Features::Lists::Packed : Features::Lists::Expanded;
  } else if (name == "deprecated") {
    options.isDeprecated = isTrue();
  } else if (name == "allow_alias") {
    options.allowsAlias = isTrue();
  } else if (name == "message_set_wire_format") {
    options.isMessageSet = isTrue();
  } else if (name.consume_front("features.")) {
    setFeature(name, value, options.features, context.diags);
  }
}

std::optional<Edition> proto::parseEdition(StringRef keyword,
                                           const Constant &value,
                                           DiagnosticEngine &diags) {
  static constexpr StringRef all[] = {"proto2", "proto3", "2023", "2024"};
  ArrayRef<StringRef> known =
      ArrayRef(all).slice(keyword == "syntax" ? 0 : 2, 2);
  if (const StringRef *found = llvm::find(known, value.text);
      found != known.end())
    return Edition(found - std::begin(all));
  diags.report(value.range, rule::Schema, "unknown {} '{}'; expected {}",
               keyword, value.text, joinQuoted(known));
  return std::nullopt;
}
