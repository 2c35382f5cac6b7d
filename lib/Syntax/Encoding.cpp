//===- Encoding.cpp - The checks before a text file is parsed -------------===//
#include "cfgc/Syntax/Encoding.h"
#include "cfgc/Basic/Unicode.h"

using namespace cfgc;

std::optional<StringRef> syntax::checkEncoding(const SourceBuffer &buffer,
                                               DiagnosticEngine &diags,
                                               bool warnsOfMark) {
  StringRef text = buffer.text();
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
      text.take_front(2).contains('\0')) {
    bool isUtf32 = text.take_front(4).count('\0') >= 2 &&
                   text.take_front(8).count('\0') >= 5;
    diags.report(Place{buffer.name().str(), 1, 1, 1}, rule::Encoding,
                 "the file is {} text; save it as UTF-8",
                 isUtf32 ? "UTF-32 or UTF-16" : "UTF-16");
    return std::nullopt;
  }

  if (text.consume_front(byteOrderMark) && warnsOfMark)
    diags.report(buffer.start(), rule::ByteOrderMark,
                 "the file starts with a byte order mark, which other tools "
                 "misread; save it as UTF-8 without one");

  StringRef start = text.take_front(4096).ltrim();
  if (start.starts_with_insensitive("<!DOCTYPE") ||
      start.starts_with_insensitive("<html")) {
    diags.report(buffer.locOf(start.begin()), rule::Syntax,
                 "the file is an HTML page; download the raw file instead");
    return std::nullopt;
  }
  if (start.starts_with("version https://git-lfs.")) {
    diags.report(buffer.locOf(start.begin()), rule::Syntax,
                 "the file is a Git LFS pointer; run 'git lfs pull' to fetch it");
    return std::nullopt;
  }
  return text;
}
