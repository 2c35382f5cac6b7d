//===- ValuePrinter.cpp - The text of a value that is new to a file -------===//
#include "ValuePrinter.h"
#include "cfgc/Basic/Format.h"
#include "cfgc/IR/Text.h"
#include "cfgc/Syntax/Names.h"
#include "cfgc/Syntax/TextProto.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace cfgc;
using namespace cfgc::edit;
using syntax::Token;

static bool isQuoted(StringRef text) {
  return text.starts_with('"') || text.starts_with('\'');
}

static std::string quoteString(StringRef text, char quote) {
  constexpr StringRef named = "\n\r\t\\";
  bool isUtf8 = llvm::json::isUTF8(text);
  std::string quoted(1, quote);
  for (char byte : text) {
    if (size_t index = named.find(byte);
        index != StringRef::npos || byte == quote)
      quoted += {'\\', byte == quote ? quote : "nrt\\"[index]};
    else if (llvm::isPrint(byte) || (isUtf8 && !llvm::isASCII(byte)))
      quoted += byte;
    else
      quoted += formatText("\\{:03o}", uint8_t(byte));
  }
  return quoted + quote;
}

/// The literal that \p value was read from. Empty if it has none in text
/// format.
std::string ValuePrinter::findGivenText(ir::Value value) {
  if (!value.loc())
    return {};
  auto [buffer, offset] = sources.decompose(value.loc());
  bool isBare = value.field()->isText() &&
                value.asString().data() == buffer->text().data() + offset;
  if (isBare || (buffer->scanComments != syntax::scanTextProtoComments &&
                 buffer->name() != commandLineName))
    return {};
  auto known = trees.find(buffer);
  const syntax::Tree &tree =
      (known != trees.end()
           ? known
           : trees.emplace(buffer, syntax::parseTextProtoTree(buffer->text()))
                 .first)
          ->second;
  auto after = [&](Token token) {
    return tree.significantTokenAt(tree.offsetOf(token.end()));
  };

  // A field's location is that of its name.
  Token token = tree.significantTokenAt(offset);
  if (tree.offsetOf(token.text().begin()) !=
      offset) // Within a string of the project file.
    return {};
  if (token.text() == "[" || after(token).text() == ":") {
    while (token.text() != ":" && !token.isEnd())
      token = after(token);
    token = after(token);
  }
  std::string text = token.text().str();
  for (Token next = after(token);
       text == "-" || (isQuoted(text) && isQuoted(next.text()));
       next = after(next))
    text += (text == "-" ? "" : " ") + next.text().str();
  bool isOfItsKind = isQuoted(text) == value.field()->isText();
  return isOfItsKind && syntax::findPlaceholder(text).empty() ? text : "";
}

std::string ValuePrinter::printScalar(ir::Value value, char quote) {
  if (std::string given = findGivenText(value); !given.empty())
    return given;
  return value.field()->isText() ? quoteString(value.asString(), quote)
                                 : ir::toString(value);
}

SmallVector<NewItem, 1> ValuePrinter::itemsOf(ir::Values values) {
  const schema::Field &field = *values.field();
  bool isInBrackets = values.empty();
  if (field.isRepeated && !field.isMessage() && !values.empty() &&
      values.loc()) {
    auto [buffer, offset] = sources.decompose(values.loc());
    isInBrackets = buffer->text().take_front(offset).rtrim().ends_with("[");
  }
  if (isInBrackets)
    return {{&field, llvm::to_vector<1>(values), true}};
  SmallVector<NewItem, 1> items;
  for (ir::Value value : values)
    items.push_back({&field, {value}});
  return items;
}

void edit::sortAsGiven(MutableArrayRef<NewItem> items) {
  // The elements of a list keep their order, wherever each was given.
  llvm::DenseMap<const schema::Field *, SourceLoc> firsts;
  for (const NewItem &item : items)
    firsts.try_emplace(item.field, item.values.empty() ? SourceLoc{UINT32_MAX}
                                                       : item.values[0].loc());
  std::ranges::stable_sort(items, {}, [&](const NewItem &item) {
    return item.field && item.field->isMap() && !item.values.empty()
               ? item.values[0].loc()
               : firsts[item.field];
  });
}

static Style deeper(Style style) {
  style.indentation += style.level;
  return style;
}

/// Puts \p parts, which were printed one level deeper, between two brackets.
static std::string enclose(StringRef brackets, ArrayRef<std::string> parts,
                           StringRef separator, bool endsInSeparator,
                           const Style &style) {
  if (parts.empty())
    return brackets.str();
  std::string gap = style.isOneLine ? " " : "\n" + deeper(style).indentation;
  return formatText(
      "{}{}{}{}{}{}", brackets[0], style.isOneLine ? style.padding.str() : gap,
      llvm::join(parts, (separator + gap).str()),
      endsInSeparator ? separator : "",
      style.isOneLine ? style.padding.str() : "\n" + style.indentation,
      brackets[1]);
}

std::string ValuePrinter::printMessage(ir::Message message,
                                       const Style &style) {
  Style inner = deeper(style);
  std::vector<std::string> parts;
  if (message.type().wellKnown == schema::WellKnown::Any &&
      message.unpacked()) {
    parts.push_back(formatText("[{}] {}", message["type_url"].asString(),
                               printMessage(message.unpacked(), inner)));
  } else {
    SmallVector<NewItem> items;
    for (ir::Values values : message.fields())
      llvm::append_range(items, itemsOf(values));
    if (!message.type().isMapEntry)
      sortAsGiven(items);
    for (const NewItem &item : items)
      parts.push_back(print(item, inner));
  }
  return enclose("{}", parts, style.separator, style.endsInSeparator, style);
}

std::string ValuePrinter::printValue(ir::Value value, const Style &style) {
  return value.field()->isMessage() ? printMessage(value.asMessage(), style)
                                    : printScalar(value);
}

std::string ValuePrinter::print(const NewItem &item, const Style &style) {
  bool holdsMessages =
      !item.values.empty() && item.values[0].field()->isMessage();
  std::string name =
      item.field
          ? (item.field->textName + (holdsMessages ? style.beforeBrace : ": "))
                .str()
          : "";
  if (!item.isInBrackets)
    return name + printValue(item.values[0], style);
  std::vector<std::string> parts;
  for (ir::Value value : item.values)
    parts.push_back(printValue(value, deeper(style)));
  return name + enclose("[]", parts, ",", false,
                        holdsMessages
                            ? style
                            : Style{.isOneLine = true, .padding = ""});
}
