//===- format-property.cpp - Formatting keeps what a file says ------------===//
#include "FormatInvariant.h"

#include "llvm/Support/raw_ostream.h"

#include <random>

using namespace cfgc;

namespace {
/// Writes valid text format, with anything that may lie between two tokens.
class Writer {
public:
  std::string makeFile() {
    text = below(8) ? "" : "\xEF\xBB\xBF";
    calm = 2 + below(12);
    lineEnding = below(4) ? "\n" : "\r\n";
    addFields(0);
    add("");
    return text;
  }

private:
  size_t below(size_t limit) { return random() % limit; }
  StringRef pick(ArrayRef<StringRef> choices) {
    return choices[below(choices.size())];
  }

  void add(StringRef token) {
    while (below(calm) == 0) {
      text += pick({"", " ", "\t", "\f"});
      text += pick({"", "", "", "#", "# a 'note' {  ", "# cfgc: ignore x",
                    "# txtpbfmt: off", "# txtpbfmt: on"});
      text += lineEnding;
    }
    if (below(2) || (!text.empty() && !token.empty() &&
                     !StringRef("{}[]<>:,;").contains(token[0])))
      text += ' ';
    text += token;
  }

  void addScalar() {
    if (below(3)) {
      if (below(4) == 0)
        add("-");
      return add(pick({"1", "0x1F", "017", "2.5e-3f", "inf", "${n}", "5${n}"}));
    }
    do
      add(pick({R"("")", R"("# no comment")", R"('say "hi"')", R"('it\'s')",
                R"('\\"')", R"('\"')", R"("{[<")", "'${n}'"}));
    while (below(4) == 0);
  }

  void addMessage(unsigned depth) {
    bool hasBraces = below(3);
    add(hasBraces ? "{" : "<");
    addFields(depth + 1);
    add(hasBraces ? "}" : ">");
  }

  void addList(function_ref<void()> addElement) {
    add("[");
    for (size_t count = below(4); count--;) {
      addElement();
      if (count)
        add(",");
    }
    add("]");
  }

  void addName() {
    if (below(5))
      return add(pick({"a", "long_name", "${key}"}));
    for (StringRef token :
         llvm::split(pick({"[ pkg . ext ]", "[a.com/pkg.T]",
                           "[ a.com / pkg.T ]", "[ a.com//b/ pkg.T ]"}),
                     ' '))
      add(token);
  }

  void addFields(unsigned depth) {
    for (size_t count = below(5 - depth); count--;) {
      addName();
      size_t kind = below(4);
      if (kind < 2 || below(2))
        add(":");
      if (kind == 0)
        addScalar();
      else if (kind == 1)
        addList([&] { addScalar(); });
      else if (kind == 2)
        addMessage(depth);
      else
        addList([&] { addMessage(depth); });
      if (below(4) == 0)
        add(pick({",", ";"}));
    }
  }

  std::mt19937 random{1};
  std::string text;
  StringRef lineEnding;
  size_t calm = 0; ///< One gap in this many has a line break.
};
} // namespace

int main(int argc, char **argv) {
  Writer writer;
  size_t count = argc > 1 ? std::stoul(argv[1]) : 0;
  for (size_t round = 0; round != count; ++round) {
    std::string input = writer.makeFile();
    format::Verdict verdict = format::tryFormatting(input);
    if (verdict.isRefused || !verdict.brokenPromise.empty()) {
      llvm::errs() << "broken promise: "
                   << (verdict.brokenPromise.empty() ? "a valid file is taken"
                                                     : verdict.brokenPromise)
                   << '\n'
                   << input;
      return 1;
    }
  }
  llvm::outs() << count << " files hold\n";
}
