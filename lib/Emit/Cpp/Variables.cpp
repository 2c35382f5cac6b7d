//===- Variables.cpp - Printing each distinct array and message once ------===//
#include "Variables.h"

#include "cfgc/Basic/Numbers.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace cfgc;
using namespace cfgc::emit::cpp;

StringRef Variables::intern(const Shape &shape, StringRef initializer,
                            StringRef purpose) {
  uint64_t hash = llvm::xxh3_64bits(initializer);
  uint64_t shapeHash =
      llvm::xxh3_64bits(shape.type) + int(shape.form) * 2 + shape.isReference;
  // The shift avoids the keys that the map keeps for itself.
  const Variable *&known = byHash[combineHashes(shapeHash, hash) >> 1];
  // Hashes that merely collide cost a variable, never a wrong value.
  if (known && known->shape == shape && known->initializer == initializer)
    return known->name;

  if (count == 0)
    out << "namespace " << namespaceName << " {\n";
  digest = combineHashes(digest, hash);
  Variable variable{shape, initializer, makeName(purpose)};
  print(variable);

  // A huge array hardly ever recurs, and its copy would double the memory used.
  constexpr size_t longestRemembered = size_t{4} << 20;
  if (initializer.size() <= longestRemembered) {
    variable.initializer = arena.save(initializer);
    known = arena.create(variable);
  }
  return variable.name;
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
  end = writeUnsigned(++count, end);
  arena.commit(end);
  return {name, size_t(end - name)};
}

void Variables::print(const Variable &variable) {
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

uint64_t Variables::finish() {
  if (count != 0)
    out << "} // namespace\n\n";
  return digest;
}
