//===- Completion.cpp - Scripts with which shells complete options --------===//
#include "Completion.h"
#include "OptionTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using namespace cfgc::driver;

/// Calls back with each name of each option.
static void
forEachName(function_ref<void(StringRef, const OptionInfo &)> onName) {
  for (const OptionGroup &group : allOptions())
    for (const OptionInfo &option : group.options)
      for (StringRef name : {option.shortName, option.longName})
        if (!name.empty())
          onName(name, option);
}

/// What may follow `-W`.
static std::vector<std::string> warningFlags() {
  std::vector<std::string> flags{"error"};
  for (const Rule *rule : dialect::allRules())
    if (canBeLowered(*rule))
      for (StringRef prefix : {"", "no-"})
        flags.push_back((prefix + rule->name).str());
  return flags;
}

/// The arguments of bash's `compgen` that list the option's values.
static std::string bashValuesOf(const OptionInfo &option) {
  if (option.choices)
    return formatText("-W '{}'", llvm::join(option.choices(), " "));
  if (option.value == OptionInfo::Directory)
    return "-d";
  return option.valueName == "FILE" ? "-f" : "-W ''";
}

void driver::printBashCompletion(raw_ostream &os) {
  os << R"(# Completion of cfgc for bash.
_cfgc() {
  local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD-1]} source
  # bash makes three words of --option=value.
  if [[ $word == = ]]; then
    word= option+==
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD-2]}=
  fi
  case $option in
)";
  std::string names;
  forEachName([&](StringRef name, const OptionInfo &option) {
    if (option.value == OptionInfo::Joined) {
      for (const std::string &flag : warningFlags())
        names += formatText(" {}{}", name, flag);
      return;
    }
    names += formatText(" {}", name);
    if (option.value == OptionInfo::None)
      return;
    os << "    ";
    if (option.value != OptionInfo::Optional)
      os << name << " | ";
    os << name << "=) source=(" << bashValuesOf(option) << ") ;;\n";
  });
  os << "    *) if [[ $word == -* ]]; then\n"
     << "      source=(-W '" << StringRef(names).ltrim() << "')\n"
     << "    elif ((COMP_CWORD == 1)); then\n"
     << "      source=(-f -W '";
  llvm::interleave(
      allCommands().drop_front(), os,
      [&](const Command &command) { os << command.name; }, " ");
  os << R"(')
    else
      source=(-f)
    fi ;;
  esac
  mapfile -t COMPREPLY < <(compgen "${source[@]}" -- "$word")
}
complete -o filenames -F _cfgc cfgc
)";
}

/// For a description within a single-quoted argument of zsh's `_arguments`.
static std::string escapeForZsh(StringRef text) {
  std::string escaped;
  for (char byte : text) {
    if (StringRef("[]:\\$`").contains(byte))
      escaped += '\\';
    escaped += byte == '\'' ? "'\\''" : StringRef(&byte, 1);
  }
  return escaped;
}

static std::string zshValuesOf(const OptionInfo &option) {
  if (option.choices || option.value == OptionInfo::Joined)
    return formatText(
        "({})",
        llvm::join(option.choices ? option.choices() : warningFlags(), " "));
  if (option.value == OptionInfo::Directory)
    return "_files -/";
  return option.valueName == "FILE" ? "_files" : " ";
}

/// How `_arguments` is told where an option's value goes.
static StringRef zshPlacementOf(StringRef name, const OptionInfo &option) {
  switch (option.value) {
  case OptionInfo::None:
    return "";
  case OptionInfo::Joined:
    return "-";
  case OptionInfo::Optional:
    return "=-";
  default:
    return name.starts_with("--") ? "=" : "+";
  }
}

void driver::printZshCompletion(raw_ostream &os) {
  os << "#compdef cfgc\n\nlocal context state state_descr line\n"
        "local -A opt_args\nlocal -a commands=(\n";
  for (const Command &command : allCommands().drop_front())
    os << "  '" << command.name << ':' << escapeForZsh(command.help) << "'\n";
  os << ")\n\n_arguments -S \\\n";
  forEachName([&](StringRef name, const OptionInfo &option) {
    os << "  '*" << name << zshPlacementOf(name, option) << '['
       << escapeForZsh(option.help) << ']';
    if (option.value != OptionInfo::None)
      os << (option.value == OptionInfo::Optional ? "::" : ":")
         << escapeForZsh(option.valueName) << ':' << zshValuesOf(option);
    os << "' \\\n";
  });
  os << R"(  '1: :->first' \
  '*:input:_files' && return

if [[ $state == first ]]; then
  _describe command commands
  _files
fi
)";
}
