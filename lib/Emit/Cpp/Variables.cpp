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
  // The shift avoids the keys that the map keeps for itself.
  const Variable *&known = byHash[combineHashes(shapeHash, hash) >> 1];
  // Hashes that merely collide cost a variable, never a wrong value.
  if (known && known->shape == shape && known->initializer == initializer)
    return known->name;

  digest = combineHashes(digest, hash);
  // The copy of a huge array would double the memory used.
  constexpr size_t longestCopied = size_t{4} << 20;
  if (initializer.size() <= std::max(longestCopied, start))
    initializer = arena.save(initializer);
  else
    hugeInitializers.push_back(code.moveToNewBlock());
  known = arena.create(Variable{shape, initializer, makeName(purpose)});
  inOrder.push_back(known);
  return known->name;
}

/// A word in lower case, which no usual macro is, and a number to be unique.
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
  end = writeUnsigned(inOrder.size() + 1, end);
  arena.commit(end);
  return {name, size_t(end - name)};
}

void Variables::print(const Variable &variable, OutputBuffer &out) {
  auto [form, type, elements, isReference] = variable.shape;
  out << "inline constexpr ";
  if (isReference)
    out << "const ";
  if (form == Form::Boxed)
    out << "::cfgc::detail::Box<" << type << '>';
  else
    out << type;

  if (form == Form::Array && isReference) {
    out << " (&" << variable.name << ")[";
    out.commit(writeUnsigned(elements, out.reserve(numberRoom)));
    out << ']';
  } else {
    out << (isReference ? " &" : " ") << variable.name
        << (form == Form::Array ? "[]" : "");
  }
  out << " = " << variable.initializer << ";\n";
}

void Variables::print(StringRef namespaceName, OutputBuffer &out) const {
  if (inOrder.empty())
    return;
  out << "namespace " << namespaceName << " {\n";
  for (const Variable *variable : inOrder)
    print(*variable, out);
  out << "} // namespace\n\n";
}
