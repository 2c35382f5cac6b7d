//===- Encoding.cpp - The checks before a text file is parsed -------------===//
#include "cfgc/Syntax/Encoding.h"
#include "Lines.h"
#include "cfgc/Basic/Strings.h"
#include "cfgc/Basic/Unicode.h"

using namespace cfgc;

namespace {
/// How a kind of file starts, in any letter case and after any whitespace.
struct Signature {
  llvm::StringLiteral start;
  const Rule &rule;
  llvm::StringLiteral message;
};
} // namespace

static constexpr llvm::StringLiteral isHtml =
    "the file is an HTML page; download the raw file instead";

static constexpr Signature otherFiles[] = {
    {"<!DOCTYPE", rule::Syntax, isHtml},
    {"<html", rule::Syntax, isHtml},
    {"version https://git-lfs.", rule::Syntax,
     "the file is a Git LFS pointer; run 'git lfs pull' to fetch it"},
    {"{\\rtf", rule::Encoding, "the file is rich text; save it as plain text"},
    {"\x1F\x8B", rule::Encoding,
     "the file is compressed with gzip; unpack it first"},
    {"PK\x03\x04", rule::Encoding,
     "the file is a zip archive or an office document, not text"}};

static constexpr Signature wrappings[] = {
    {"```", rule::Syntax,
     "the file starts with a Markdown fence; remove both '```' lines"},
    {"\x1B[", rule::Syntax,
     "the file has terminal colour codes; save it without colour"}};

/// Removes the first and last line of \p text, if both are fences.
static void suggestNoFences(DiagnosticBuilder error, StringRef text,
                            const SourceBuffer &buffer) {
  StringRef first = syntax::firstLine(text),
            last = syntax::lastLine(text.rtrim());
  if (first.starts_with("```") && last == "```" && text.count("```") == 2 &&
      first.begin() != last.begin())
    error.suggestFix({{buffer.rangeOf(syntax::withItsLine(text, first)), ""},
                      {buffer.rangeOf(syntax::withItsLine(text, last)), ""}});
}

/// Reports the signature that \p buffer starts with, if any.
static bool reportSignature(ArrayRef<Signature> signatures,
                            const SourceBuffer &buffer,
                            DiagnosticEngine &diags) {
  StringRef start = buffer.text().take_front(4096);
  start.consume_front(byteOrderMark);
  start = start.ltrim();
  for (const Signature &signature : signatures)
    if (start.starts_with_insensitive(signature.start)) {
      suggestNoFences(diags.report(buffer.locOf(start.begin()), signature.rule,
                                   "{}", StringRef(signature.message)),
                      syntax::textFrom(buffer.text(), start.begin()), buffer);
      return true;
    }
  return false;
}

bool syntax::checkIsText(const SourceBuffer &buffer, DiagnosticEngine &diags) {
  StringRef text = buffer.text();
  if (!text.starts_with("\xFF\xFE") && !text.starts_with("\xFE\xFF") &&
      !text.take_front(2).contains('\0'))
    return !reportSignature(otherFiles, buffer, diags);

  PresumedLoc start{buffer.name().str(), 1, 1, 1};
  size_t zeros = text.take_front(8).count('\0');
  if (zeros == 8)
    diags.report(
        start, rule::Encoding,
        "the file starts with NUL bytes, so it is damaged or not text");
  else
    diags.report(start, rule::Encoding, "the file is {} text; save it as UTF-8",
                 zeros >= 5 ? "UTF-32 or UTF-16" : "UTF-16");
  return false;
}

std::optional<StringRef> syntax::checkEncoding(const SourceBuffer &buffer,
                                               DiagnosticEngine &diags,
                                               bool warnsOfMark) {
  if (!checkIsText(buffer, diags) || reportSignature(wrappings, buffer, diags))
    return std::nullopt;
  StringRef text = buffer.text();
  if (text.consume_front(byteOrderMark) && warnsOfMark)
    diags.report(buffer.start(), rule::ByteOrderMark,
                 "the file starts with a byte order mark, which other tools "
                 "misread; save it as UTF-8 without one");
  return text;
}

bool syntax::reportMergeConflict(const SourceBuffer &buffer,
                                 DiagnosticEngine &diags) {
  constexpr StringRef marker = "<<<<<<< ";
  StringRef text = buffer.text();
  for (size_t at = 0;
       (at = findByRareByte(text, marker, 0, at)) != StringRef::npos; ++at)
    if (at == 0 || text[at - 1] == '\n') {
      diags.report(buffer.rangeOf(text.substr(at, marker.size() - 1)),
                   rule::Syntax, "a merge conflict is still unresolved here");
      return true;
    }
  return false;
}
