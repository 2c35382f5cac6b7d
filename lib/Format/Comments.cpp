//===- Comments.cpp - Finding comments, and those that tools read ---------===//
#include "Comments.h"

using namespace cfgc;

/// The offset of the first `#` of \p line that is in no string, or its size.
static size_t findCommentIn(StringRef line) {
  char quote = 0;
  for (size_t at = 0; at < line.size(); ++at) {
    char byte = line[at];
    if (quote && byte == '\\')
      ++at;
    else if (quote)
      quote = byte == quote ? 0 : quote;
    else if (byte == '"' || byte == '\'')
      quote = byte;
    else if (byte == '#')
      return at;
  }
  return line.size();
}

void format::forEachComment(StringRef text,
                            function_ref<void(StringRef)> onComment) {
  for (size_t hash; (hash = text.find('#')) != StringRef::npos;) {
    size_t lineEnd = text.find('\n', hash);
    StringRef line = text.slice(text.rfind('\n', hash) + 1, lineEnd);
    line.consume_back("\r");
    if (StringRef comment = line.substr(findCommentIn(line)); !comment.empty())
      onComment(comment);
    text = text.substr(lineEnd);
  }
}

StringRef format::directiveOf(StringRef comment) {
  comment = comment.drop_front().ltrim(" \t");
  if (!comment.consume_front(directiveMarker))
    return {};
  comment = comment.ltrim(" \t");
  return comment.substr(0, comment.find_first_of(" \t,"));
}

bool format::isTiedToItsLine(StringRef comment) {
  return comment.split("cfgc:").second.ltrim().starts_with("ignore") ||
         comment.contains("expected-");
}
