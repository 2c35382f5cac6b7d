//===- Proto.cpp - Building the syntax tree of a `.proto` file ------------===//
//
// The generated parser tells FileBuilder of each rule and token. The builder
// collects the parts of the current statement in a Statement, and adds a
// declaration to the File once the rule that completes it begins or ends:
//
//   repeated  foo.Bar  items  = 3  [deprecated = true]  ;
//   modifier  type     name   number  options           exit(FieldEnd) adds it
//
// No keyword is reserved, so the grammar cannot tell a type from a name until
// both are past. But every declaration ends its head with its name, and a
// field's type comes right before that. So each new dotted name becomes the
// statement's `name`, and the one before it becomes its `type`.
//
// To support another construct, give it a rule in grammar/Proto.g4 and a case
// in enter() or exit(). An error unwinds to the start of a statement, which
// resets the Statement, so only a Block needs to be closed in abandon().
//
//===----------------------------------------------------------------------===//
#include "cfgc/Syntax/Proto.h"
#include "ProtoErrors.h"
#include "ProtoOptions.h"
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Syntax/Encoding.h"
#include "cfgc/Syntax/Literals.h"
#include "cfgc/Syntax/Repair.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::syntax;
using namespace cfgc::syntax::proto;

static bool isWord(Token token) {
  return token.kind >= ProtoGrammar::Tok::Syntax &&
         token.kind <= ProtoGrammar::Tok::Identifier;
}

namespace {
class FileBuilder : public BuilderBase<ProtoGrammar> {
public:
  FileBuilder(File &file, const SourceBuffer &buffer, ParseContext context,
              ErrorLog &log)
      : file(file), buffer(buffer), context(context),
        errors(buffer, context.diags), log(log) {}

  /// Parses \p text, which runs to the end of the buffer.
  void build(StringRef text, Rule start = Rule::File) {
    syntax::parse<ProtoGrammar>(text, start, *this, context.parser);
  }

  CFGC_INLINE_RULE void enter(Rule inRule);
  CFGC_INLINE_RULE void token(Rule inRule, Token token);
  CFGC_INLINE_RULE void exit(Rule inRule);
  void hidden(Token token);
  void error(Rule inRule, const SyntaxError &error);
  CFGC_INLINE_RULE void abandon(Rule inRule);
  bool canResume(Rule, Token previous, Token next) const {
    return previous.kind == Tok::Semicolon ||
           previous.kind == Tok::RightBrace ||
           (previous.begin == likelyEnd && isWord(next) &&
            areOnDifferentLines(previous, next));
  }
  void skipped(StringRef text) { log.addSkipped(text); }

  const Constant &lastConstant() const { return constant; }

private:
  /// What the statements between a pair of braces belong to.
  struct Block {
    Options *options; ///< Null if its options are ignored.
    MessageIndex message = -1;
    int32_t oneof = -1;
    const Name *extendee = nullptr;
    Enum *enumeration = nullptr;
  };

  /// The parts of the current statement so far.
  struct Statement {
    Token modifier; ///< A label, or the word after `import`.
    StringRef mapKeyType;
    StringRef type; ///< For a map, the type of its values.
    StringRef name;
    Number number;
    Options options; ///< Those in its `[...]`.
    bool hasOptionList = false;
    bool isInOptions = false; ///< Whether its head is complete.
    StringRef optionName;
    unsigned aggregateDepth = 0; ///< How many `{` an option's value has open.
    StringRef entryName;         ///< The last name directly in that value.
  };

  Name toName(StringRef source) const;
  /// The text of the constant, integer or option name that has just ended.
  StringRef ruleText() const { return spanning({ruleBegin, 0}, last.text()); }
  void finishStrings();
  void finishConstant();
  Number takeNumber() const;

  void setEdition();
  void setPackage();
  void setOption();
  void addReservedName();
  void openMessage();
  void openOneof();
  void openEnum();
  Field &addField(Name name, Name type);
  void addMapField();
  void addGroupField();

  File &file;
  const SourceBuffer &buffer;
  ParseContext context;
  ProtoErrorReporter errors;
  ErrorLog &log;
  SmallVector<Block> blocks{{&file.options}};
  unsigned messageDepth = 0;
  unsigned statementCount = 0;

  Statement statement;
  Token last;
  const char *ruleBegin = nullptr; ///< If null, the next token sets it.
  Constant constant;               ///< The last constant or string.
  SmallVector<StringRef> strings;  ///< Adjacent strings that are to be joined.

  /// The token that ends a statement without a `;`, if it ends its line too.
  const char *likelyEnd = nullptr;
  bool isTooDeep = false;
};
} // namespace

/// Removes the whitespace and comments between the parts of a dotted name.
Name FileBuilder::toName(StringRef source) const {
  SourceLoc loc = buffer.locOf(source.begin());
  if (!containsPadded<ByteRange{0x80, ' '}, ByteRange{'/', '/'}>(source))
    return {source, loc};
  std::string joined;
  for (Token token{source.begin()}; token.end() != source.end();) {
    token = ProtoGrammar::lex(token.end(), buffer.text().end());
    joined += token.text();
  }
  return {context.arena.save(joined), loc};
}

void FileBuilder::token(Rule inRule, Token token) {
  StringRef text = token.text();
  if (token.kind == Tok::String) {
    strings.push_back(text);
  } else if (inRule == Rule::Label || inRule == Rule::Dependency) {
    if (isWord(token))
      statement.modifier = token;
  } else if (inRule == Rule::MapTypes && token.kind == Tok::Comma) {
    statement.mapKeyType = statement.name;
  } else if ((isWord(token) || token.kind == Tok::Dot) &&
             !statement.isInOptions && inRule != Rule::Extend) {
    if (statement.name.end() == last.end() &&
        (token.kind == Tok::Dot || last.kind == Tok::Dot))
      statement.name = spanning(statement.name, text);
    else
      statement.type = std::exchange(statement.name, text);
  }
  if (!ruleBegin)
    ruleBegin = token.begin;
  last = token;
}

void FileBuilder::finishStrings() {
  std::optional<StringRef> text = decodeStrings(strings, buffer, context);
  constant = {.kind = text ? Constant::String : Constant::Other,
              .text = text.value_or(""),
              .range = buffer.rangeOf(spanning(strings[0], strings.back()))};
  file.isDamaged |= !text;
}

void FileBuilder::finishConstant() {
  if (last.kind == Tok::String)
    return;
  constant = {.isNegative = *ruleBegin == '-',
              .text = last.text(),
              .range = buffer.rangeOf(ruleText())};
  if (isWord(last)) {
    constant.kind = Constant::Word;
  } else if (last.kind == Tok::Float) {
    constant.kind = Constant::Float;
    constant.real = decodeFloat(last.text());
  } else if (last.kind != Tok::Integer) {
    constant.kind = Constant::Other;
  } else if (std::optional<uint64_t> integer = decodeInteger(last.text())) {
    constant.kind = Constant::Integer;
    constant.integer = *integer;
    constant.real = double(*integer);
  } else if (*last.begin != '0') {
    constant.kind = Constant::HugeInteger;
    constant.real = decodeFloat(last.text());
  }
}

Number FileBuilder::takeNumber() const {
  auto magnitude = int64_t(std::min<uint64_t>(
      decodeInteger(last.text()).value_or(INT64_MAX), INT64_MAX));
  return {*ruleBegin == '-' ? -magnitude : magnitude, buffer.locOf(ruleBegin)};
}

void FileBuilder::setEdition() {
  if (statementCount != 1)
    context.diags.report(buffer.rangeOf(statement.name), rule::Syntax,
                         "'{}' must be the first statement of the file",
                         statement.name);
  if (constant.kind == Constant::String)
    file.edition = parseEdition(statement.name, constant, context.diags)
                       .value_or(Edition::Proto2);
}

void FileBuilder::setPackage() {
  Name name = toName(statement.name);
  if (!file.package.loc)
    file.package = name;
  else
    context.diags
        .report(name.range(), rule::Schema, "the file already has a package")
        .note(file.package.range(), "first given here");
}

/// Takes the constant that has just ended as the value of the current option,
/// or as that of one entry in `features = {...}`.
void FileBuilder::setOption() {
  Options *options =
      statement.hasOptionList ? &statement.options : blocks.back().options;
  // A string with a bad escape has been reported already.
  if (!options ||
      (last.kind == Tok::String && constant.kind == Constant::Other))
    return;
  if (statement.aggregateDepth == 0)
    proto::setOption(statement.optionName, constant, *options, context);
  else if (statement.optionName == "features" &&
           statement.aggregateDepth == 1 && last.kind != Tok::RightBrace)
    setFeature(statement.entryName, constant, options->features, context.diags);
}

void FileBuilder::addReservedName() {
  if (const Block &block = blocks.back(); !block.enumeration)
    file.messages[block.message].reservedNames.push_back(
        last.kind == Tok::String ? constant.text : last.text());
}

void FileBuilder::openMessage() {
  auto index = MessageIndex(file.messages.size());
  Message &added =
      file.messages.emplace_back(toName(statement.name), blocks.back().message);
  blocks.push_back({&added.options, index});
  if (messageDepth++ > limits::messageDepth && !std::exchange(isTooDeep, true))
    reportTooDeep(added.name.range(), context.diags);
}

void FileBuilder::openOneof() {
  MessageIndex message = blocks.back().message;
  std::vector<Oneof> &oneofs = file.messages[message].oneofs;
  oneofs.push_back({toName(statement.name)});
  blocks.push_back(
      {&oneofs.back().options, message, int32_t(oneofs.size() - 1)});
}

void FileBuilder::openEnum() {
  Enum &added =
      file.enums.emplace_back(toName(statement.name), blocks.back().message);
  blocks.push_back({.options = &added.options, .enumeration = &added});
}

Field &FileBuilder::addField(Name name, Name type) {
  using enum Field::Label;
  TokenKind label = statement.modifier.kind;
  const Block &block = blocks.back();
  return file.fields.emplace_back(name, type, statement.number,
                                  statement.options, block.extendee,
                                  block.message, block.oneof,
                                  label == Tok::Optional   ? Optional
                                  : label == Tok::Required ? Required
                                  : label == Tok::Repeated ? Repeated
                                                           : None);
}

/// protoc's name for the entries of a map: `FooBarEntry` for `foo_bar`.
static std::string entryNameOf(StringRef fieldName) {
  std::string name;
  for (StringRef word : llvm::split(fieldName, '_'))
    if (!word.empty())
      name.append(1, llvm::toUpper(word[0])).append(word.drop_front());
  return name + "Entry";
}

void FileBuilder::addMapField() {
  Name name = toName(statement.name);
  if (!statement.modifier.isEnd())
    errors.reportLabelOfMap(statement.modifier);
  Name entry(context.arena.save(entryNameOf(name.text())), name.loc);
  addField(name, entry).label = Field::Label::Repeated;

  auto index = MessageIndex(file.messages.size());
  file.messages.push_back({entry, blocks.back().message, {.isMapEntry = true}});
  Name key = toName(statement.mapKeyType);
  Name value = toName(statement.type);
  file.fields.push_back(
      {.name{"key", key.loc}, .type = key, .number{1}, .parent = index});
  file.fields.push_back(
      {.name{"value", value.loc}, .type = value, .number{2}, .parent = index});
}

void FileBuilder::addGroupField() {
  Name type = toName(statement.name);
  statement.options.features.messages = Features::Messages::Delimited;
  addField({context.arena.save(type.text().lower()), type.loc}, type);
}

void FileBuilder::enter(Rule inRule) {
  switch (inRule) {
  case Rule::FileStatement:
    ++statementCount;
    [[fallthrough]];
  case Rule::Member:
  case Rule::OneofMember:
  case Rule::Extension:
  case Rule::EnumMember:
  case Rule::ServiceMember:
    statement = {};
    return;
  case Rule::MessageBody:
    return openMessage();
  case Rule::GroupBody:
    return addGroupField();
  case Rule::OneofBody:
    return openOneof();
  case Rule::EnumBody:
    return openEnum();
  case Rule::ExtendBody:
    return blocks.push_back(
        {.message = blocks.back().message,
         .extendee = context.arena.create(toName(statement.name))});
  case Rule::ServiceBody:
    return blocks.push_back({});
  case Rule::OptionList:
    statement.hasOptionList = true;
    return;
  case Rule::Aggregate:
    ++statement.aggregateDepth;
    return;
  case Rule::Strings:
    return strings.clear();
  case Rule::OptionName:
    statement.isInOptions = true;
    [[fallthrough]];
  case Rule::Constant:
  case Rule::Integer:
    ruleBegin = nullptr;
    return;
  default:
    return;
  }
}

/// Closes the Block that enter() opened, whether or not the rule is complete.
void FileBuilder::abandon(Rule inRule) {
  switch (inRule) {
  case Rule::MessageBody:
    --messageDepth;
    [[fallthrough]];
  case Rule::OneofBody:
  case Rule::EnumBody:
  case Rule::ExtendBody:
  case Rule::ServiceBody:
    return blocks.pop_back();
  default:
    return;
  }
}

void FileBuilder::exit(Rule inRule) {
  switch (inRule) {
  case Rule::Dialect:
    return setEdition();
  case Rule::PackageName:
    return setPackage();
  case Rule::Dependency:
    if (statement.modifier.kind != Tok::Option &&
        constant.kind == Constant::String)
      file.imports.push_back({constant.text, constant.range,
                              statement.modifier.kind == Tok::Public});
    return;
  case Rule::ReservedName:
    return addReservedName();
  case Rule::Extensions:
    file.messages[blocks.back().message].isExtendable = true;
    return;
  case Rule::FieldNumber:
    statement.number = takeNumber();
    return;
  case Rule::FieldEnd:
    if (statement.mapKeyType.empty())
      addField(toName(statement.name), toName(statement.type));
    else
      addMapField();
    return;
  case Rule::EnumValue:
    return blocks.back().enumeration->values.push_back(
        {toName(statement.name), statement.number,
         statement.options.isDeprecated});
  case Rule::OptionName:
    statement.optionName = toName(ruleText()).text();
    return;
  case Rule::EntryName:
    if (statement.aggregateDepth == 1)
      statement.entryName = last.text();
    return;
  case Rule::Aggregate:
    --statement.aggregateDepth;
    return;
  case Rule::Constant:
    finishConstant();
    return setOption();
  case Rule::Strings:
    return finishStrings();
  default:
    return abandon(inRule);
  }
}

void FileBuilder::hidden(Token token) {
  file.isDamaged |= token.kind == Tok::UnclosedComment;
  errors.reportToken(token);
}

void FileBuilder::error(Rule inRule, const SyntaxError &error) {
  file.isDamaged = true;
  log.isBeyondRepair |= error.isTooDeep;
  if (error.isTooDeep && std::exchange(isTooDeep, true))
    return;
  bool wantsSemicolon = error.expected.contains(Tok::Semicolon);
  if (error.found.kind == Tok::UnclosedString ||
      (wantsSemicolon && error.found.kind == Tok::Comma))
    likelyEnd = error.found.begin;
  else if (wantsSemicolon)
    likelyEnd = error.previous.begin;
  log.add(error.found.begin);
  errors.reportError(inRule, error,
                     statement.mapKeyType.empty() ? statement.type : "");
}

static void checkProto(const SourceBuffer &buffer, ParseContext context,
                       ErrorLog &log) {
  File file;
  FileBuilder(file, buffer, context, log).build(buffer.text());
}

File proto::parse(SourceBuffer &buffer, ParseContext context) {
  buffer.original().scanComments =
      scanComments<ProtoGrammar, ProtoGrammar::Tok::Comment>;
  std::optional<StringRef> text =
      checkEncoding(buffer, context.diags, /*warnsOfMark=*/false);
  File file{.isDamaged = !text};
  if (text)
    parseWithRepairs(
        buffer, *text,
        {ProtoGrammar::info(), ProtoGrammar::Tok::UnclosedString, checkProto},
        context,
        [&](const SourceBuffer &version, StringRef text, ErrorLog &log) {
          FileBuilder(file, version, context, log).build(text);
        },
        [&] { file = {.isDamaged = true}; });
  return file;
}

Constant proto::parseConstant(StringRef text, ParseContext context) {
  const SourceBuffer &buffer = context.diags.sources().addText("", text);
  DiagnosticEngine ignored(context.sources());
  File file;
  ErrorLog log(ignored);
  FileBuilder builder(file, buffer, {ignored, context.arena, context.parser},
                      log);
  builder.build(buffer.text(), ProtoGrammar::Rule::LoneConstant);
  return file.isDamaged ? Constant() : builder.lastConstant();
}
