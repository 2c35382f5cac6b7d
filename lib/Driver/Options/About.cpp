//===- About.cpp - Help, the man page and the lists of rules --------------===//
#include "Completion.h"
#include "OptionTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using namespace cfgc::driver;

static constexpr StringRef summary =
    "a compiler for the config files of ML infrastructure";
static constexpr StringRef description =
    "cfgc checks a config against its schema, and turns it into canonical "
    "JSON, a constexpr C++ header or another format. Results go to standard "
    "output and diagnostics to standard error.";

namespace {
/// A term and what it means.
struct Entry {
  std::string term;
  std::string text;
};

/// `--help` and the man page are two layouts of the same sections.
struct Section {
  StringRef title;
  std::vector<Entry> entries;
};
} // namespace

static Entry describeOption(const OptionInfo &option) {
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
  if (option.choices)
    entry.text += formatText(" ({})", llvm::join(option.choices(), ", "));
  return entry;
}

static std::vector<Section> collectSections() {
  std::vector<Section> sections{{"Commands"}};
  for (const Command &command : allCommands())
    sections.back().entries.push_back(
        {formatText("cfgc {}{}{}", command.name,
                    command.name.empty() ? "" : " ", command.operands),
         command.help.str()});
  for (const OptionGroup &group : allOptions())
    llvm::append_range(sections.emplace_back(group.title).entries,
                       llvm::map_range(group.options, describeOption));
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

static void printHelp(raw_ostream &os) {
  constexpr size_t margin = 27;
  os << "usage: cfgc [COMMAND] [OPTIONS] INPUT...\n\n";
  printWrapped(description, 0, os);
  for (const Section &section : collectSections()) {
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

static void printManPage(raw_ostream &os) {
  os << ".TH CFGC 1 \"\" \"cfgc " CFGC_VERSION "\"\n.nh\n.ad l\n"
     << ".SH NAME\ncfgc \\- " << summary << '\n'
     << ".SH SYNOPSIS\n.B cfgc\n"
     << "[\\fICOMMAND\\fR] [\\fIOPTIONS\\fR] \\fIINPUT\\fR...\n"
     << ".SH DESCRIPTION\n"
     << toRoff(description);
  for (const Section &section : collectSections()) {
    os << ".SH \"" << section.title.upper() << "\"\n";
    for (const Entry &entry : section.entries)
      os << ".TP\n.B\n" << toRoff(entry.term) << toRoff(entry.text + '.');
  }
  os << ".SH \"SEE ALSO\"\n"
     << toRoff("cfgc --list-rules, cfgc-lit --help, and the manual in "
               "share/doc/cfgc under the installation's prefix.");
}

static void printRules(raw_ostream &os) {
  std::vector<const Rule *> rules = dialect::allRules();
  size_t width = 0;
  for (const Rule *rule : rules)
    width = std::max(width, rule->name.size());
  for (const Rule *rule : rules)
    os << formatText("{:{}}  {:7}  {}\n", rule->name.str(), width,
                     toString(rule->severity).str(), rule->help.str());
}

static void printRuleTable(ArrayRef<const Rule *> rules, raw_ostream &os) {
  os << "| Rule | Default | Meaning |\n| --- | --- | --- |\n";
  for (const Rule *rule : rules) {
    os << "| `" << rule->name << "` | " << toString(rule->severity) << " | ";
    llvm::interleave(llvm::split(rule->help, '|'), os, "\\|");
    os << " |\n";
  }
}

static void printRulesPage(raw_ostream &os) {
  os << "<!-- Generated by `cfgc --generate=rules -o docs/rules.md`. -->\n"
        "# Rules\n\n"
        "Every error and warning ends with the name of its rule. "
        "[Diagnostics](diagnostics.md) shows how to\n"
        "turn a warning on or off.\n\n"
        "## Every config\n\n";
  printRuleTable(coreRules(), os);
  for (const dialect::Dialect *dialect : dialect::allDialects()) {
    if (dialect->rules.empty())
      continue;
    std::vector<std::string> names;
    for (const dialect::BuiltinSchema &schema : dialect->schemas)
      names.push_back(formatText("`{}`", schema.name));
    os << "\n## " << joinWords(names, "and") << "\n\n";
    printRuleTable(dialect->rules, os);
  }
}

void driver::printAbout(const Options &options, raw_ostream &os) {
  switch (options.about) {
  case About::Nothing:
    break;
  case About::Help:
    printHelp(os);
    break;
  case About::Version:
    os << "cfgc " CFGC_VERSION "\n";
    break;
  case About::Rules:
    printRules(os);
    break;
  case About::RulesPage:
    printRulesPage(os);
    break;
  case About::ManPage:
    printManPage(os);
    break;
  case About::BashCompletion:
    printBashCompletion(os);
    break;
  case About::ZshCompletion:
    printZshCompletion(os);
    break;
  }
}
