//===- parser-agreement.cpp - Both parsers read every grammar alike -------===//
// Compares what the two parsers tell a builder, on seeded inputs of which half
// are damaged.
#include "AllGrammars.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

// Last, because ANTLR undefines EOF.
#include "Generator.h"

using namespace cfgc;
using namespace cfgc::syntax;

namespace {
struct Event {
  char what;
  size_t rule = 0;
  size_t offset = 0;
  uint32_t size = 0;
  TokenKind kind = 0;
  bool operator==(const Event &) const = default;
};

/// Listens up to the first error, where the reference parser stops.
template <typename Grammar> struct Recorder : BuilderBase<Grammar> {
  using Rule = typename Grammar::Rule;

  void enter(Rule rule) { record('(', size_t(rule), {start}); }
  void exit(Rule rule) { record(')', size_t(rule), {start}); }
  void token(Rule rule, Token token) { record('t', size_t(rule), token); }
  void hidden(Token token) { record('h', 0, token); }

  void error(Rule, const SyntaxError &error) {
    // The parsers may leave or enter different rules before they find that
    // nothing takes the token.
    while (!isRefused && !events.empty() &&
           StringRef("()").contains(events.back().what))
      events.pop_back();
    record('p', 0, error.previous);
    record(error.isTooDeep ? 'd' : '!', 0, error.found);
    isRefused = true;
  }

  void record(char what, size_t rule, Token token) {
    if (!isRefused)
      events.push_back(
          {what, rule, size_t(token.begin - start), token.size, token.kind});
  }

  const char *start;
  std::vector<Event> events;
  bool isRefused = false;
};
} // namespace

static void print(StringRef parser, ArrayRef<Event> events) {
  llvm::errs() << parser << ':';
  for (Event event : events.take_front(8))
    llvm::errs() << formatText(" {} rule {} kind {} at {}+{};", event.what,
                               event.rule, event.kind, event.offset,
                               event.size);
  llvm::errs() << '\n';
}

template <typename Grammar> static bool agreeOn(StringRef name, size_t rounds) {
  Generator generator(Grammar::info());
  std::vector<size_t> startRules = generator.startRules();
  size_t refused = 0, tooDeep = 0;
  for (size_t round = 0; round != rounds; ++round) {
    size_t rule = startRules[round / 2 % startRules.size()];
    std::string input = generator.makeInput(rule);
    if (round % 2)
      generator.damage(input);

    SourceManager sources;
    StringRef text = sources.addText(name, input).text();
    Recorder<Grammar> fast{{}, text.begin()}, antlr = fast;
    parse<Grammar>(text, typename Grammar::Rule(rule), fast, ParserKind::Fast);
    parse<Grammar>(text, typename Grammar::Rule(rule), antlr,
                   ParserKind::Antlr);
    refused += fast.isRefused;
    tooDeep += fast.events.back().what == 'd';
    if (fast.events == antlr.events)
      continue;

    auto [left, right] = std::ranges::mismatch(fast.events, antlr.events);
    size_t alike = left - fast.events.begin();
    llvm::errs() << name << ": the parsers differ on \"";
    llvm::errs().write_escaped(text) << "\"\n";
    print("fast", ArrayRef(fast.events).drop_front(alike));
    print("antlr", ArrayRef(antlr.events).drop_front(alike));
    return false;
  }
  llvm::outs() << formatText("{}: {} accepted, {} refused, {} too deep\n", name,
                             rounds - refused, refused, tooDeep);
  // Agreement means little unless both verdicts occur.
  return std::min(refused, rounds - refused) > rounds / 100;
}

int main(int argc, char **argv) {
  size_t rounds = 400;
  if (argc > 1 && !llvm::to_integer(argv[1], rounds)) {
    llvm::errs() << "usage: test-parser-agreement [INPUTS_PER_GRAMMAR]\n";
    return 2;
  }
  bool allAgree = true;
#define CHECK_GRAMMAR(name) allAgree &= agreeOn<name##Grammar>(#name, rounds);
  FOR_EACH_GRAMMAR(CHECK_GRAMMAR)
  return !allAgree;
}
