//===- Grammar.cpp - A grammar as the ANTLR tool compiled it --------------===//
#include "Grammar.h"

#include <algorithm>
#include <atn/ATNDeserializer.h>
#include <fstream>
#include <map>
#include <sstream>

using namespace cfgc::parsergen;

/// The lines under each heading of an `.interp` file.
using Sections = std::map<std::string, std::vector<std::string>>;

static std::ifstream openFile(const std::string &path) {
  std::ifstream file(path);
  if (!file)
    throw std::runtime_error("cannot read " + path);
  return file;
}

static Sections readSections(const std::string &path) {
  std::ifstream file = openFile(path);
  Sections sections;
  for (std::string heading; std::getline(file >> std::ws, heading);)
    for (std::string line; std::getline(file, line) && !line.empty();)
      sections[heading].push_back(line == "null" ? "" : line);
  return sections;
}

static Automaton loadAutomaton(const Sections &sections) {
  const std::string &list = sections.at("atn:").front();
  Automaton automaton{sections.at("rule names:"),
                      list.substr(1, list.size() - 2), nullptr};
  std::vector<int32_t> numbers;
  std::istringstream stream(automaton.serialized);
  for (std::string number; std::getline(stream, number, ',');)
    numbers.push_back(std::stoi(number));
  automaton.atn = antlr4::atn::ATNDeserializer().deserialize(numbers);
  return automaton;
}

static void readAnnotations(const std::string &path, Grammar &grammar) {
  std::ifstream file = openFile(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with("// @"))
      continue;
    std::istringstream items(line.substr(3));
    std::string annotation;
    items >> annotation;
    for (std::string item; items >> item;)
      if (annotation == "@fast-path")
        grammar.fastPathSamples.push_back(item);
      else if (annotation != "@recover" && annotation != "@inline")
        throw std::runtime_error("there is no annotation '" + annotation + "'");
      else if (!std::ranges::count(grammar.parser.ruleNames, item))
        throw std::runtime_error("there is no rule '" + item + "'");
      else if (annotation == "@recover")
        grammar.recoveryRules.insert(item);
      else
        grammar.inlineRules.insert(item);
  }
}

Grammar::Grammar(const std::string &path, const std::string &stem)
    : name(stem.substr(stem.rfind('/') + 1)) {
  Sections sections = readSections(stem + ".interp");
  parser = loadAutomaton(sections);
  lexer = loadAutomaton(readSections(stem + "Lexer.interp"));
  tokenNames = sections.at("token symbolic names:");
  tokenLiterals = sections.at("token literal names:");
  tokenNames[0] = "Eof";
  if (tokenNames.size() > 64)
    throw std::runtime_error("a token set holds at most 63 kinds of token");
  for (size_t type = 0; type != tokenNames.size(); ++type)
    if (tokenNames[type].empty())
      throw std::runtime_error(tokenLiterals[type] + " needs a lexer rule");
  readAnnotations(path, *this);
}

std::string cfgc::parsergen::enumeratorOf(std::string ruleName) {
  ruleName[0] = char(std::toupper(ruleName[0]));
  return ruleName;
}
