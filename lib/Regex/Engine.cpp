//===- Engine.cpp - Validating and running one pattern with RE2 -----------===//
#include "cfgc/Regex/Engine.h"
#include "cfgc/Regex/Backport.h"
#include "cfgc/Regex/RegexLexer.h"

#include "llvm/ADT/StringExtras.h"

#include <re2/re2.h>
#include <re2/set.h>

using namespace cfgc;
using namespace cfgc::regex;

/// RE2 refuses a pattern of somewhat more instructions. A Unicode class has
/// more of them in each version, so past this the versions may disagree.
static constexpr size_t safeProgramSize = 400'000;

namespace {
/// What a pattern costs in RE2, which cannot be stopped once it has started.
struct Cost {
  explicit Cost(StringRef pattern);

  size_t toParse() const { return 32 * bytes + 32'000 * wideClasses; }
  /// RE2 takes quadratic time over many optional parts or branches.
  size_t toPrepare() const {
    size_t allBars = std::min(bars * rounds, safeProgramSize);
    return toParse() + optionals * optionals / 4 + bars * allBars / 2;
  }
  /// Upper bounds, once the counts are written out.
  size_t maxPositions() const { return bytes * rounds; }
  size_t maxInstructions() const {
    return (32 * bytes + 4000 * wideClasses) * rounds;
  }

  size_t bytes;
  size_t wideClasses = 0; ///< Those that may hold hundreds of ranges.
  size_t optionals = 0;
  size_t bars = 0;
  size_t rounds = 1;
};
} // namespace

Cost::Cost(StringRef pattern) : bytes(pattern.size()) {
  constexpr size_t maxRounds = 1000;
  forEachToken(pattern, [&](syntax::TokenKind kind, StringRef text) {
    if (kind == RegexToken::Class) {
      wideClasses += text.count("\\p") + text.count("\\P") +
                     (text.contains("\\x{") || !llvm::isASCII(text));
    } else if (kind == RegexToken::Bar) {
      ++bars;
    } else if (kind == RegexToken::Repeat) {
      optionals += text[0] == '?';
    } else if (kind == RegexToken::Count) {
      auto [min, max] = boundsOfCount(text);
      rounds =
          std::min(rounds * std::max({min, max.value_or(0), 1U}), maxRounds);
      optionals += std::max(max.value_or(min), min) - min;
    }
  });
}

static std::unique_ptr<RE2> compile(const std::string &pattern,
                                    const Cost &cost,
                                    const RE2::Options &options,
                                    Budget &budget) {
  constexpr size_t workPerPattern = 2000, workPerInstruction = 128;
  budget.spend(workPerPattern + cost.toPrepare());
  if (budget.isSpent())
    return nullptr;
  auto regex = std::make_unique<RE2>(pattern, options);
  budget.spend(workPerInstruction *
               (regex->ok() ? regex->ProgramSize() : safeProgramSize));
  return regex;
}

/// Accepts most real patterns unparsed. Without it, `check` takes 28% longer.
static bool isTriviallyValid(StringRef pattern) {
  char previous = 0;
  return pattern.size() <= 1000 && llvm::all_of(pattern, [&](char c) {
           bool repeatsDot = std::exchange(previous, c) == '.' &&
                             (c == '*' || c == '+' || c == '?');
           return llvm::isAlnum(c) || c == '/' || c == '_' || c == '.' ||
                  repeatsDot;
         });
}

static StringRef adviceFor(RE2::ErrorCode code, StringRef fragment) {
  switch (code) {
  case RE2::ErrorRepeatArgument:
    return fragment.starts_with("*")
               ? "a pattern is a regex, not a glob; write '.*' for any text"
               : "";
  case RE2::ErrorRepeatSize:
    return "a count is at most 1000, and so is the product of nested counts";
  case RE2::ErrorBadPerlOp:
    return "RE2 has no lookahead, lookbehind, atomic groups or comments";
  case RE2::ErrorBadEscape:
    return fragment.size() == 2 && llvm::isDigit(fragment[1])
               ? "RE2 has no backreferences"
               : "";
  default:
    return "";
  }
}

/// Where \p piece, which RE2 quotes, lies in \p pattern.
static StringRef locate(StringRef piece, StringRef pattern) {
  StringRef found;
  // The same characters may also be in a class, or follow a backslash.
  forEachToken(pattern, [&](syntax::TokenKind kind, StringRef text) {
    StringRef rest = pattern.substr(text.begin() - pattern.begin());
    if (found.empty() && kind != RegexToken::Quote && rest.starts_with(piece))
      found = rest.take_front(piece.size());
  });
  if (found.empty())
    found = pattern.substr(pattern.find(piece), piece.size());
  return found.empty() ? pattern : found;
}

static RegexError describeError(const RE2 &regex, StringRef pattern) {
  StringRef fragment = locate(regex.error_arg(), pattern);
  return {StringRef(regex.error()).split(": ").first.str(), fragment,
          adviceFor(regex.error_code(), fragment), /*isCertain=*/true,
          /*isLookaround=*/regex.error_code() == RE2::ErrorBadPerlOp};
}

std::optional<RegexError> regex::findSyntaxError(StringRef pattern,
                                                 Budget &budget) {
  budget.spend(Cost(pattern).toParse());
  if (budget.isSpent())
    return std::nullopt;
  if (StringRef text = findAmbiguousClass(pattern); !text.empty())
    return RegexError{"it may take '-[:' for the end of a range", text,
                      "put the '-' first in its class, or write '\\[' to end "
                      "a range with '['",
                      /*isCertain=*/false};
  // A set parses a pattern without compiling it, but gives no error code.
  std::string lowered = lowerNewSyntax(pattern);
  if (RE2::Set(RE2::Quiet, RE2::ANCHOR_BOTH).Add(lowered, nullptr) >= 0)
    return std::nullopt;
  return describeError(RE2(lowered, RE2::Quiet), pattern);
}

std::optional<RegexError> regex::findRegexError(StringRef pattern,
                                                Budget &budget) {
  if (isTriviallyValid(pattern))
    return std::nullopt;
  if (std::optional<RegexError> error = findSyntaxError(pattern, budget))
    return error;
  Cost cost(pattern);
  if (cost.maxInstructions() <= safeProgramSize)
    return std::nullopt;
  std::unique_ptr<RE2> regex =
      compile(lowerNewSyntax(pattern), cost, RE2::Quiet, budget);
  if (regex && !regex->ok())
    return describeError(*regex, pattern);
  if (regex && size_t(regex->ProgramSize()) > safeProgramSize &&
      hasUnicodeClass(pattern))
    return RegexError{"it is nearly too large", pattern,
                      "use a smaller count, or a class such as '[a-z]'",
                      /*isCertain=*/false};
  return std::nullopt;
}

CompiledPattern::CompiledPattern(StringRef pattern, Budget &budget) {
  RE2::Options options(RE2::Quiet);
  options.set_max_mem(2 * options.max_mem()); // For the added captures.
  Cost cost(pattern);
  regex =
      compile(separateBranches(lowerNewSyntax(pattern)), cost, options, budget);
  if (regex && regex->ok())
    workPerByte = std::min<size_t>(regex->ProgramSize(), cost.maxPositions());
  else
    budget.exhaust();
}

CompiledPattern::~CompiledPattern() = default;

size_t CompiledPattern::workOfSearch(StringRef text) const {
  constexpr size_t workPerText = 32;
  return workPerText + text.size() * workPerByte;
}

bool CompiledPattern::matchesWhole(StringRef text, Budget &budget) const {
  budget.spend(workOfSearch(text));
  return !budget.isSpent() &&
         RE2::FullMatch({text.data(), text.size()}, *regex);
}

bool CompiledPattern::occursIn(StringRef text) const {
  return regex->Match({text.data(), text.size()}, 0, text.size(),
                      RE2::UNANCHORED, nullptr, 0);
}
