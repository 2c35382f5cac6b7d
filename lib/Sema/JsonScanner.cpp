//===- JsonScanner.cpp - Following half-typed JSON ------------------------===//
#include "JsonGrammar.h"
#include "cfgc/Schema/Loader.h"
#include "cfgc/Sema/Scanner.h"

#include "llvm/Support/JSON.h"

using namespace cfgc;
using schema::WellKnown;

namespace {
/// The root's scope has its type only between the outermost braces.
class JsonScanner final : public sema::Scanner {
public:
  explicit JsonScanner(const Input &input)
      : Scanner(input, syntax::JsonGrammar::info()) {
    stack[0] = {};
    start();
  }

  bool isAtWord() const override { return words.contains(next.kind); }
  bool isBalanced() const override {
    return Scanner::isBalanced() && !stack[0].bracket;
  }
  std::optional<sema::Phrase> spell(const schema::Field &field) const override;

private:
  using Tok = syntax::JsonGrammar::Tok;
  static constexpr syntax::TokenSet keys{Tok::AsciiString, Tok::String,
                                         Tok::MisquotedString,
                                         Tok::UnclosedString, Tok::BareWord};
  static constexpr syntax::TokenSet words =
      keys | syntax::TokenSet{Tok::Integer,    Tok::Float, Tok::True,
                              Tok::False,      Tok::Null,  Tok::BadNumber,
                              Tok::Placeholder};

  bool isAtName() const override;
  void resolveName(Scope &scope) override;
  void takeValue() override;
  void takePunctuation(char character) override;

  bool usesJsonNames = false; ///< Whether a key was in lowerCamelCase.
};
} // namespace

/// Null unless the keys of the object for \p type are those of its fields.
static const schema::MessageType *asObject(const schema::MessageType *type) {
  return type && type->wellKnown <= WellKnown::Any ? type : nullptr;
}

bool JsonScanner::isAtName() const {
  Scope::State state = stack.back().state;
  // The value before it may have been left out, or a list left open.
  return keys.contains(next.kind) &&
         (state == Scope::BeforeName ||
          (state == Scope::AfterName && isAtLineStart()) ||
          lexFrom(next.end()).kind == Tok::Colon);
}

/// \p key lacks its quotes. A malformed one stays as it is.
static std::string decodeKey(StringRef key) {
  if (!key.contains('\\'))
    return key.str();
  return llvm::expectedToOptional(
             llvm::json::parse<std::string>(formatText("\"{}\"", key)))
      .value_or(key.str());
}

void JsonScanner::resolveName(Scope &scope) {
  std::string key = decodeKey(scope.name);
  if (scope.type->wellKnown == WellKnown::Any) {
    if (key == "@type")
      scope.field = scope.type->find("type_url");
  } else if ((scope.field = scope.type->byJsonKey().find(key))) {
    scope.content = scope.field->message;
    usesJsonNames |= key != scope.field->name;
  }
}

/// After its "@type", an `Any` has the fields of that type.
void JsonScanner::takeValue() {
  if (Scope &scope = stack.back();
      scope.field && scope.type->wellKnown == WellKnown::Any)
    if (const schema::MessageType *content =
            schema::resolveTypeUrl(*root->pool, sema::unquote(peek())))
      scope.type = content->wellKnown == WellKnown::None ? content : nullptr;
  Scanner::takeValue();
}

void JsonScanner::takePunctuation(char character) {
  bool isOutermost = stack.size() == 1;
  if (character == '{' && isOutermost && !stack[0].bracket) {
    stack[0] = {asObject(root), next.begin};
  } else if (character == '}' && isOutermost && stack[0].bracket) {
    hasMismatch |= stack[0].state == Scope::InList;
    stack[0] = {};
  } else if (character == '[' && stack.back().state == Scope::InList) {
    // Only a ListValue has lists within lists.
    stack.push_back({.bracket = next.begin, .state = Scope::InList});
  } else if (character == ']' && !isOutermost && *stack.back().bracket == '[') {
    stack.pop_back();
  } else if (character != '<' && character != '>') {
    Scanner::takePunctuation(character);
    if (Scope &inner = stack.back(); character == '{') {
      inner.type = asObject(inner.type);
      inner.isMap = inner.type && inner.type->isMapEntry;
    }
  }
}

static std::string jsonSnippet(const schema::Field &field) {
  WellKnown wellKnown =
      field.message ? field.message->wellKnown : WellKnown::None;
  if (field.isRepeated ? !field.isMap() : wellKnown == WellKnown::ListValue)
    return "[$1]";
  if (wellKnown == WellKnown::Wrapper)
    return jsonSnippet(field.message->fields[0]);
  if (wellKnown == WellKnown::Value)
    return "$1";
  if (field.isText() || wellKnown == WellKnown::Timestamp ||
      wellKnown == WellKnown::Duration || wellKnown == WellKnown::FieldMask)
    return "\"$1\"";
  return field.isMessage() ? sema::messageSnippet.ltrim().str()
                           : sema::tabStopFor(field, 1, "\"");
}

std::optional<sema::Phrase>
JsonScanner::spell(const schema::Field &field) const {
  if (field.owner->wellKnown == WellKnown::Any)
    return field.name == "type_url"
               ? std::optional(sema::Phrase{"@type", ": \"$1\""})
               : std::nullopt;
  return sema::Phrase{(usesJsonNames ? field.jsonName : field.name).str(),
                      ": " + jsonSnippet(field)};
}

std::unique_ptr<sema::Scanner> sema::scanJson(const Scanner::Input &input) {
  return std::make_unique<JsonScanner>(input);
}
