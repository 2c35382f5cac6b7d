//===- ValuePrinter.h - The text of a value that is new to a file ---------===//
#pragma once

#include "cfgc/IR/Message.h"
#include "cfgc/Syntax/Tree.h"

#include <map>

namespace cfgc::edit {

/// How a new message is laid out. The defaults are the standard layout.
struct Style {
  std::string indentation; ///< Of the line that it starts on.
  StringRef level = "  ";
  bool isOneLine = false;
  StringRef padding = " ";     ///< Inside the braces, on one line.
  StringRef beforeBrace = " "; ///< After the name.
  StringRef separator;         ///< Between fields.
  bool endsInSeparator = false;
};

/// A field or an element that is to be written.
struct NewItem {
  const schema::Field *field; ///< Null for an element.
  SmallVector<ir::Value, 1> values;
  bool isInBrackets = false; ///< Without brackets, it has one value.
};

/// Writes each scalar as it was given, on the command line or in an overlay,
/// and the fields of a message in the order in which they were given.
class ValuePrinter {
public:
  explicit ValuePrinter(const SourceManager &sources) : sources(sources) {}

  /// A string that was given without quotes gets \p quote.
  std::string printScalar(ir::Value value, char quote = '"');
  std::string print(const NewItem &item, const Style &style);

  /// The fields that write \p values, as they were given: in brackets or not.
  SmallVector<NewItem, 1> itemsOf(ir::Values values);

private:
  std::string findGivenText(ir::Value value);
  std::string printValue(ir::Value value, const Style &style);
  std::string printMessage(ir::Message message, const Style &style);

  const SourceManager &sources;
  std::map<const SourceBuffer *, syntax::Tree> trees;
};

/// Puts \p items in the order in which they were given.
void sortAsGiven(MutableArrayRef<NewItem> items);

} // namespace cfgc::edit
