//===- Variables.cpp - Printing each distinct array and message once ------===//
#include "Variables.h"
#include "Versions.h"

#include "cfgc/Basic/Numbers.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace cfgc;
using namespace cfgc::emit::cpp;

StringRef Variables::intern(const Shape &shape, Code &code, size_t start,
                            StringRef purpose) {
  StringRef initializer = code.text(start);
  code.truncate(start);
  uint64_t hash = llvm::xxh3_64bits(initializer);
  uint64_t shapeHash =
      llvm::xxh3_64bits(shape.type) + int(shape.form) * 2 + shape.isReference;
  // The shift avoids the keys that DenseMap reserves.
  const Variable *&known = byHash[combineHashes(shapeHash, hash) >> 1];
  // Hashes that merely collide cost a variable, never a wrong value.
  if (known && known->shape == shape &&
      definitions.text(known->start).take_front(known->size) == initializer)
    return known->name;

  digest = combineHashes(digest, hash);
  StringRef name = makeName(purpose);
  declare(shape, name);
  // A huge array hardly ever recurs, and its copy would double the memory used.
  constexpr size_t longestCopied = size_t{4} << 20;
  if (initializer.size() > std::max(longestCopied, start)) {
    hugeTexts.push_back(
        {definitions.size(), initializer, code.moveToNewBlock()});
  } else {
    known = arena.create(
        Variable{shape, definitions.size(), initializer.size(), name});
    definitions << initializer;
  }
  definitions << ";\n";
  return name;
}

/// A word in lower case, which no common macro is, and a number to be unique.
StringRef Variables::makeName(StringRef purpose) {
  constexpr size_t longestWord = 40;
  StringRef word = purpose.take_back(longestWord);
  word = word.substr(word.rfind('.') + 1).take_while([](char byte) {
    return llvm::isAlnum(byte) || byte == '_';
  });
  word = word.trim('_');
  if (word.empty() || llvm::isDigit(word[0]))
    word = "data";

  char *name = arena.reserve(word.size() + 1 + numberRoom);
  char *end = llvm::transform(word, name, llvm::toLower);
  *end++ = '_';
  end = writeUnsigned(++count, end);
  arena.commit(end);
  return {name, size_t(end - name)};
}

void Variables::declare(const Shape &shape, StringRef name) {
  auto [form, type, elements, isReference] = shape;
  definitions << "inline constexpr ";
  if (isReference)
    definitions << "const ";
  if (form == Form::Boxed)
    definitions << "::cfgc::detail::Box<" << type << '>';
  else
    definitions << type;

  if (form == Form::Array && isReference)
    (definitions << " (&" << name << ")[").decimal(int64_t(elements)) << ']';
  else
    definitions << (isReference ? " &" : " ") << name
                << (form == Form::Array ? "[]" : "");
  definitions << " = ";
}

void Variables::print(StringRef namespaceName, OutputBuffer &out) const {
  if (count == 0)
    return;
  out << "namespace " << namespaceName << " {\n";
  size_t printed = 0;
  for (const HugeText &huge : hugeTexts) {
    out << definitions.text().slice(printed, huge.offset) << huge.text;
    printed = huge.offset;
  }
  out << definitions.text(printed) << "} // namespace\n\n";
}
