//===- Comments.cpp - Finding the comment of a declaration ----------------===//
//
// Few runs want comments, so the parser keeps none. They are read from the
// file's text when they are asked for.
//
//===----------------------------------------------------------------------===//
#include "cfgc/Schema/Schema.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;

/// Appends the lines of one `//` or `/* */` comment.
static void appendText(StringRef comment, std::string &text) {
  bool isBlock = comment.starts_with("/*");
  comment = comment.drop_front(2).drop_back(isBlock ? 2 : 0);
  for (StringRef line : llvm::split(comment, '\n')) {
    line = isBlock ? line.trim().ltrim('*') : line.rtrim().ltrim('/');
    line.consume_front(" ");
    text += line.str() + '\n';
  }
}

/// The comment that has the last line of \p text to itself, or else nothing.
static StringRef findLastComment(StringRef text) {
  StringRef line = text.substr(text.rfind('\n') + 1).trim();
  if (line.starts_with("//"))
    return line;
  size_t opener = line.ends_with("*/") ? text.rfind("/*") : StringRef::npos;
  if (opener == StringRef::npos ||
      !text.slice(text.rfind('\n', opener) + 1, opener).trim().empty())
    return {};
  return text.substr(opener).rtrim();
}

std::string schema::commentOf(const File *file, SourceLoc loc) {
  if (!file || !file->source)
    return "";
  StringRef source = file->source->text();
  size_t offset = loc.offset - file->source->start().offset;
  // A generated file may be one line, which must not be read for each name.
  constexpr size_t longestLine = 1000;
  if (offset > longestLine &&
      !source.slice(offset - longestLine, offset).contains('\n'))
    return "";
  size_t lineStart = source.rfind('\n', offset) + 1;

  SmallVector<StringRef> comments;
  // What follows another declaration on its line has no lines above it.
  if (source.slice(lineStart, offset).find_first_of("{;") == StringRef::npos)
    for (size_t end = lineStart; end != 0;) {
      StringRef comment = findLastComment(source.take_front(end - 1));
      if (comment.empty())
        break;
      comments.push_back(comment);
      end = source.rfind('\n', comment.begin() - source.begin()) + 1;
    }
  if (comments.empty()) {
    StringRef rest = source.slice(offset, source.find('\n', offset));
    // A `//` before the declaration's end lies in a string.
    for (size_t end = 0; comments.empty() &&
                         (end = rest.find_first_of(";{")) != StringRef::npos;)
      if (rest = rest.drop_front(end + 1).trim();
          rest.starts_with("//") ||
          (rest.starts_with("/*") && rest.ends_with("*/")))
        comments.push_back(rest);
  }

  std::string text;
  for (StringRef comment : llvm::reverse(comments))
    appendText(comment, text);
  return StringRef(text).trim().str();
}
