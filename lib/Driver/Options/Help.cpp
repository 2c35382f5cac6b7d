//===- Help.cpp - The help texts and the man page -------------------------===//
#include "Help.h"
#include "OptionTable.h"
#include "Output/Formats.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using namespace cfgc::driver;

static constexpr StringRef summary =
    "a compiler for the config files of ML infrastructure";
static constexpr StringRef description =
    "cfgc checks a config against its schema, and turns it into canonical "
    "JSON, a constexpr C++ header or another format.";
static constexpr StringRef synopsis =
    "usage: cfgc [COMMAND] [OPTIONS] INPUT...\n\n";

namespace {
/// A term and what it means.
struct Entry {
  std::string term;
  std::string text;
};

/// The help and the man page are two layouts of the same sections.
struct Section {
  StringRef title;
  std::vector<Entry> entries;
};
} // namespace

bool Audience::includes(const Command &command) const {
  return (only.empty() || isAmongWords(command.topic(), only)) &&
         !isAmongWords(command.topic(), except) && !(command.traits & without);
}

/// With a \p command, lists only the output formats that it has.
static Entry describeOption(const OptionInfo &option, const Command *command) {
  bool hasBothNames = !option.shortName.empty() && !option.longName.empty();
  Entry entry{formatText("{}{}{}", option.shortName, hasBothNames ? ", " : "",
                         option.longName),
              option.help.str()};
  if (option.value == OptionInfo::Optional)
    entry.term += formatText("[={}]", option.valueName);
  else if (option.value == OptionInfo::Joined)
    entry.term += option.valueName;
  else if (option.value != OptionInfo::None)
    entry.term += formatText(" {}", option.valueName);
  if (option.choices) {
    std::vector<std::string> choices = option.choices();
    if (command && option.longName == "--emit")
      llvm::erase_if(choices, [&](StringRef name) {
        return !canEmit(*command, *formatNamed(name));
      });
    entry.text += formatText(" ({})", llvm::join(choices, ", "));
  }
  return entry;
}

/// The options of \p command, or all if it is null.
static std::vector<Section> describeOptions(const Command *command) {
  auto isShown = [&](const OptionGroup &group, const OptionInfo &option) {
    return !command ||
           (group.audience.includes(*command) &&
            takesOption(*command, option) &&
            !isAmongWords(option.longName, command->unlistedOptions));
  };
  std::vector<Section> sections;
  for (const OptionGroup &group : allOptions()) {
    Section section{group.title};
    for (const OptionInfo &option : group.options)
      if (isShown(group, option))
        section.entries.push_back(describeOption(option, command));
    if (!section.entries.empty())
      sections.push_back(std::move(section));
  }
  return sections;
}

static std::string spellCall(const Command &command, StringRef arguments) {
  std::string call = "cfgc";
  for (StringRef part : {command.name, arguments})
    if (!part.empty())
      call += formatText(" {}", part);
  return call;
}

static std::vector<Section> describeEverything() {
  std::vector<Section> sections{{"Commands"}};
  for (const Command &command : allCommands())
    sections.back().entries.push_back(
        {spellCall(command, command.operands), command.help.str()});
  sections.back().entries.push_back(
      {"cfgc help [COMMAND]", "Print an overview, or the help of a command"});
  llvm::append_range(sections, describeOptions(nullptr));
  sections.push_back(
      {"Environment",
       {{"CFGC_UPDATE=1", "The same as --update, wherever --golden is given"},
        {"NO_COLOR=1", "No colour on a terminal"}}});
  sections.push_back(
      {"Exit status",
       {{"0", "Success"},
        {"1", "The input has errors; for diff, the two differ"},
        {"2",
         "A usage error, or a file that cannot be read or written; for diff, "
         "any trouble"}}});
  return sections;
}

/// Fills lines with \p text, from a cursor that is already at \p margin.
static void printWrapped(StringRef text, size_t margin, raw_ostream &os) {
  constexpr size_t width = 80;
  size_t column = margin;
  for (StringRef word : llvm::split(text, ' ')) {
    if (column != margin && column + 1 + word.size() > width) {
      (os << '\n').indent(margin);
      column = margin;
    }
    size_t gap = column != margin;
    os.indent(gap) << word;
    column += gap + word.size();
  }
  os << '\n';
}

static void printSections(ArrayRef<Section> sections, raw_ostream &os,
                          size_t margin = 27) {
  for (const Section &section : sections) {
    os << '\n' << section.title << ":\n";
    for (const Entry &entry : section.entries) {
      os << "  " << entry.term;
      if (entry.term.size() + 4 > margin)
        (os << '\n').indent(margin);
      else
        os.indent(margin - 2 - entry.term.size());
      printWrapped(entry.text, margin, os);
    }
  }
}

void driver::printOverview(raw_ostream &os) {
  Section commands{"Commands"};
  for (const Command &command : allCommands())
    commands.entries.push_back(
        {command.name.empty() ? "(none)" : command.name.str(),
         command.help.split(';').first.str()});
  os << synopsis;
  printWrapped(description, 0, os);
  printSections(commands, os, /*margin=*/11);
  os << "\nFor options and examples, run 'cfgc COMMAND --help', or 'cfgc help "
        "compile' for\na call without a command. 'cfgc help all' lists every "
        "option.\n";
}

void driver::printCommandHelp(const Command &command, raw_ostream &os) {
  os << "usage: "
     << spellCall(
            command,
            StringRef(formatText("[OPTIONS] {}", command.operands)).rtrim())
     << "\n\n";
  printWrapped(formatText("{}.", command.help), 0, os);
  if (!command.examples.empty()) {
    os << "\nExamples:\n";
    for (StringRef arguments : llvm::split(command.examples, '\n'))
      os << "  " << spellCall(command, arguments) << '\n';
  }
  printSections(describeOptions(&command), os);
}

void driver::printFullHelp(raw_ostream &os) {
  os << synopsis;
  printWrapped(description, 0, os);
  printSections(describeEverything(), os);
}

/// One line of roff that is all text, with hyphens that can be pasted.
static std::string toRoff(StringRef text) {
  std::string roff = "\\&";
  for (char byte : text)
    if (byte == '\\')
      roff += "\\e";
    else
      roff += byte == '-' ? "\\-" : StringRef(&byte, 1);
  return roff + '\n';
}

void driver::printManPage(raw_ostream &os) {
  os << ".TH CFGC 1 \"\" \"cfgc " CFGC_VERSION "\"\n.nh\n.ad l\n"
     << ".SH NAME\ncfgc \\- " << summary << '\n'
     << ".SH SYNOPSIS\n.B cfgc\n"
     << "[\\fICOMMAND\\fR] [\\fIOPTIONS\\fR] \\fIINPUT\\fR...\n"
     << ".SH DESCRIPTION\n"
     << toRoff(description);
  for (const Section &section : describeEverything()) {
    os << ".SH \"" << section.title.upper() << "\"\n";
    for (const Entry &entry : section.entries)
      os << ".TP\n.B\n" << toRoff(entry.term) << toRoff(entry.text + '.');
  }
  os << ".SH \"SEE ALSO\"\n"
     << toRoff("cfgc --list-rules, cfgc-lit --help, and the manual in "
               "share/doc/cfgc under the installation's prefix.");
}
