//===- FormatInvariant.h - What holds when any text is formatted ----------===//
#pragma once

#include "cfgc/Format/Formatter.h"
#include "cfgc/Syntax/TextProto.h"

#include "llvm/ADT/StringExtras.h"

namespace cfgc::format {

/// The names, values and comments of \p buffer, one a line. The formatter has a
/// check of its own, with which this shares only the parser.
inline std::string listContents(SourceBuffer &buffer, SourceManager &sources) {
  DiagnosticEngine diags(sources);
  diags.suppress(rule::UnfilledPlaceholder);
  Arena arena;
  syntax::NodeCollector collector;
  syntax::parseTextProto(buffer, collector, {diags, arena});
  std::string list;
  for (const syntax::Node &node : collector.nodes)
    list += formatText("{} {} {} {}\n", int(node.kind), node.name(),
                       node.has(syntax::Node::WithoutColon),
                       node.isScalar() ? node.signedText() : "");
  // A comment within a type URL is no token, so the strings are taken out.
  std::string rest = buffer.text().str();
  syntax::scanTextProtoStrings(buffer.text(), [&](StringRef string) {
    std::fill_n(rest.begin() + (string.begin() - buffer.text().begin()),
                string.size(), ' ');
  });
  for (StringRef line : llvm::split(rest, '\n'))
    if (line.contains('#'))
      list += line.substr(line.find('#')).rtrim('\r').str() + '\n';
  return list;
}

struct Verdict {
  StringRef brokenPromise; ///< Empty if all hold.
  bool isRefused = false;
};

inline Verdict tryFormatting(StringRef input) {
  SourceManager sources;
  DiagnosticOptions options;
  DiagnosticEngine diags(sources, options);
  Arena arena;
  SourceBuffer &before = sources.addText("before", input);
  std::optional<StringRef> text = reformat(before, {diags, arena});
  if (!text) {
    std::vector<Diagnostic> found = diags.take();
    return {found.empty() ? "a refusal is explained"
            : found[0].rule == &rule::FormatFailed
                ? "the formatter passes its own check"
                : "",
            /*isRefused=*/true};
  }
  SourceBuffer &after = sources.addText("after", *text);
  if (listContents(before, sources) != listContents(after, sources))
    return {"formatting keeps the message and the comments"};
  if (reformat(after, {diags, arena}) != text)
    return {"formatting is idempotent"};
  return {};
}

} // namespace cfgc::format
