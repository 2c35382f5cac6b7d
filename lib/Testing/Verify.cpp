//===- Verify.cpp - Holding diagnostics to `expected-` comments -----------===//
#include "cfgc/Testing/Verify.h"
#include "Expectation.h"
#include "Matching.h"
#include "cfgc/Basic/SourceManager.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/DenseMap.h"

using namespace cfgc;
using namespace cfgc::testing;

static bool isInFile(const Expectation &expectation, StringRef path) {
  if (!expectation.isPathEnd)
    return expectation.file.empty() || path == expectation.file;
  return path.consume_back(expectation.file) &&
         (path.empty() || path.ends_with("/") ||
          expectation.file.starts_with("/"));
}

namespace {
/// Sorts expectations into kinds, whose members are interchangeable, and finds
/// the kinds that a diagnostic satisfies. Their texts lie in one trie for each
/// line, so that the search does not slow down with their number.
class ExpectationIndex {
public:
  /// Kinds are numbered from 0 as they appear. \p expectation must stay alive.
  unsigned add(const Expectation &expectation);

  SmallVector<unsigned, 2> find(Severity severity, const PresumedLoc &location,
                                StringRef message) const;

private:
  /// Node 0 is above the tries, and its edges are lines.
  unsigned child(unsigned node, unsigned edge) const {
    return children.lookup({node, edge});
  }
  unsigned addChild(unsigned node, unsigned edge) {
    return children.try_emplace({node, edge}, children.size() + 1)
        .first->second;
  }

  llvm::DenseMap<std::pair<unsigned, unsigned>, unsigned> children;
  llvm::DenseMap<unsigned, SmallVector<unsigned, 1>> kindsByNode;
  std::vector<const Expectation *> kinds;
};
} // namespace

unsigned ExpectationIndex::add(const Expectation &expectation) {
  unsigned node = addChild(0, expectation.line);
  for (char byte : makePrintable(expectation.text))
    node = addChild(node, uint8_t(byte));

  auto key = [](const Expectation &one) {
    return std::tie(one.severity, one.file, one.isPathEnd);
  };
  for (unsigned kind : kindsByNode[node])
    if (key(*kinds[kind]) == key(expectation))
      return kind;
  kinds.push_back(&expectation);
  return kindsByNode[node].emplace_back(kinds.size() - 1);
}

SmallVector<unsigned, 2> ExpectationIndex::find(Severity severity,
                                                const PresumedLoc &location,
                                                StringRef message) const {
  SmallVector<unsigned, 2> found;
  auto collect = [&](unsigned node) {
    if (auto entry = kindsByNode.find(node); entry != kindsByNode.end())
      for (unsigned kind : entry->second)
        if (kinds[kind]->severity == severity &&
            isInFile(*kinds[kind], location.file) &&
            !llvm::is_contained(found, kind))
          found.push_back(kind);
  };

  // Directives are copied from what was printed.
  std::string printed = makePrintable(message);
  for (unsigned root : {child(0, location.line), child(0, 0)}) {
    if (!root)
      continue;
    for (StringRef tail = printed; !tail.empty(); tail = tail.drop_front()) {
      unsigned node = root;
      for (const auto *byte = tail.bytes_begin();
           byte != tail.bytes_end() && (node = child(node, *byte)); ++byte)
        collect(node);
    }
    collect(root);
  }
  return found;
}

static void reportUnseen(const Expectation &expectation, size_t seen,
                         DiagnosticEngine &diags) {
  std::string where;
  if (expectation.line)
    where = formatText(" on line {}", expectation.line);
  if (expectation.isPathEnd)
    where += formatText(" of '{}'", expectation.file);
  diags.report(
      expectation.directive, rule::Verify, "expected {} {}{}{}{}",
      toString(expectation.severity),
      seen ? formatText("seen only {} of {} times", seen, expectation.count)
           : "not seen",
      where, expectation.text.empty() ? "" : ": ", expectation.text);
}

static Diagnostic asUnexpected(Diagnostic diagnostic) {
  diagnostic.message =
      formatText("unexpected {}: {} ({})", toString(diagnostic.severity),
                 diagnostic.message, StringRef(diagnostic.rule->name));
  diagnostic.rule = &rule::Verify;
  diagnostic.severity = Severity::Error;
  return diagnostic;
}

/// The diagnostics become the first items, in their order, and then their
/// notes.
static void addItems(ArrayRef<Diagnostic> diagnostics,
                     const ExpectationIndex &index, Matching &matching) {
  for (const Diagnostic &diagnostic : diagnostics)
    matching.items.push_back(
        {index.find(diagnostic.severity, diagnostic.location,
                    formatText("{} [{}]", diagnostic.message,
                               StringRef(diagnostic.rule->name)))});
  for (const Diagnostic &diagnostic : diagnostics)
    for (const Note &note : diagnostic.notes)
      matching.items.push_back(
          {index.find(Severity::Note, note.location, note.message)});
}

std::vector<Diagnostic> testing::verify(std::vector<Diagnostic> diagnostics,
                                        ArrayRef<const SourceBuffer *> buffers,
                                        SourceManager &sources) {
  auto isAboutRun = [](const Diagnostic &one) {
    return isUsageOrIoError(*one.rule);
  };
  // The compilation did not take place, so leftovers would mean nothing.
  if (llvm::any_of(diagnostics, isAboutRun)) {
    llvm::erase_if(diagnostics, std::not_fn(isAboutRun));
    return diagnostics;
  }

  const DiagnosticOptions showsAll{.errorLimit = 0};
  DiagnosticEngine diags(sources, showsAll);
  std::vector<Expectation> expectations = findExpectations(buffers, diags);

  ExpectationIndex index;
  Matching matching;
  std::vector<unsigned> kinds;
  for (const Expectation &expectation : expectations) {
    unsigned kind = kinds.emplace_back(index.add(expectation));
    if (kind == matching.bins.size())
      matching.bins.emplace_back();
    matching.bins[kind].capacity += expectation.count;
  }
  addItems(diagnostics, index, matching);
  matching.solve();

  for (auto [expectation, kind] : llvm::zip(expectations, kinds)) {
    std::vector<unsigned> &items = matching.bins[kind].items;
    size_t seen = std::min<size_t>(items.size(), expectation.count);
    items.resize(items.size() - seen);
    if (seen != expectation.count)
      reportUnseen(expectation, seen, diags);
  }

  std::vector<Diagnostic> leftovers = diags.take();
  for (auto [diagnostic, item] : llvm::zip(diagnostics, matching.items))
    if (!item.isPlaced && diagnostic.severity != Severity::Note &&
        !diagnostic.isRepeat)
      leftovers.push_back(asUnexpected(std::move(diagnostic)));
  std::ranges::stable_sort(leftovers, {}, &Diagnostic::order);
  return leftovers;
}
