//===- Engine.cpp - Everything that cfgc asks of RE2 ----------------------===//
#include "Engine.h"

#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"

#include <numeric>
#include <re2/re2.h>
#include <re2/set.h>

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::acceleration;

static re2::StringPiece toPiece(StringRef text) {
  return {text.data(), text.size()};
}

/// Settles most real patterns, at a small part of the cost of compiling them.
static bool isPlainlyValid(StringRef pattern) {
  char previous = 0;
  return pattern.size() <= 1000 && llvm::all_of(pattern, [&](char c) {
           bool repeatsDot = std::exchange(previous, c) == '.' &&
                             (c == '*' || c == '+' || c == '?');
           return llvm::isAlnum(c) || c == '/' || c == '_' || c == '.' ||
                  repeatsDot;
         });
}

static StringRef adviceFor(RE2::ErrorCode code, StringRef culprit) {
  switch (code) {
  case RE2::ErrorRepeatArgument:
    return culprit.starts_with("*")
               ? "a pattern is a regex, not a glob; write '.*' for any text"
               : "";
  case RE2::ErrorRepeatSize:
    return "a count is at most 1000, and so is the product of nested counts";
  case RE2::ErrorBadPerlOp:
    return "RE2 has no lookahead, lookbehind, atomic groups or comments; to "
           "make an exception, put a rule for it first";
  case RE2::ErrorBadEscape:
    return culprit.size() == 2 && llvm::isDigit(culprit[1])
               ? "RE2 has no backreferences"
               : "";
  default:
    return "";
  }
}

std::optional<RegexError> acceleration::findRegexError(StringRef pattern) {
  if (isPlainlyValid(pattern))
    return std::nullopt;
  RE2 regex(toPiece(pattern), RE2::Quiet);
  if (regex.ok())
    return std::nullopt;
  StringRef cause = StringRef(regex.error()).split(": ").first;
  StringRef culprit = pattern;
  if (size_t offset = pattern.find(regex.error_arg());
      !regex.error_arg().empty() && offset != StringRef::npos)
    culprit = pattern.substr(offset, regex.error_arg().size());
  return RegexError{cause.str(), culprit,
                    adviceFor(regex.error_code(), culprit)};
}

std::vector<bool> acceleration::matchEach(StringRef pattern,
                                          ArrayRef<char32_t> codePoints) {
  RE2 regex(toPiece(pattern), RE2::Quiet);
  std::vector<bool> matches;
  for (char32_t codePoint : codePoints) {
    char bytes[4];
    size_t size = writeCodePoint(codePoint, bytes) - bytes;
    matches.push_back(RE2::FullMatch(re2::StringPiece(bytes, size), regex));
  }
  return matches;
}

namespace {
/// Tries runs of patterns, in order, on the ids that are still undecided.
class Matcher {
public:
  Matcher(ArrayRef<StringRef> patterns, ArrayRef<StringRef> ids)
      : patterns(patterns), ids(ids), firstMatches(ids.size(), noMatch) {}

  std::vector<uint32_t> run() &&;

private:
  /// Indices of ids.
  using Pending = std::vector<uint32_t>;

  void tryRun(size_t begin, size_t end, const Pending &pending);
  Pending trySet(size_t begin, size_t end, const Pending &pending);
  void dropDecided(Pending &pending) const {
    llvm::erase_if(pending,
                   [&](uint32_t id) { return firstMatches[id] != noMatch; });
  }

  ArrayRef<StringRef> patterns;
  ArrayRef<StringRef> ids;
  std::vector<uint32_t> firstMatches;
};
} // namespace

/// Returns the ids on which the set ran out of memory.
Matcher::Pending Matcher::trySet(size_t begin, size_t end,
                                 const Pending &pending) {
  RE2::Options options(RE2::Quiet);
  options.set_max_mem(64 << 20);
  RE2::Set set(options, RE2::ANCHOR_BOTH);
  for (StringRef pattern : patterns.slice(begin, end - begin))
    if (set.Add(toPiece(pattern), nullptr) < 0)
      return pending;
  if (!set.Compile())
    return pending;

  Pending failed;
  std::vector<int> matches;
  for (uint32_t id : pending) {
    RE2::Set::ErrorInfo error{RE2::Set::kNoError};
    if (set.Match(toPiece(ids[id]), &matches, &error))
      firstMatches[id] = begin + *llvm::min_element(matches);
    else if (error.kind != RE2::Set::kNoError)
      failed.push_back(id);
  }
  return failed;
}

/// A set has only a DFA, which can run out of memory. So what it fails on goes
/// to each half of the run, and in the end to a lone RE2, which cannot fail.
void Matcher::tryRun(size_t begin, size_t end, const Pending &pending) {
  if (pending.empty())
    return;
  if (end - begin == 1) {
    RE2 regex(toPiece(patterns[begin]), RE2::Quiet);
    for (uint32_t id : pending)
      if (RE2::FullMatch(toPiece(ids[id]), regex))
        firstMatches[id] = begin;
    return;
  }
  Pending failed = trySet(begin, end, pending);
  size_t middle = std::midpoint(begin, end);
  tryRun(begin, middle, failed);
  dropDecided(failed);
  tryRun(middle, end, failed);
}

std::vector<uint32_t> Matcher::run() && {
  // RE2 gives up on a syntax tree of a million nodes, and says so on standard
  // error whatever its options. A run of this size stays well below that.
  constexpr size_t bytesPerRun = 256 << 10, bytesPerPattern = 4;

  Pending pending(ids.size());
  std::iota(pending.begin(), pending.end(), 0);
  for (size_t begin = 0, end = 0; end != patterns.size(); begin = end) {
    for (size_t bytes = 0; end != patterns.size() && bytes < bytesPerRun; ++end)
      bytes += patterns[end].size() + bytesPerPattern;
    tryRun(begin, end, pending);
    dropDecided(pending);
  }
  return std::move(firstMatches);
}

std::vector<uint32_t>
acceleration::findFirstMatches(ArrayRef<StringRef> patterns,
                               ArrayRef<StringRef> ids) {
  return Matcher(patterns, ids).run();
}
