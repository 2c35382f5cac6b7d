//===- Damage.cpp - What errors have taken from a tree --------------------===//
#include "Damage.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Sema/Scalars.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using frontend::Damage;
using sema::TextScanner;

void Damage::enterPart(TextScanner::Role role, StringRef word, size_t offset,
                       Scopes scopes) {
  size_t depth = scopes.size();
  if (role == TextScanner::Role::Name && (!listDepth || depth <= listDepth)) {
    const schema::Field *field = scopes.back().field;
    listDepth = field && field->isRepeated && field->isMessage() ? depth : 0;
    if (depth == 1)
      topLevelPart = ++partCount;
    if (unsigned part = listDepth ? ++partCount : topLevelPart;
        part != parts.back().second)
      parts.emplace_back(offset, part);
  } else if ((word == "{" || word == "<") && listDepth &&
             depth == listDepth + 1 &&
             scopes[listDepth - 1].state == TextScanner::Scope::InList) {
    parts.emplace_back(offset, ++partCount);
  }
}

/// The last of \p scopes has a name that its type lacks. It may be misspelt,
/// half typed, or in the wrong message.
void Damage::markMeantFields(Scopes scopes, StringRef parentPath) {
  const schema::MessageType &type = *scopes.back().type;
  StringRef name = scopes.back().name;
  const schema::Field *nearest = sema::findNearestField(name, type);
  bool hasGuess = false;
  for (const schema::Field &field : type.fields)
    if (&field == nearest || field.name.starts_with(name) ||
        (field.message && field.message->find(name))) {
      lostPaths.insert((parentPath + field.name).str());
      hasGuess = true;
    }
  // At the top level, this would leave no rule for a field that is just alien.
  if (!hasGuess && !parentPath.empty())
    lostPaths.insert(parentPath.drop_back().str());

  std::string path;
  for (const TextScanner::Scope &outer : scopes.drop_back()) {
    if (outer.type->find(name))
      lostPaths.insert(path + name.str());
    path += outer.name.str() + '.';
  }
}

void Damage::markLost(Scopes scopes) {
  damagedParts.insert(parts.back().second);
  std::string path;
  for (auto [depth, scope] : llvm::enumerate(scopes)) {
    if (!scope.type || scope.name.empty())
      break;
    if (!scope.field)
      return markMeantFields(scopes.take_front(depth + 1), path);
    path += scope.field->name.str() + '.';
  }
  if (!path.empty())
    lostPaths.insert(StringRef(path).drop_back().str());
}

/// Whether an error of \p rule costs only the value at which it points.
static bool isConfined(const Rule *rule) {
  return llvm::is_contained({&rule::Syntax, &rule::UnknownField,
                             &rule::UnknownEnumValue, &rule::TypeMismatch,
                             &rule::OutOfRange, &rule::InvalidUtf8,
                             &rule::DuplicateField, &rule::OneofConflict},
                            rule);
}

std::optional<Damage> Damage::assess(const SourceBuffer &buffer,
                                     const schema::MessageType &root,
                                     const DiagnosticEngine &diags) {
  if (diags.errorCount() > limits::tracedErrors)
    return std::nullopt;
  // The offset of each error and whether it is one of syntax, the last first.
  std::vector<std::pair<size_t, bool>> errors;
  for (auto [rule, loc] : diags.errorPlaces()) {
    if (!loc || !isConfined(rule))
      return std::nullopt;
    errors.emplace_back(diags.sources().decompose(loc).second,
                        rule == &rule::Syntax);
  }
  llvm::sort(errors, std::greater());

  Damage damage;
  StringRef text = buffer.text();
  TextScanner scanner(buffer, root, diags.kept());
  // After a syntax error, the parser resumes on a later line.
  size_t skippedUpTo = 0;
  for (StringRef word; !(word = scanner.peek()).empty();) {
    size_t offset = word.begin() - text.begin();
    bool hasError = offset < skippedUpTo;
    for (; !errors.empty() && errors.back().first < offset + word.size();
         errors.pop_back()) {
      auto [at, isSyntax] = errors.back();
      // An error before a word, or at one that cuts a field short, is about
      // that field.
      if (at < offset ||
          scanner.scopes().back().state != TextScanner::Scope::BeforeName)
        damage.markLost(scanner.scopes());
      if (isSyntax)
        skippedUpTo = text.find('\n', at);
      hasError |= at >= offset || offset < skippedUpTo;
    }
    TextScanner::Role role = scanner.take();
    damage.enterPart(role, word, offset, scanner.scopes());
    if (hasError)
      damage.markLost(scanner.scopes());
    // Where a value is left out, the parser takes the next name for it.
    if (size_t next = scanner.peek().begin() - text.begin();
        offset < skippedUpTo && skippedUpTo < next &&
        scanner.scopes().back().state == TextScanner::Scope::AfterColon)
      skippedUpTo = text.find('\n', next);
  }
  if (!errors.empty())
    damage.markLost(scanner.scopes());
  scanner.take(); // The brackets that a fix adds at the end.
  return scanner.isBalanced() ? std::optional(std::move(damage)) : std::nullopt;
}

/// Whether one of two paths leads into the other.
static bool overlap(StringRef left, StringRef right) {
  if (left.size() < right.size())
    std::swap(left, right);
  return left.consume_front(right) && (left.empty() || left[0] == '.');
}

bool Damage::spares(const Rule &rule, size_t offset,
                    const dialect::Dialect &dialect) const {
  auto after = llvm::partition_point(
      parts, [&](const auto &part) { return part.first <= offset; });
  if (damagedParts.contains(after[-1].second))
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
