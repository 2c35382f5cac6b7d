//===- Damage.cpp - What errors have taken from a tree --------------------===//
#include "Damage.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Sema/Scalars.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using frontend::Damage;
using sema::Scanner;

void Damage::enterPart(Scanner::Role role, StringRef word, size_t offset,
                       Scopes scopes) {
  size_t depth = scopes.size();
  if (role == Scanner::Role::Name && (!listDepth || depth <= listDepth)) {
    const schema::Field *field = scopes.back().field;
    listDepth = field && field->isRepeated && field->isMessage() ? depth : 0;
    if (depth == 1)
      topLevelPart = ++partCount;
    if (unsigned part = listDepth ? ++partCount : topLevelPart;
        part != parts.back().number)
      parts.push_back({offset, part, listDepth != 0});
  } else if ((word == "{" || word == "<") && listDepth &&
             depth == listDepth + 1 &&
             scopes[listDepth - 1].state == Scanner::Scope::InList) {
    parts.push_back({offset, ++partCount, true});
  }
}

/// \p field belongs to the message that the fields of \p outer lead to.
void Damage::markLost(Scopes outer, const schema::Field &field) {
  std::string path;
  for (const Scanner::Scope &scope : outer)
    path += scope.field->name.str() + '.';
  lostPaths.insert(path + field.name.str());
  for (SmallVector<const schema::Field *> pending{&field}; !pending.empty();)
    if (const schema::Field *lost = pending.pop_back_val();
        lostFields.insert(lost).second && lost->message) {
      hasLostAny |= lost->message->wellKnown == schema::WellKnown::Any;
      llvm::append_range(pending, lost->message->byNumber);
    }
}

/// The last of \p scopes has a name that its type lacks. It may be misspelt,
/// half typed, or in the wrong message.
void Damage::markMeantFields(Scopes scopes) {
  const schema::MessageType &type = *scopes.back().type;
  StringRef name = scopes.back().name;
  Scopes outer = scopes.drop_back();
  const schema::Field *nearest = sema::findNearestField(name, type);
  bool hasGuess = false;
  for (const schema::Field &field : type.fields)
    if (&field == nearest || field.name.starts_with(name) ||
        field.jsonName.starts_with(name) ||
        (field.message && field.message->byJsonKey().find(name))) {
      markLost(outer, field);
      hasGuess = true;
    }
  // At the top level, this would leave no rule for a field that is just alien.
  if (!hasGuess && !outer.empty())
    markLost(outer.drop_back(), *outer.back().field);
  for (; !outer.empty(); outer = outer.drop_back())
    if (const schema::Field *field = outer.back().type->byJsonKey().find(name))
      markLost(outer.drop_back(), *field);
}

void Damage::markLost(Scopes scopes) {
  damagedParts.insert(parts.back().number);
  Scopes known = scopes.take_while(
      [](const Scanner::Scope &scope) { return scope.type && scope.field; });
  if (Scopes rest = scopes.drop_front(known.size());
      !rest.empty() && rest[0].type && !rest[0].name.empty())
    markMeantFields(scopes.take_front(known.size() + 1));
  else if (!known.empty())
    markLost(known.drop_back(), *known.back().field);
}

/// Whether an error of \p rule costs only the value at which it points.
static bool isConfined(const Rule *rule, const dialect::Dialect *dialect) {
  return llvm::is_contained({&rule::Syntax, &rule::UnknownField,
                             &rule::UnknownEnumValue, &rule::TypeMismatch,
                             &rule::OutOfRange, &rule::InvalidUtf8,
                             &rule::DuplicateField, &rule::OneofConflict,
                             &rule::MissingRequired},
                            rule) ||
         (dialect && llvm::is_contained(dialect->rules, rule));
}

std::optional<Damage> Damage::assess(const SourceBuffer &buffer,
                                     const dialect::Language &language,
                                     const schema::MessageType &root,
                                     const DiagnosticEngine &diags) {
  if (diags.errorCount() > limits::tracedErrors || !language.scan)
    return std::nullopt;
  Damage damage;
  // The offset of each error and whether it is one of syntax, the last first.
  std::vector<std::pair<size_t, bool>> errors;
  for (auto [rule, loc] : diags.errorPlaces()) {
    if (!loc || !isConfined(rule, dialect::dialectOf(root)))
      return std::nullopt;
    errors.emplace_back(diags.sources().decompose(loc).second,
                        rule == &rule::Syntax);
    // The root has no name at which such an error could point.
    if (rule == &rule::MissingRequired)
      for (const schema::Field *field : root.required)
        damage.markLost({}, *field);
  }
  llvm::sort(errors, std::greater());

  StringRef text = buffer.text();
  std::unique_ptr<Scanner> scanner =
      language.scan({buffer, &root, diags.kept()});
  auto state = [&] { return scanner->scopes().back().state; };
  damage.listDepth = state() == Scanner::Scope::InList;
  size_t skippedUpTo = 0;
  for (StringRef word; !(word = scanner->peek()).empty();) {
    size_t offset = word.begin() - text.begin();
    bool hasError = offset < skippedUpTo;
    for (; !errors.empty() && errors.back().first < offset + word.size();
         errors.pop_back()) {
      auto [at, isSyntax] = errors.back();
      // An error before a word, or at one that cuts a field short, is about
      // that field.
      if (at < offset || state() != Scanner::Scope::BeforeName)
        damage.markLost(scanner->scopes());
      if (isSyntax)
        skippedUpTo = scanner->findRecovery(at);
      hasError |= at >= offset || offset < skippedUpTo;
    }
    Scanner::Role role = scanner->take();
    damage.enterPart(role, word, offset, scanner->scopes());
    if (hasError)
      damage.markLost(scanner->scopes());
  }
  if (!errors.empty())
    damage.markLost(scanner->scopes());
  scanner->take(); // The brackets that a fix adds at the end.
  return scanner->isBalanced() ? std::optional(std::move(damage))
                               : std::nullopt;
}

const Damage::Part &Damage::partAt(size_t offset) const {
  return llvm::partition_point(
      parts, [&](const Part &part) { return part.offset <= offset; })[-1];
}

bool Damage::isInWholeElement(size_t offset) const {
  const Part &part = partAt(offset);
  return part.isElement && !damagedParts.contains(part.number);
}

bool Damage::spares(const cel::Inputs &inputs) const {
  if (inputs.isUnbounded || hasLostAny)
    return lostFields.empty();
  return llvm::none_of(inputs.fields, [&](const schema::Field *field) {
    return lostFields.contains(field);
  });
}

/// Whether one of two paths leads into the other.
static bool overlap(StringRef left, StringRef right) {
  if (left.size() < right.size())
    std::swap(left, right);
  return left.consume_front(right) && (left.empty() || left[0] == '.');
}

bool Damage::spares(const Rule &rule, size_t offset,
                    const dialect::Dialect &dialect) const {
  if (damagedParts.contains(partAt(offset).number))
    return false;
  bool isListed = false;
  for (const dialect::RuleInputs &inputs : dialect.ruleInputs) {
    if (!llvm::is_contained(inputs.rules, &rule))
      continue;
    isListed = true;
    for (StringRef path : llvm::split(inputs.paths, ' '))
      for (StringRef lost : lostPaths)
        if (overlap(path, lost))
          return false;
  }
  return isListed || lostPaths.empty();
}
