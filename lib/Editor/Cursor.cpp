//===- Cursor.cpp - What lies at and around an offset ---------------------===//
#include "Cursor.h"

using namespace cfgc;
using namespace cfgc::editor;
using sema::Scanner;

/// \p gap lies between two tokens, and ends at the cursor.
static bool endsInComment(StringRef gap) {
  return gap.substr(gap.find_last_of("\r\n") + 1).find_first_of("#/") !=
         StringRef::npos;
}

/// Notes the \p word that \p scanner has just taken, if it lies directly in one
/// of \p scopes.
static void record(StringRef word, Cursor::Role role, const Scanner &scanner,
                   MutableArrayRef<Cursor::Scope> scopes) {
  size_t depth = scanner.scopes().size();
  if (depth > scopes.size())
    return;
  SmallVectorImpl<Cursor::Entry> &entries = scopes[depth - 1].entries;
  const Scanner::Scope &scope = scanner.scopes().back();
  if (role == Cursor::Role::Name)
    entries.push_back({scope.name, scope.field});
  else if (role == Cursor::Role::Value && !entries.empty() &&
           entries.back().name.begin() == scope.name.begin() &&
           entries.back().value.empty())
    entries.back().value = word;
}

std::optional<Cursor> Cursor::at(const Analysis &analysis, size_t offset) {
  StringRef text = analysis.text();
  const char *position = text.begin() + offset;
  Cursor cursor{.word = {position, 0}, .scanner = analysis.scan()};
  if (!cursor.scanner || !analysis.document->schema.type)
    return std::nullopt;
  Scanner &scanner = *cursor.scanner;
  const char *gap = text.begin();
  while (cursor.word.empty() && !scanner.peek().empty()) {
    StringRef next = scanner.peek();
    bool isWord = scanner.isAtWord();
    if (next.begin() + !isWord > position)
      break;
    cursor.role = scanner.take();
    gap = next.end();
    cursor.scopes.resize(scanner.scopes().size());
    if (isWord && position <= next.end())
      cursor.word = next;
    else
      record(next, cursor.role, scanner, cursor.scopes);
  }
  cursor.scopes.resize(scanner.scopes().size());
  for (auto [scope, open] : llvm::zip_equal(cursor.scopes, scanner.scopes()))
    static_cast<Scanner::Scope &>(scope) = open;
  cursor.range = rangeIn(text, cursor.word);

  if (cursor.word.empty()) {
    StringRef before = text.slice(gap - text.begin(), offset);
    if (endsInComment(before))
      return std::nullopt;
    Scope::State state = cursor.scope().state;
    cursor.role = state == Scope::AfterColon || state == Scope::InList
                      ? Role::Value
                  : state == Scope::BeforeName || before.contains('\n')
                      ? Role::Name
                      : Role::Punctuation;
  }

  for (MutableArrayRef<Scope> open = cursor.scopes; !scanner.peek().empty();) {
    StringRef next = scanner.peek();
    Role role = scanner.take();
    open = open.take_front(scanner.scopes().size());
    record(next, role, scanner, open);
  }
  return cursor;
}

std::optional<Declaration> Cursor::declaration() const {
  const schema::Field *field = scope().field;
  if (word.empty() || (!field && (role != Role::Name || !scope().content)))
    return std::nullopt;
  if (!field)
    return scope().content;
  if (role == Role::Name)
    return scope().isMap ? std::nullopt : std::optional<Declaration>(field);
  if (const schema::EnumType *type = field->enumeration) {
    int32_t number = 0;
    if (const schema::EnumValue *value = word.getAsInteger(0, number)
                                             ? type->find(unquote(word))
                                             : type->find(number))
      return Enumerator{type, value};
  }
  return std::nullopt;
}
