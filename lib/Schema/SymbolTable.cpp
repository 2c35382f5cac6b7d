//===- SymbolTable.cpp - The names that `.proto` files declare ------------===//
#include "SymbolTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace cfgc;
using namespace cfgc::schema;

static Symbol withHash(Symbol symbol) {
  symbol.hash = llvm::detail::combineHashValue(
      llvm::DenseMapInfo<Symbol *>::getHashValue(symbol.scope),
      llvm::xxh3_64bits(symbol.name.text()));
  return symbol;
}

static uint64_t bitOf(const Symbol &symbol) {
  return uint64_t{1} << (symbol.hash >> 26);
}

bool SymbolTable::ByScopeAndName::isEqual(const Symbol *left,
                                          const Symbol *right) {
  auto isMarker = [](const Symbol *symbol) {
    return symbol == getEmptyKey() || symbol == getTombstoneKey();
  };
  if (isMarker(left) || isMarker(right))
    return left == right;
  return left->hash == right->hash && left->scope == right->scope &&
         left->name.text() == right->name.text();
}

std::pair<Symbol *, Symbol *> SymbolTable::add(const Symbol &symbol) {
  if (symbol.kind == Symbol::Field) {
    auto *added = new (fieldStorage) Symbol(withHash(symbol));
    if (Symbol *other = findHashed(*added))
      return {added, other};
    auto [entry, isNew] = fields.insert(added);
    return {added, isNew ? nullptr : *entry};
  }
  Symbol *added = arena.create(withHash(symbol));
  added->scope->memberBits |= bitOf(*added);
  auto [entry, isNew] = symbols.insert(added);
  if (isNew && added->isType())
    types.push_back(added);
  return {added, isNew ? nullptr : *entry};
}

void SymbolTable::forgetFields() {
  fields.clear();
  fieldStorage.Reset();
}

Symbol *SymbolTable::findHashed(Symbol &key) const {
  if (!(key.scope->memberBits & bitOf(key)))
    return nullptr;
  auto found = symbols.find(&key);
  return found == symbols.end() ? nullptr : *found;
}

Symbol *SymbolTable::find(Symbol &scope, StringRef name) const {
  Symbol key = withHash({&scope, {name, {}}});
  return findHashed(key);
}

static bool isVisible(const Symbol &symbol, const Unit *viewer) {
  return !viewer ||
         viewer == (symbol.kind == Symbol::Package ? symbol.unit
                                                   : symbol.unit->visibleTo);
}

SymbolTable::Resolution SymbolTable::resolve(StringRef name, Symbol &scope,
                                             const Unit *viewer) {
  Symbol *outer = name.consume_front(".") ? &rootScope : &scope;
  auto [first, rest] = name.split('.');
  for (; outer; outer = outer->scope) {
    Symbol *symbol = find(*outer, first);
    if (!symbol || !isVisible(*symbol, viewer))
      continue;
    // Only a type hides a type, and a package only starts a dotted name.
    if (symbol->kind == Symbol::Package ? rest.empty() : !symbol->isType())
      continue;
    if (rest.empty())
      return {symbol};
    const Symbol *firstPart = symbol;
    for (StringRef part : llvm::split(rest, '.'))
      if (!(symbol = find(*symbol, part)))
        return {nullptr, firstPart};
    bool isUsable = symbol->isType() && isVisible(*symbol, viewer);
    return {isUsable ? symbol : nullptr, firstPart};
  }
  return {};
}

StringRef SymbolTable::suggestType(StringRef name, Symbol &scope,
                                   const Unit &viewer) {
  StringRef lastPart = name.substr(name.rfind('.') + 1);
  NameMatcher matcher(lastPart);
  const Symbol *nearest = nullptr;
  for (const Symbol *type : types) {
    if (!isVisible(*type, &viewer) ||
        (type->message() && type->message()->isMapEntry))
      continue;
    if (type->name.text() == lastPart) {
      nearest = type;
      break;
    }
    matcher.consider(type->name.text());
    if (matcher.best().data() == type->name.data)
      nearest = type;
  }
  if (!nearest)
    return {};

  // The shortest spelling that reaches it from here.
  StringRef fullName = nearest->type->fullName;
  for (size_t dot = fullName.size(); dot != StringRef::npos;) {
    dot = fullName.rfind('.', dot);
    if (resolve(fullName.substr(dot + 1), scope, &viewer).found == nearest)
      return fullName.substr(dot + 1);
  }
  return arena.save("." + fullName.str());
}

std::string schema::fullNameOf(const Symbol &symbol) {
  SmallVector<StringRef> parts;
  for (const Symbol *part = &symbol; part->scope; part = part->scope)
    parts.push_back(part->name.text());
  return llvm::join(llvm::reverse(parts), ".");
}
