//===- RegexScan.cpp - Acceleration lookups, one regex after another ------===//
//
//   re2-scan RULES < IDS
//
// The method of TFLite's reader: compile each pattern once, then try them in
// order on every id. Prints the first four columns of `cfgc match --emit=csv`.
//
//===----------------------------------------------------------------------===//

#include <algorithm>
#include <fstream>
#include <iostream>
#include <memory>
#include <re2/re2.h>
#include <string>
#include <vector>

namespace {
struct Rule {
  std::unique_ptr<RE2> pattern;
  bool deny;
  std::string value;
};
} // namespace

static std::vector<Rule> readRules(std::istream &input) {
  std::vector<Rule> rules;
  for (std::string line; std::getline(input >> std::ws, line);) {
    if (line[0] == '#')
      continue;
    size_t comma = line.find(',');
    bool deny = line[0] == '-';
    rules.push_back({std::make_unique<RE2>(line.substr(0, comma).substr(deny)),
                     deny, comma == line.npos ? "" : line.substr(comma + 1)});
  }
  return rules;
}

int main(int argc, char **argv) {
  std::ifstream file(argc == 2 ? argv[1] : "");
  if (!file) {
    std::cerr << "usage: re2-scan RULES < IDS\n";
    return 2;
  }
  std::vector<Rule> rules = readRules(file);

  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  std::cout << "id,result,value,rule\n";
  for (std::string id; std::getline(std::cin, id);) {
    auto rule = std::ranges::find_if(rules, [&](const Rule &candidate) {
      return RE2::FullMatch(id, *candidate.pattern);
    });
    if (rule == rules.end())
      std::cout << id << ",none,,\n";
    else if (rule->deny)
      std::cout << id << ",deny,," << rule - rules.begin() << '\n';
    else
      std::cout << id << ",allow," << rule->value << ',' << rule - rules.begin()
                << '\n';
  }
}
