//===- Formatter.cpp - Giving text format its standard layout -------------===//
#include "cfgc/Format/Formatter.h"
#include "Comments.h"
#include "Fingerprint.h"
#include "Layout.h"
#include "cfgc/Basic/Strings.h"
#include "cfgc/Syntax/TextProto.h"

using namespace cfgc;
using namespace cfgc::format;

/// Whether the file asks to be left alone, or for a layout that cfgc lacks.
static bool isExempt(const SourceBuffer &buffer, DiagnosticEngine &diags) {
  StringRef text = buffer.text();
  if (findByRareByte(text, directiveMarker, 1, 0) == StringRef::npos)
    return false;
  bool isDisabled = false;
  syntax::scanLeadingComments(text, [&](StringRef comment) {
    isDisabled |= directiveOf(comment) == "disable";
  });
  if (isDisabled)
    return true;

  StringRef unknown;
  forEachComment(text, [&](StringRef comment) {
    if (StringRef directive = directiveOf(comment);
        unknown.empty() &&
        !llvm::is_contained<StringRef>({"disable", "off", "on"}, directive))
      unknown = directive;
  });
  if (!unknown.empty())
    diags.report(buffer.rangeOf(unknown), rule::FormatDirective,
                 "cfgc does not follow the directive '{}', so it leaves the "
                 "file as it is",
                 unknown);
  return !unknown.empty();
}

std::optional<StringRef> format::reformat(SourceBuffer &buffer,
                                          syntax::ParseContext context) {
  DiagnosticEngine &diags = context.diags;
  if (isExempt(buffer, diags))
    return buffer.text();

  diags.suppress(rule::UnfilledPlaceholder);
  // To protobuf, a comment goes on past a lone CR. No layout suits both views.
  diags.treatAsError(rule::CarriageReturn);
  TentativeDiagnostics found(diags);
  Fingerprint before = takeFingerprint(buffer, context);
  if (found.hasErrors())
    return std::nullopt;
  // Warnings are for `cfgc check` to give.
  found.discard();

  SourceBuffer *result = layOut(buffer, diags);
  if (result == &buffer)
    return buffer.text();
  if (!result)
    return std::nullopt;

  bool isFaithful =
      takeFingerprint(*result, context) == before && !found.hasErrors();
  found.discard();
  if (isFaithful)
    return result->text();
  diags.report(PresumedLoc{buffer.name().str()}, rule::FormatFailed,
               "formatting would change what the file says, so it is left as "
               "it is; this is a bug in cfgc");
  return std::nullopt;
}
