//===- Scanner.cpp - What the scanners of all languages share -------------===//
#include "cfgc/Sema/Scanner.h"

#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using sema::Scanner;

Scanner::Scanner(const Input &input, const syntax::GrammarInfo &grammar)
    : text(input.buffer.text()), root(input.root), stack{{root}},
      grammar(grammar) {
  for (const Diagnostic &diagnostic : input.diagnostics)
    if (diagnostic.rule == &rule::Syntax &&
        diagnostic.location.file == input.buffer.name())
      for (const Edit &edit : diagnostic.fix.edits)
        if (StringRef added = StringRef(edit.replacement).trim();
            edit.size == 0 && (added == "}" || added == "]" || added == ">"))
          missingClosers.emplace_back(edit.offset, added[0]);
  llvm::stable_sort(missingClosers, llvm::less_first());
  std::ranges::reverse(missingClosers);
}

void Scanner::start() {
  StringRef content = text;
  content.consume_front(byteOrderMark);
  advanceTo(previousEnd = content.begin());
}

void Scanner::takeName() {
  Scope &scope = stack.back();
  hasMismatch |= scope.state == Scope::InList;
  scope = {scope.type, scope.bracket, scope.isMap, Scope::AfterName,
           unquote(peek())};
  if (scope.isMap) {
    scope.field = &scope.type->valueField();
    scope.content = scope.field->message;
  } else if (scope.type) {
    resolveName(scope);
  }
}

void Scanner::takePunctuation(char character) {
  Scope::State &state = stack.back().state;
  switch (character) {
  case ':':
  case '=':
    if (state == Scope::AfterName)
      state = Scope::AfterColon;
    break;
  case ',':
  case ';':
    if (state != Scope::InList)
      state = Scope::BeforeName;
    break;
  case '[':
    hasMismatch |= state == Scope::InList;
    state = Scope::InList;
    break;
  case '{':
  case '<': {
    Scope inner{state == Scope::BeforeName ? nullptr : stack.back().content,
                next.begin};
    if (state != Scope::InList)
      state = Scope::BeforeName;
    stack.push_back(inner);
    break;
  }
  case ']':
    hasMismatch |= state != Scope::InList;
    if (state != Scope::InList && stack.size() > 1 &&
        stack.end()[-2].state == Scope::InList)
      stack.pop_back();
    stack.back().state = Scope::BeforeName;
    break;
  case '}':
  case '>':
    hasMismatch |= state == Scope::InList || stack.size() == 1;
    if (stack.size() > 1)
      stack.pop_back();
    break;
  default:
    break;
  }
}

Scanner::Role Scanner::take() {
  while (!missingClosers.empty() &&
         text.begin() + missingClosers.back().first <= next.begin)
    takePunctuation(missingClosers.pop_back_val().second);
  Role role = !isAtWord()  ? Role::Punctuation
              : isAtName() ? Role::Name
                           : Role::Value;
  if (role == Role::Name)
    takeName();
  else if (role == Role::Value)
    takeValue();
  else if (next.size == 1)
    takePunctuation(*next.begin);
  advanceTo(previousEnd = next.end());
  return role;
}

std::string sema::tabStopFor(const schema::Field &field, unsigned stop,
                             StringRef quote) {
  if (field.kind == schema::Kind::Bool)
    return formatText("${{{}|true,false|}}", stop);
  constexpr size_t maxChoices = 50;
  if (!field.enumeration || field.enumeration->values.size() > maxChoices)
    return formatText("${}", stop);
  return formatText("{0}${{{1}|{2}|}}{0}", quote, stop,
                    llvm::join(field.enumeration->names(), ","));
}
