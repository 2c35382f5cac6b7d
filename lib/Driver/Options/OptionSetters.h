//===- OptionSetters.h - Storing the value of each option -----------------===//
//
// A setter is an OptionInfo::apply, and a function that gives Choices is an
// OptionInfo::choices. A setter gets only a value that is among its choices.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/Driver/Options.h"

namespace cfgc::driver::setters {

using Choices = std::vector<std::string>;

// Each list of names is in the order of its enumeration.
inline constexpr StringRef diagnosticsFormatNames[] = {"text", "json", "sarif",
                                                       "github"};
inline constexpr StringRef parserNames[] = {"fast", "antlr"};
inline constexpr StringRef defaultsNames[] = {"declared", "all"};
inline constexpr StringRef flattenNames[] = {"path", "leaf", "attrs",
                                             "leaf-attrs"};
inline constexpr StringRef fixNames[] = {"safe", "all"};
inline constexpr StringRef colorNames[] = {"auto", "always", "never"};
inline constexpr StringRef documentNames[] = {"rules", "man", "bash", "zsh"};

template <const auto &Names> Choices choicesIn() {
  return {std::begin(Names), std::end(Names)};
}

/// An absent value stands for the first name.
inline size_t indexIn(ArrayRef<StringRef> names, StringRef value) {
  return value.empty() ? 0 : llvm::find(names, value) - names.begin();
}

/// The member of the options, or of one of their parts.
template <typename Owner, typename T>
T &memberOf(Options &options, T Owner::*member) {
  if constexpr (std::is_same_v<Owner, Options>)
    return options.*member;
  else if constexpr (std::is_same_v<Owner, frontend::Settings>)
    return options.settings.*member;
  else if constexpr (std::is_same_v<Owner, emit::CppOptions>)
    return options.header.*member;
  else if constexpr (std::is_same_v<Owner, emit::JsonOptions>)
    return options.json.*member;
  else if constexpr (std::is_same_v<Owner, DiagnosticOptions>)
    return options.settings.diagnostics.*member;
  else
    return options.settings.schemaFiles.*member;
}

template <auto Member, auto Value>
std::string set(Options &options, StringRef) {
  memberOf(options, Member) = Value;
  return {};
}

template <auto Member> std::string store(Options &options, StringRef value) {
  memberOf(options, Member) = value;
  return {};
}

template <auto Member> std::string append(Options &options, StringRef value) {
  memberOf(options, Member).emplace_back(value);
  return {};
}

template <typename Enum, auto Member, const auto &Names>
std::string choose(Options &options, StringRef value) {
  memberOf(options, Member) = Enum(indexIn(Names, value));
  return {};
}

template <auto Member>
std::string storeCount(Options &options, StringRef value) {
  return value.getAsInteger(10, memberOf(options, Member))
             ? formatText("'{}' is not a count", value)
             : "";
}

template <passes::PathEdit::Kind Kind, bool IsJson = false>
std::string addEdit(Options &options, StringRef text) {
  options.settings.edits.push_back({Kind, text.str(), IsJson});
  return {};
}

std::string define(Options &options, StringRef definition);
std::string addRename(Options &options, StringRef text);
std::string addImportDirectory(Options &options, StringRef value);
std::string setLanguage(Options &options, StringRef name);
std::string setSchema(Options &options, StringRef name);
std::string setFlattening(Options &options, StringRef mode);
std::string setFormat(Options &options, StringRef name);
std::string setJsonStyle(Options &options, StringRef name);
std::string setColor(Options &options, StringRef when);
std::string setParser(Options &options, StringRef name);
std::string setDocument(Options &options, StringRef name);

Choices languageNames();
Choices schemaNames();
Choices formatNames();
Choices jsonStyles();
Choices summaryKinds();

} // namespace cfgc::driver::setters
