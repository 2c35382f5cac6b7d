//===- Fit.cpp - How well a message explains the fields of a file ---------===//
#include "Catalog.h"
#include "cfgc/Basic/Suggest.h"
#include "cfgc/Syntax/Names.h"

using namespace cfgc;
using namespace cfgc::init;
namespace proto = syntax::proto;

uint8_t init::valuesOfScalar(StringRef type) {
  if (type == "string" || type == "bytes")
    return Shape::String;
  if (type == "bool")
    return Shape::Word | Shape::Integer;
  if (type == "float" || type == "double")
    return Shape::Float | Shape::Integer | Shape::Word;
  bool isInteger = (type.consume_back("32") || type.consume_back("64")) &&
                   llvm::is_contained<StringRef>(
                       {"int", "uint", "sint", "fixed", "sfixed"}, type);
  return isInteger ? Shape::Integer : 0;
}

static bool acceptsWord(const Type::Field &field, StringRef word) {
  if (field.type)
    return llvm::any_of(field.type->enumeration->values,
                        [&](const proto::EnumValue &value) {
                          return value.name.text() == word;
                        });
  if (field.source->type.text() == "bool")
    return llvm::is_contained<StringRef>({"true", "false", "t", "f"},
                                         word.lower());
  return llvm::is_contained<StringRef>({"inf", "infinity", "nan"},
                                       word.lower());
}

static bool acceptsValues(const Type::Field &field, const Shape &shape) {
  uint8_t values = !field.type ? valuesOfScalar(field.source->type.text())
                   : field.type->enumeration ? Shape::Word | Shape::Integer
                                             : Shape::Message;
  if (shape.isRepeated && field.source->label != proto::Field::Label::Repeated)
    return false;
  return !values || (!(shape.values & ~values) &&
                     llvm::all_of(shape.words, [&](StringRef word) {
                       return acceptsWord(field, word);
                     }));
}

static bool hasBarePlaceholder(const Type::Field &field, const Shape &shape) {
  return !shape.words.empty() &&
         (valuesOfScalar(field.source->type.text()) & Shape::Integer) &&
         llvm::any_of(shape.words, [&](StringRef word) {
           return syntax::isBarePlaceholder(word) && !acceptsWord(field, word);
         });
}

static void addFit(const Shape &shape, const Type &message, Fit &result) {
  // A message that is far off is not worth searching for near names.
  constexpr unsigned maxSearched = 8;
  for (StringRef name : message.required)
    result.missingRequired += !shape.fields.contains(name);
  for (const auto &[name, inner] : shape.fields) {
    auto field = message.fields.find(name);
    if (field != message.fields.end()) {
      ++(acceptsValues(field->second, inner) ? result.matched : result.typos);
      result.hasBarePlaceholders |= hasBarePlaceholder(field->second, inner);
      if (const Type *type = field->second.type; type && !type->enumeration)
        addFit(inner, *type, result);
    } else if (!name.starts_with('[') ||
               (!message.isExtendable && name.find('/') == std::string::npos)) {
      NameMatcher matcher(name);
      if (result.typos + result.misses < maxSearched)
        for (StringRef other : message.fields.keys())
          matcher.consider(other);
      ++(matcher.isTypo() ? result.typos : result.misses);
    }
  }
}

Fit init::fit(const Shape &shape, const Type &message) {
  Fit result{&message};
  addFit(shape, message, result);
  return result;
}
