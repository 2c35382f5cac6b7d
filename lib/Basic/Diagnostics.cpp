//===- Diagnostics.cpp - Reporting errors and warnings --------------------===//
#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/Basic/Limits.h"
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

DiagnosticBuilder DiagnosticBuilder::addFix(ArrayRef<Replacement> edits,
                                            bool isSafe) const {
  if (!fixIt)
    return *this;
  *fixIt = {.isSafe = isSafe};
  const SourceManager &sources = engine->sources();
  for (auto [replaced, text] : edits) {
    std::optional<FileEdit> edit = sources.toFileEdit(replaced, text);
    // With an overlay, the fields of one message may lie in different files.
    if (!edit || (range.begin && sources.decompose(range.begin).first !=
                                     sources.decompose(replaced.begin).first)) {
      fixIt->edits.clear();
      break;
    }
    fixIt->edits.push_back(std::move(*edit));
  }
  return *this;
}

DiagnosticBuilder DiagnosticBuilder::fix(ArrayRef<Replacement> edits) const {
  return addFix(edits, /*isSafe=*/true);
}

DiagnosticBuilder DiagnosticBuilder::fix(StringRef text) const {
  return range.size ? fix(Replacement{range, text}) : *this;
}

DiagnosticBuilder
DiagnosticBuilder::suggestFix(ArrayRef<Replacement> edits) const {
  return addFix(edits, /*isSafe=*/false);
}

DiagnosticBuilder DiagnosticBuilder::suggestFix(StringRef text) const {
  return range.size ? suggestFix(Replacement{range, text}) : *this;
}

DiagnosticBuilder DiagnosticBuilder::advise(StringRef advice) const {
  if (diagnostic && !advice.empty())
    diagnostic->message += formatText("; {}", advice);
  return *this;
}

DiagnosticBuilder DiagnosticBuilder::suggest(StringRef name) const {
  if (name.empty())
    return *this;
  return advise(formatText("did you mean '{}'?", name)).suggestFix(name);
}

DiagnosticBuilder DiagnosticBuilder::suggestInPlaceOf(StringRef written,
                                                      StringRef name) const {
  DiagnosticBuilder narrowed = *this;
  if (fixIt && range.size != written.size())
    narrowed.range = engine->sources().findInField(range.begin, written);
  // The name would need escapes that depend on the language.
  if (name.find_first_of("\"'\\\n") != StringRef::npos)
    narrowed.range = {};
  narrowed.suggest(name);
  return *this;
}

bool DiagnosticBuilder::wantsSuggestion() const {
  return diagnostic && engine->diagnostics.size() <= 200;
}

DiagnosticBuilder DiagnosticBuilder::details(std::string lines) const {
  if (diagnostic)
    diagnostic->details = std::move(lines);
  return *this;
}

void DiagnosticBuilder::addNote(const DiagLocation &where,
                                std::string message) const {
  PresumedLoc location = engine->resolve(where, message);
  diagnostic->notes.push_back({std::move(location), std::move(message)});
}

PresumedLoc DiagnosticEngine::resolve(const DiagLocation &where,
                                      std::string &message) const {
  shorten(message);
  if (where.location)
    return *where.location;
  if (where.range.begin)
    if (auto [buffer, offset] = sourceManager.decompose(where.range.begin);
        buffer->isBinary)
      message += formatText(" (at byte {})", offset);
  return sourceManager.describe(where.range);
}

static bool lookUp(const DiagnosticOptions::Flags &settings, const Rule &rule,
                   bool otherwise) {
  auto found = settings.find(rule.name);
  return found == settings.end() ? otherwise : found->second;
}

Severity DiagnosticOptions::severityOf(const Rule &rule,
                                       Severity severity) const {
  if (severity == Severity::Note ||
      (severity == Severity::Error && !canBeLowered(rule)))
    return severity;
  if (lookUp(isRaised, rule, false))
    severity = Severity::Error;
  if (severity == Severity::Error && lookUp(isEnabled, rule, true) &&
      lookUp(isFatal, rule, true))
    return severity;
  if (hidesWarnings || !lookUp(isEnabled, rule, severity != Severity::Off))
    return Severity::Off;
  return lookUp(isFatal, rule, failsOnWarnings) ? Severity::Error
                                                : Severity::Warning;
}

bool DiagnosticEngine::isEnabled(const Rule &rule) const {
  return options.severityOf(rule, rule.severity) != Severity::Off;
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

static unsigned warningLimitOf(const DiagnosticOptions &options) {
  return std::max(options.errorLimit, limits::warnings);
}

void DiagnosticEngine::countError(const Rule &rule, SourceLoc loc) {
  counts.ruleOfAllErrors =
      !hasErrors() || hasOnlyErrorsOf(rule) ? &rule : nullptr;
  if (counts.errors++ < limits::tracedErrors)
    places.emplace_back(&rule, loc);
}

DiagnosticBuilder DiagnosticEngine::add(const DiagLocation &where,
                                        const Rule &rule, Severity severity,
                                        fmt::string_view pattern,
                                        fmt::format_args args) {
  if (&rule == suppressed) {
    ++suppressions;
    return {};
  }
  SourceLoc loc = where.range.begin;
  if (filter && !filter(rule, loc))
    return {};
  if (llvm::is_contained(promoted, &rule))
    severity = Severity::Error;
  bool isError = severity == Severity::Error && !rule.isCustom;
  severity = options.severityOf(rule, severity);
  isError &= severity == Severity::Error;
  if (severity == Severity::Off || (!isError && isIgnoredByComment(rule, loc)))
    return {};
  if (isError)
    countError(rule, loc);
  counts.failures += severity == Severity::Error;
  counts.warnings += severity == Severity::Warning;
  // The two rules that decide the exit status are never dropped.
  if (options.errorLimit && !isUsageOrIoError(rule) &&
      (severity == Severity::Error ? counts.failures > options.errorLimit
                                   : counts.warnings > warningLimitOf(options)))
    return {};

  Diagnostic &diagnostic = diagnostics.emplace_back(&rule, severity);
  ++counts.kept;
  diagnostic.message = formatArgs(pattern, args);
  diagnostic.location = resolve(where, diagnostic.message);
  diagnostic.order = {UINT32_MAX};
  if (loc) {
    auto [buffer, offset] = sourceManager.decompose(loc);
    diagnostic.order = {uint32_t(buffer->start().offset + offset)};
  }

  DiagnosticBuilder builder;
  builder.engine = this;
  builder.diagnostic = &diagnostic;
  builder.fixIt = &diagnostic.fix;
  builder.range = where.range;
  return builder;
}

DiagnosticBuilder DiagnosticEngine::addRecurring(SourceRange range,
                                                 const Rule &rule,
                                                 Severity severity,
                                                 StringRef message) {
  std::string key = formatText(
      "{}:{}", sourceManager.decompose(range.begin).first->name(), message);
  auto first = recurring.find(key);
  if (first == recurring.end() || !options.errorLimit) {
    DiagnosticBuilder builder = report(range, rule, severity, "{}", message);
    if (builder)
      builder.diagnostic->isRepeat =
          !recurring.try_emplace(key, diagnostics.size() - 1).second;
    return builder;
  }

  bool isError = severity == Severity::Error &&
                 diagnostics[first->second].severity == Severity::Error;
  if (!isError && isIgnoredByComment(rule, range.begin))
    return {};
  if (isError)
    countError(rule, range.begin);
  ++counts.repeats;
  DiagnosticBuilder builder;
  builder.engine = this;
  builder.fixIt = &repeats.emplace_back(first->second).fix;
  builder.range = range;
  return builder;
}

void DiagnosticEngine::reportShared(ArrayRef<Diagnostic> found) {
  for (const Diagnostic &original : found)
    if (Diagnostic *copy =
            report({}, *original.rule, original.severity, "").diagnostic) {
      Severity severity = copy->severity;
      *copy = original;
      copy->severity = severity;
      copy->order = {};
      copy->isShared = true;
    }
}

void DiagnosticEngine::rollBack(Checkpoint checkpoint) {
  diagnostics.resize(checkpoint.kept);
  repeats.resize(checkpoint.repeats);
  places.resize(std::min<size_t>(places.size(), checkpoint.errors));
  for (auto &entry : llvm::make_early_inc_range(recurring))
    if (entry.second >= checkpoint.kept)
      recurring.erase(entry.first());
  counts = checkpoint;
}

void DiagnosticEngine::mergeRepeats() {
  for (auto &[first, fix] : repeats) {
    Diagnostic &diagnostic = diagnostics[first];
    ++diagnostic.repeatCount;
    diagnostic.fix.isSafe &= fix.isSafe;
    std::ranges::move(fix.edits, std::back_inserter(diagnostic.fix.edits));
  }
  for (const auto &entry : recurring)
    if (Diagnostic &first = diagnostics[entry.second]; first.repeatCount) {
      first.message += formatText(" (the first of {})", first.repeatCount + 1);
      std::ranges::stable_sort(first.fix.edits, {}, &Edit::offset);
    }
  repeats.clear();
  recurring.clear();
  counts.repeats = 0;
}

void DiagnosticEngine::noteHidden(std::vector<Diagnostic> &shown) const {
  auto note = [&](unsigned count, unsigned limit, StringRef noun) {
    if (options.errorLimit && count > limit && !shown.empty())
      shown.back().notes.push_back(
          {PresumedLoc{shown.back().location.file},
           formatText("{} more {}{} not shown; use --error-limit=0 to see all",
                      count - limit, noun,
                      count - limit == 1 ? " is" : "s are")});
  };
  note(counts.failures, options.errorLimit, "error");
  note(counts.warnings, warningLimitOf(options), "warning");
}

std::vector<Diagnostic> DiagnosticEngine::take() {
  mergeRepeats();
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

  noteHidden(sorted);
  return sorted;
}
