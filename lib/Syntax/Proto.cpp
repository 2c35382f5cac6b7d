//===- Proto.cpp - Building the syntax tree of a `.proto` file ------------===//
#include "cfgc/Syntax/Proto.h"
#include "ProtoErrors.h"
#include "ProtoOptions.h"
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

  LLVM_ATTRIBUTE_ALWAYS_INLINE void enter(Rule inRule);
  void token(Rule inRule, Token token);
  LLVM_ATTRIBUTE_ALWAYS_INLINE void exit(Rule inRule);
  void hidden(Token token);
  void error(Rule inRule, const SyntaxError &error);
  LLVM_ATTRIBUTE_ALWAYS_INLINE void abandon(Rule inRule);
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
    Options *options; ///< Null where none matters.
    MessageIndex message = -1;
    int32_t oneof = -1;
    const Name *extendee = nullptr;
    Enum *enumeration = nullptr;
  };

  /// What the current statement has said so far.
  struct Statement {
    Token modifier; ///< A label, or the word after `import`.
    bool isMap = false;
    Number number;
    Options options;
  };

  void addToName(Token token);
  Name nameAt(size_t fromBack) const;
  void finishStrings();
  void finishConstant();
  Number takeNumber() const;

  void setEdition();
  void setPackage();
  void setOption();
  void addReservedName();
  MessageIndex addMessage(Name name);
  void openMessage();
  void openOneof();
  void openEnum();
  void addField(Name name, Name type);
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
  /// The statement's words, keywords too. A dotted name counts as one.
  SmallVector<StringRef> words;
  Token last;
  bool isInName = false;

  Constant constant;
  const char *constantBegin = nullptr;
  SmallVector<StringRef> strings;

  StringRef optionName; ///< Empty for a custom option.
  bool isCustomOption = false;
  bool isInOptionList = false;
  size_t wordsBeforeOption = 0;
  unsigned aggregateDepth = 0;
  size_t entryKey = 0; ///< Indexes `words`.

  /// The token that ends a statement without a `;`, if it ends its line too.
  const char *likelyEnd = nullptr;
  bool isTooDeep = false;
};
} // namespace

void FileBuilder::addToName(Token token) {
  if (isInName && (token.kind == Tok::Dot || last.kind == Tok::Dot))
    words.back() = spanning(words.back(), token.text());
  else
    words.push_back(token.text());
}

Name FileBuilder::nameAt(size_t fromBack) const {
  StringRef text = words.rbegin()[fromBack];
  SourceLoc loc = buffer.locOf(text.begin());
  if (llvm::none_of(text, [](char byte) { return byte <= ' ' || byte == '/'; }))
    return {text, loc};
  std::string joined;
  for (Token token{text.begin()}; token.end() != text.end();) {
    token = ProtoGrammar::lex(token.end(), buffer.text().end());
    joined += token.text();
  }
  return {context.arena.save(joined), loc};
}

void FileBuilder::token(Rule inRule, Token token) {
  bool isModifier = inRule == Rule::Label || inRule == Rule::Dependency;
  bool isName = (isWord(token) || token.kind == Tok::Dot) && !isModifier &&
                inRule != Rule::Extend;
  if (isName)
    addToName(token);
  else if (isModifier && isWord(token))
    statement.modifier = token;
  else if (token.kind == Tok::String)
    strings.push_back(token.text());
  else if (inRule == Rule::OptionWord)
    isCustomOption = true;
  if (!constantBegin)
    constantBegin = token.begin;
  isInName = isName;
  last = token;
}

void FileBuilder::finishStrings() {
  std::optional<StringRef> text = decodeStrings(strings, buffer, context);
  constant = {.kind = Constant::String,
              .text = text.value_or(""),
              .range = buffer.rangeOf(spanning(strings[0], strings.back()))};
  file.isDamaged |= !text;
  if (!text)
    constant.kind = Constant::Other;
}

void FileBuilder::finishConstant() {
  if (last.kind == Tok::String)
    return;
  constant = {.isNegative = *constantBegin == '-',
              .text = last.text(),
              .range =
                  buffer.rangeOf(spanning({constantBegin, 0}, last.text()))};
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
  return {*constantBegin == '-' ? -magnitude : magnitude,
          buffer.locOf(constantBegin)};
}

void FileBuilder::setEdition() {
  if (statementCount != 1)
    context.diags.report(buffer.rangeOf(words[0]), rule::Syntax,
                         "'{}' must be the first statement of the file",
                         words[0]);
  if (constant.kind == Constant::String)
    file.edition = parseEdition(words[0], constant, context.diags)
                       .value_or(Edition::Proto2);
}

void FileBuilder::setPackage() {
  if (!file.package.loc) {
    file.package = nameAt(0);
    return;
  }
  context.diags
      .report(nameAt(0).range(), rule::Schema, "the file already has a package")
      .note(file.package.range(), "first given here");
}

void FileBuilder::setOption() {
  Options *options =
      isInOptionList ? &statement.options : blocks.back().options;
  // A string with a bad escape has had its error.
  bool isBadString =
      last.kind == Tok::String && constant.kind == Constant::Other;
  if (!options || isBadString)
    return;
  if (aggregateDepth == 0)
    proto::setOption(optionName, constant, *options, context);
  else if (optionName == "features" && entryKey < words.size())
    setFeature(words[entryKey], constant, options->features, context.diags);
}

void FileBuilder::addReservedName() {
  if (const Block &block = blocks.back(); !block.enumeration)
    file.messages[block.message].reservedNames.push_back(
        last.kind == Tok::String ? constant.text : last.text());
}

MessageIndex FileBuilder::addMessage(Name name) {
  file.messages.push_back({name, blocks.back().message});
  return MessageIndex(file.messages.size() - 1);
}

void FileBuilder::openMessage() {
  MessageIndex index = addMessage(nameAt(0));
  blocks.push_back({&file.messages.back().options, index});
  if (messageDepth++ > limits::messageDepth && !std::exchange(isTooDeep, true))
    reportTooDeep(nameAt(0).range(), context.diags);
}

void FileBuilder::openOneof() {
  MessageIndex message = blocks.back().message;
  std::vector<Oneof> &oneofs = file.messages[message].oneofs;
  oneofs.push_back({nameAt(0)});
  blocks.push_back(
      {&oneofs.back().options, message, int32_t(oneofs.size() - 1)});
}

void FileBuilder::openEnum() {
  Enum &added = file.enums.emplace_back(nameAt(0), blocks.back().message);
  blocks.push_back({.options = &added.options, .enumeration = &added});
}

void FileBuilder::addField(Name name, Name type) {
  using enum Field::Label;
  TokenKind label = statement.modifier.kind;
  const Block &block = blocks.back();
  file.fields.push_back({name, type, statement.number, statement.options,
                         block.extendee, block.message, block.oneof,
                         label == Tok::Optional   ? Optional
                         : label == Tok::Required ? Required
                         : label == Tok::Repeated ? Repeated
                                                  : None});
}

/// protoc's name for the entries of a map: `FooBarEntry` for `foo_bar`.
static std::string entryNameOf(StringRef fieldName) {
  std::string name;
  for (StringRef word : llvm::split(fieldName, '_'))
    name += word.take_front().upper() + word.substr(1).str();
  return name + "Entry";
}

void FileBuilder::addMapField() {
  Name name = nameAt(0);
  if (!statement.modifier.isEnd())
    errors.reportLabelOfMap(statement.modifier);
  Name entry(context.arena.save(entryNameOf(name.text())), name.loc);
  addField(name, entry);
  file.fields.back().label = Field::Label::Repeated;

  MessageIndex index = addMessage(entry);
  file.messages.back().options.isMapEntry = true;
  Name key = nameAt(2);
  Name value = nameAt(1);
  file.fields.push_back(
      {.name{"key", key.loc}, .type = key, .number{1}, .parent = index});
  file.fields.push_back(
      {.name{"value", value.loc}, .type = value, .number{2}, .parent = index});
}

void FileBuilder::addGroupField() {
  Name type = nameAt(0);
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
    words.clear();
    isInName = false;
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
    return blocks.push_back({.message = blocks.back().message,
                             .extendee = context.arena.create(nameAt(0))});
  case Rule::ServiceBody:
    return blocks.push_back({});
  case Rule::OptionList:
    isInOptionList = true;
    return;
  case Rule::Option:
    wordsBeforeOption = words.size();
    isCustomOption = false;
    return;
  case Rule::Aggregate:
    ++aggregateDepth;
    return;
  case Rule::Entry:
    entryKey = words.size();
    return;
  case Rule::Strings:
    return strings.clear();
  case Rule::Constant:
  case Rule::Integer:
    constantBegin = nullptr;
    return;
  default:
    return;
  }
}

/// Undoes what enter() opened, whether or not the rule is complete.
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
  case Rule::OptionList:
    isInOptionList = false;
    return;
  case Rule::Aggregate:
    --aggregateDepth;
    return;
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
  case Rule::MapTypes:
    statement.isMap = true;
    return;
  case Rule::FieldNumber:
    statement.number = takeNumber();
    return;
  case Rule::FieldEnd:
    return statement.isMap ? addMapField() : addField(nameAt(0), nameAt(1));
  case Rule::EnumValue:
    return blocks.back().enumeration->values.push_back(
        {nameAt(0), statement.number, statement.options.isDeprecated});
  case Rule::OptionName:
    optionName = isCustomOption ? "" : nameAt(0).text();
    return;
  case Rule::Option:
    return words.truncate(wordsBeforeOption);
  case Rule::Constant:
    finishConstant();
    if (aggregateDepth == 0 ||
        (aggregateDepth == 1 && last.kind != Tok::RightBrace))
      setOption();
    return;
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
  errors.reportError(inRule, error, words);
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
  DiagnosticEngine::Checkpoint start = context.diags.checkpoint();
  File file;
  ErrorLog log(context.diags);
  FileBuilder builder(file, buffer, context, log);
  builder.build(buffer.text(), ProtoGrammar::Rule::LoneConstant);
  context.diags.rollBack(start);
  return file.isDamaged ? Constant() : builder.lastConstant();
}
