//===- lines.cpp - Counting lines by blocks against the plain way ---------===//
#include "cfgc/Basic/SourceManager.h"

#include <cstdio>
#include <random>

using namespace cfgc;

int main() {
  std::mt19937 random(1);
  for (int round = 0; round != 20; ++round) {
    std::string text;
    while (text.size() < 3000) {
      text.append(random() % (round % 2 ? 900 : 4), 'x');
      text += std::array{"\n", "\r\n", "\r"}[random() % 3];
    }
    SourceManager sources;
    const SourceBuffer &buffer = sources.addText("input", text);
    unsigned line = 1, column = 1;
    for (size_t offset = 0; offset <= text.size(); ++offset) {
      PresumedLoc location =
          sources.describe(buffer.locOf(buffer.text().data() + offset));
      if (location.line != line || location.column != column) {
        std::printf("%u:%u, not %u:%u\n", location.line, location.column, line,
                    column);
        return 1;
      }
      // Both bytes of a CRLF are in one column.
      if (text[offset] == 'x')
        ++column;
      else if (!StringRef(text).substr(offset).starts_with("\r\n"))
        std::tie(line, column) = std::pair(line + 1, 1);
    }
  }
}
