//===- Diagnostics.cpp - Reporting errors and warnings --------------------===//
#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/Basic/SourceManager.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;

/// Cuts the middle out of a message that quotes a huge piece of input.
static void shorten(std::string &message) {
  constexpr size_t keptEachSide = 400;
  if (message.size() <= 3 * keptEachSide)
    return;
  size_t begin = keptEachSide;
  size_t end = message.size() - keptEachSide;
  for (int i = 0; i != 3; ++i) {
    begin -= isContinuationByte(message[begin]);
    end += isContinuationByte(message[end]);
  }
  message = message.substr(0, begin) + "..." + message.substr(end);
}

DiagnosticBuilder DiagnosticBuilder::fix(StringRef replacement) const {
  if (diagnostic)
    diagnostic->fix = replacement.str();
  return *this;
}

DiagnosticBuilder DiagnosticBuilder::suggest(StringRef name) const {
  if (!diagnostic || name.empty())
    return *this;
  diagnostic->message += formatText("; did you mean '{}'?", name);
  return hasExactRange ? fix(name) : *this;
}

bool DiagnosticBuilder::wantsSuggestion() const {
  return diagnostic && engine->diagnostics.size() <= 200;
}

DiagnosticBuilder DiagnosticBuilder::details(std::string lines) const {
  if (diagnostic)
    diagnostic->details = std::move(lines);
  return *this;
}

void DiagnosticBuilder::addNote(const Anchor &anchor,
                                std::string message) const {
  Place place = engine->resolve(anchor, message);
  diagnostic->notes.push_back({std::move(place), std::move(message)});
}

Place DiagnosticEngine::resolve(const Anchor &anchor,
                                std::string &message) const {
  shorten(message);
  if (anchor.place)
    return *anchor.place;
  if (anchor.range.begin)
    if (auto [buffer, offset] = sourceManager.decompose(anchor.range.begin);
        buffer->isBinary)
      message += formatText(" (at byte {})", offset);
  return sourceManager.describe(anchor.range);
}

static bool lookUp(const std::map<const Rule *, bool> &settings,
                   const Rule &rule, bool otherwise) {
  auto found = settings.find(&rule);
  return found == settings.end() ? otherwise : found->second;
}

Severity DiagnosticEngine::applyOptions(const Rule &rule,
                                        Severity severity) const {
  if (severity == Severity::Error || severity == Severity::Note)
    return severity;
  if (options.hidesWarnings ||
      !lookUp(options.isEnabled, rule, severity != Severity::Off))
    return Severity::Off;
  return lookUp(options.isFatal, rule, options.failsOnWarnings)
             ? Severity::Error
             : Severity::Warning;
}

bool DiagnosticEngine::isEnabled(const Rule &rule) const {
  return applyOptions(rule, rule.severity) != Severity::Off;
}

static std::set<std::pair<unsigned, StringRef>>
findIgnoreComments(const SourceBuffer &buffer) {
  constexpr StringRef marker = "cfgc:";
  std::set<std::pair<unsigned, StringRef>> rulesByLine;
  if (!buffer.scanComments || !buffer.text().contains(marker))
    return rulesByLine;
  buffer.scanComments(buffer.text(), [&](StringRef comment) {
    StringRef directive = comment.split(marker).second.ltrim();
    if (!directive.consume_front("ignore"))
      return;
    SmallVector<StringRef> names;
    llvm::SplitString(directive, names, ", \t\r");
    for (StringRef name : names)
      rulesByLine.emplace(
          buffer.lineOf(comment.begin() - buffer.text().begin()), name);
  });
  return rulesByLine;
}

bool DiagnosticEngine::isIgnoredByComment(const Rule &rule, SourceLoc loc) {
  if (!loc)
    return false;
  auto [buffer, offset] = sourceManager.decompose(loc);
  auto [entry, isNew] = ignored.try_emplace(buffer);
  auto &rulesByLine = entry->second;
  if (isNew)
    rulesByLine = findIgnoreComments(*buffer);
  if (rulesByLine.empty())
    return false;
  unsigned line = buffer->lineOf(offset);
  return rulesByLine.contains({line, rule.name}) ||
         rulesByLine.contains({line - 1, rule.name});
}

DiagnosticBuilder DiagnosticEngine::add(const Anchor &anchor, const Rule &rule,
                                        Severity severity,
                                        fmt::string_view pattern,
                                        fmt::format_args args) {
  SourceLoc loc = anchor.range.begin;
  if (llvm::is_contained(hardened, &rule))
    severity = Severity::Error;
  bool isError = severity == Severity::Error;
  severity = applyOptions(rule, severity);
  if (severity == Severity::Off || (!isError && isIgnoredByComment(rule, loc)))
    return {};
  counts.errors += isError;
  counts.failures += severity == Severity::Error;
  // The two rules that decide the exit status are never dropped.
  if (options.errorLimit && counts.failures > options.errorLimit &&
      !isTrouble(rule))
    return {};

  Diagnostic &diagnostic = diagnostics.emplace_back(&rule, severity);
  ++counts.kept;
  diagnostic.message = formatArgs(pattern, args);
  diagnostic.place = resolve(anchor, diagnostic.message);
  diagnostic.order = {UINT32_MAX};
  if (loc) {
    auto [buffer, offset] = sourceManager.decompose(loc);
    diagnostic.order = {uint32_t(buffer->start().offset + offset)};
  }

  DiagnosticBuilder builder;
  builder.engine = this;
  builder.diagnostic = &diagnostic;
  builder.hasExactRange = anchor.range.size != 0;
  return builder;
}

void DiagnosticEngine::rollBack(Checkpoint checkpoint) {
  diagnostics.resize(checkpoint.kept);
  counts = checkpoint;
}

std::vector<Diagnostic> DiagnosticEngine::take() {
  // Sorting indices moves each large element once.
  std::vector<std::pair<SourceLoc, size_t>> order;
  for (auto [index, diagnostic] : llvm::enumerate(diagnostics))
    order.emplace_back(diagnostic.order, index);
  std::vector<Diagnostic> sorted;
  if (llvm::is_sorted(order)) {
    sorted = std::move(diagnostics);
  } else {
    llvm::sort(order);
    sorted.reserve(order.size());
    for (auto [loc, index] : order)
      sorted.push_back(std::move(diagnostics[index]));
  }
  diagnostics.clear();
  counts.kept = 0;

  if (options.errorLimit && counts.failures > options.errorLimit &&
      !sorted.empty()) {
    unsigned hidden = counts.failures - options.errorLimit;
    sorted.back().notes.push_back(
        {Place{sorted.back().place.file},
         formatText("{} more {} not shown; use --error-limit=0 to see all",
                    hidden, hidden == 1 ? "error is" : "errors are")});
  }
  return sorted;
}
