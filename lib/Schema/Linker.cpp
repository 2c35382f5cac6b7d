//===- Linker.cpp - Declaring the packages, messages and enums ------------===//
#include "Linker.h"
#include "cfgc/Basic/Limits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"

using namespace cfgc;
using namespace cfgc::schema;
using proto::Features;

static Features featuresOf(proto::Edition edition) {
  bool isProto2 = edition == proto::Edition::Proto2;
  return {edition == proto::Edition::Proto3 ? Features::Presence::Implicit
                                            : Features::Presence::Explicit,
          isProto2 ? Features::Enums::Closed : Features::Enums::Open,
          isProto2 ? Features::Lists::Expanded : Features::Lists::Packed,
          Features::Messages::LengthPrefixed};
}

Features schema::inherit(Features outer, Features inner) {
  auto pick = [&]<typename Feature>(Feature Features::*feature) {
    return (inner.*feature == Feature::Inherited ? outer : inner).*feature;
  };
  return {pick(&Features::presence), pick(&Features::enums),
          pick(&Features::lists), pick(&Features::messages)};
}

bool Linker::checkLength(StringRef scopeName, proto::Name name) {
  if (scopeName.size() + !scopeName.empty() + name.size <=
      limits::fullNameBytes)
    return true;
  diags.report(name.range(), rule::Limit,
               "the full name is longer than {} bytes", limits::fullNameBytes);
  return false;
}

StringRef Linker::qualify(const Scope &scope, proto::Name name) {
  if (!checkLength(scope.fullName, name))
    return "?";
  qualified.assign(
      {scope.fullName, scope.fullName.empty() ? "" : ".", name.text()});
  return qualified;
}

Symbol &Linker::define(Symbol &scope, proto::Name name, Symbol::Kind kind,
                       NamedType *type) {
  auto [added, other] = symbols.add({&scope, name, unit, type, 0, kind});
  if (!other)
    return *added;
  if (kind == Symbol::Package && other->kind == Symbol::Package)
    return *other;
  std::pair<const Symbol *, const Symbol *> clash(added, other);
  if (other->unit == unit && other->kind != Symbol::Package &&
      name.loc < other->name.loc)
    std::swap(clash.first, clash.second);
  clashes[clash.first->name.loc] = clash;
  return *added;
}

void Linker::reportClashes() {
  for (auto [later, earlier] : llvm::make_second_range(clashes)) {
    DiagnosticBuilder report =
        diags
            .report(later->name.range(), rule::Schema,
                    "'{}' is already defined", fullNameOf(*later))
            .note(earlier->name.range(), "first defined here");
    if (later->kind == Symbol::EnumValue && later->type != earlier->type)
      report.note({}, "an enum's values lie in the scope around it, as in C");
  }
  clashes.clear();
}

DiagnosticBuilder Linker::claimNumber(NumberUses &uses, const NamedType &owner,
                                      proto::Name name, proto::Number number) {
  auto [entry, isNew] = uses.try_emplace({&owner, number.value}, name);
  // A statement that is there twice has had its error, for the name.
  if (isNew || clashes.contains(name.loc))
    return {};
  return diags
      .report(number.loc, rule::Schema,
              "the number {} of '{}' is already used by '{}'", number.value,
              owner.name(), entry->second.text())
      .note(entry->second.range(), "first used here");
}

void Linker::definePackage(proto::Name name) {
  unit->package = &symbols.root();
  if (!name.size || !checkLength("", name))
    return;
  for (StringRef part : llvm::split(name.text(), '.')) {
    SourceLoc loc{uint32_t(name.loc.offset + (part.data() - name.data))};
    unit->package = &define(*unit->package, {part, loc}, Symbol::Package);
  }
}

/// Lets the file being linked see the names of \p imported.
void Linker::reveal(Unit &imported) {
  for (SmallVector<Unit *> pending{&imported}; !pending.empty();) {
    Unit *next = pending.pop_back_val();
    if (std::exchange(next->visibleTo, unit) == unit)
      continue;
    mayLackNames |= next->isDamaged || next->lacksPublicImport;
    for (Symbol *package = next->package; package; package = package->scope)
      package->unit = unit;
    llvm::append_range(pending, next->publicImports);
  }
}

void Linker::defineMessage(const proto::Message &source) {
  const Scope &outer = scopeAt(source.parent);
  MessageType &type = pool.addMessage(qualify(outer, source.name));
  type.file = unit->file;
  type.loc = source.name.loc;
  type.parent = outer.symbol->message();
  type.isMapEntry = source.options.isMapEntry;
  type.isMessageSet = source.options.isMessageSet;
  type.isExtendable = source.isExtendable;
  for (StringRef name : source.reservedNames)
    type.reservedNames.push_back(pool.save(name));

  Symbol &symbol = define(*outer.symbol, source.name, Symbol::Message, &type);
  for (const proto::Oneof &oneof : source.oneofs) {
    define(symbol, oneof.name, Symbol::Other);
    type.oneofs.push_back(pool.save(oneof.name.text()));
  }
  scopes.push_back({&symbol, type.fullName,
                    inherit(outer.features, source.options.features)});
}

void Linker::defineEnum(const proto::Enum &source) {
  const Scope &outer = scopeAt(source.parent);
  EnumType &type = pool.addEnum(qualify(outer, source.name));
  type.file = unit->file;
  type.loc = source.name.loc;
  type.parent = outer.symbol->message();
  type.isClosed = inherit(outer.features, source.options.features).enums ==
                  Features::Enums::Closed;
  Symbol &symbol = define(*outer.symbol, source.name, Symbol::Enum, &type);
  if (source.values.empty() && !unit->isDamaged)
    diags.report(source.name.range(), rule::Schema,
                 "the enum '{}' has no values", type.name());

  // The values of an enum that is there twice would all clash as well.
  Symbol &valueScope =
      clashes.contains(source.name.loc) ? symbol : *outer.symbol;
  type.values.reserve(source.values.size());
  for (auto [name, number, isDeprecated] : source.values) {
    type.values.push_back(
        {name.text(), int32_t(number.value), name.loc, isDeprecated});
    define(valueScope, name, Symbol::EnumValue, &type).number =
        int32_t(number.value);
    if (!llvm::isInt<32>(number.value))
      diags.report(number.loc, rule::Schema,
                   "the number of '{}' does not fit an int32", name.text());
    else if (!source.options.allowsAlias)
      claimNumber(numbers, type, name, number)
          .note(source.name.range(),
                "to allow that, add 'option allow_alias = true;' to this enum");
  }
}

Unit &Linker::link(StringRef name, const SourceBuffer *text,
                   const proto::File &source, ArrayRef<Unit *> imports) {
  unit = &units.emplace_back();
  unit->file = &pool.addFile(name, source.package.text(), text);
  unit->isDamaged = source.isDamaged;

  mayLackNames = false;
  unresolved.reset();
  definePackage(source.package);
  reveal(*unit);
  for (auto [statement, imported] : llvm::zip_equal(source.imports, imports)) {
    if (!imported) {
      mayLackNames = true;
      unit->lacksPublicImport |= statement.isPublic;
      continue;
    }
    reveal(*imported);
    if (statement.isPublic)
      unit->publicImports.push_back(imported);
  }

  scopes = {{unit->package,
             unit->package->scope ? unit->file->package : StringRef(),
             inherit(featuresOf(source.edition), source.options.features)}};
  for (const proto::Message &message : source.messages)
    defineMessage(message);
  for (const proto::Enum &enumeration : source.enums)
    defineEnum(enumeration);
  addFields(source);
  reportClashes();
  symbols.forgetFields();
  numbers.clear();
  return *unit;
}
