//===- Formatting.cpp - The edits that `cfgc fmt` would make --------------===//
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Editor/Editor.h"
#include "cfgc/Format/Formatter.h"

using namespace cfgc;

std::vector<Edit> editor::reformat(const Analysis &analysis) {
  if (analysis.language() != &dialect::textProto)
    return {};
  SourceManager sources;
  DiagnosticEngine unread(sources);
  Arena arena;
  std::optional<StringRef> formatted = format::reformat(
      sources.addText(analysis.document->path, analysis.text()),
      {unread, arena, analysis.settings.parser});
  return editsBetween(analysis.text(), formatted.value_or(analysis.text()));
}
