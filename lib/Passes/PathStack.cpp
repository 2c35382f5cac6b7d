//===- PathStack.cpp - The path to the value that a walk has reached ------===//
#include "cfgc/Passes/PathStack.h"

#include "cfgc/IR/Text.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::passes;

/// Whether \p text has only letters, digits and \p marks.
static bool isMadeOf(StringRef text, StringRef marks) {
  return llvm::all_of(
      text, [&](char c) { return llvm::isAlnum(c) || marks.contains(c); });
}

/// Only an inferred schema has fields that are neither words nor extensions.
static bool needsQuotes(StringRef name) {
  bool isBracketed = name.starts_with('[') && name.ends_with(']');
  StringRef inner = isBracketed ? name.drop_front().drop_back() : name;
  return inner.empty() || (!llvm::isAlpha(inner[0]) && inner[0] != '_') ||
         !isMadeOf(inner, isBracketed ? "_./%~-" : "_");
}

static void append(const PathStack &stack, std::string &path) {
  if (stack.parent)
    append(*stack.parent, path);
  auto appendText = [&](StringRef text, bool isQuoted) {
    path += isQuoted ? StringRef(ir::quoteForJson(text)) : text;
  };

  if (const auto *start = std::get_if<PathStack::Start>(&stack.step)) {
    path += start->path;
  } else if (const auto *field =
                 std::get_if<const schema::Field *>(&stack.step)) {
    if (!path.empty())
      path += '.';
    appendText((*field)->name, needsQuotes((*field)->name));
  } else if (const auto *type =
                 std::get_if<const schema::MessageType *>(&stack.step)) {
    path += ((path.empty() ? "[" : ".[") + (*type)->fullName + "]").str();
  } else {
    path += '[';
    if (const auto *name = std::get_if<PathStack::Name>(&stack.step)) {
      path += "name=";
      appendText(name->text, !isMadeOf(name->text, "_./-"));
    } else if (const auto *key = std::get_if<PathStack::Key>(&stack.step)) {
      appendText(ir::toString(key->value), /*isQuoted=*/true);
    } else {
      path += std::to_string(std::get<PathStack::Index>(stack.step).value);
    }
    path += ']';
  }
}

std::string PathStack::toString() const {
  std::string path;
  append(*this, path);
  if (path.empty())
    path.push_back('.');
  return path;
}
