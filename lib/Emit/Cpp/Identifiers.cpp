//===- Identifiers.cpp - Turning any text into C++ names ------------------===//
#include "Identifiers.h"

#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/Names.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::emit;
using namespace cfgc::emit::cpp;

static constexpr llvm::StringLiteral reservedWords =
    // The keywords and alternative tokens of C++17 to C++26.
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch "
    "char char16_t char32_t char8_t class co_await co_return co_yield compl "
    "concept const const_cast consteval constexpr constinit continue "
    "contract_assert decltype default delete do double dynamic_cast else enum "
    "explicit export extern false float for friend goto if inline int long "
    "mutable namespace new noexcept not not_eq nullptr operator or or_eq "
    "private protected public register reinterpret_cast requires return short "
    "signed sizeof static static_assert static_cast struct switch template "
    "this thread_local throw true try typedef typeid typename union unsigned "
    "using virtual void volatile wchar_t while xor xor_eq typeof defined "
    // Macros that most programs have, whose code could not use such a name.
    "linux unix i386 errno stdin stdout stderr NULL EOF NAN INFINITY DOMAIN "
    "OVERFLOW UNDERFLOW TRUE FALSE DEBUG NDEBUG ERROR";

static bool isTaken(StringRef name) {
  static const auto words = [] {
    auto all = llvm::split(reservedWords, ' ');
    llvm::DenseSet<StringRef> set(256);
    set.insert(all.begin(), all.end());
    return set;
  }();
  // No guard ends in `_`.
  return words.contains(name) ||
         (name.starts_with(guardPrefix) && !name.ends_with("_"));
}

static bool belongsToImplementation(StringRef name) {
  return name.size() > 1 && name[0] == '_' &&
         (name[1] == '_' || llvm::isUpper(name[1]));
}

static bool isKept(char byte, StringRef kept) {
  return llvm::isAlnum(byte) || llvm::is_contained(kept, byte);
}

std::string cpp::replaceEach(StringRef text, StringRef kept) {
  std::string result;
  while (!text.empty()) {
    result += isKept(text[0], kept) ? text[0] : '_';
    takeCodePoint(text);
  }
  return result;
}

std::string cpp::replaceRuns(StringRef text, StringRef kept) {
  std::string result;
  bool isInRun = false;
  for (char byte : text) {
    bool wasInRun = std::exchange(isInRun, !isKept(byte, kept));
    if (!isInRun || !wasInRun)
      result += isInRun ? '_' : byte;
  }
  return result;
}

bool cpp::isUsable(StringRef name) {
  return syntax::isIdentifier(name) && !belongsToImplementation(name) &&
         !isTaken(name);
}

std::string cpp::makeUsable(StringRef text) {
  std::string name = replaceRuns(text, "_");
  if (name.empty() || llvm::isDigit(name[0]))
    return '_' + name;
  if (belongsToImplementation(name))
    return 'x' + name;
  return isTaken(name) ? name + '_' : name;
}

std::string cpp::mangle(StringRef qualified) {
  qualified.consume_front("::");
  std::string word;
  for (StringRef part : llvm::split(qualified, "::")) {
    if (!word.empty())
      word += '_';
    // No part starts with a digit, so `_1` is never a separator.
    for (char byte : part) {
      word += byte;
      if (byte == '_')
        word += '1';
    }
  }
  return word;
}

bool Scope::tryToTake(StringRef name, bool isStatic) {
  return !(isStatic && name == structName) && taken.try_emplace(name).second;
}

StringRef Scope::claim(StringRef wanted, bool isStatic) {
  StringRef first = saver.save(makeUsable(wanted));
  if (tryToTake(first, isStatic))
    return first;

  // A million keys may all want one name. Counting keeps their text linear.
  constexpr unsigned maxUnderscores = 32;
  for (unsigned tries = taken.lookup(first);;) {
    std::string suffix = ++tries <= maxUnderscores ? std::string(tries, '_')
                                                   : '_' + llvm::utostr(tries);
    StringRef name = saver.save(makeUsable((first + suffix).str()));
    if (!tryToTake(name, isStatic))
      continue;
    if (auto entry = taken.find(first); entry != taken.end())
      entry->second = tries;
    return name;
  }
}

void Scope::request(StringRef &name, Traits traits) {
  if (traits.isSynthetic || !isUsable(name) ||
      !tryToTake(name, traits.isStatic))
    conflicts.emplace_back(&name, traits.isStatic);
}

void Scope::resolveConflicts() {
  for (auto [name, isStatic] : std::exchange(conflicts, {}))
    *name = claim(*name, isStatic);
}
