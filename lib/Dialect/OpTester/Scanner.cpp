//===- Scanner.cpp - Following a half-typed op-tester file ----------------===//
#include "OpTester.h"
#include "OpTesterGrammar.h"

using namespace cfgc;
using namespace cfgc::dialect;

namespace {
/// The file is like a list of configs whose brackets are left out.
class OpTesterScanner final : public sema::Scanner {
public:
  explicit OpTesterScanner(const Input &input)
      : Scanner(input, syntax::OpTesterGrammar::info()) {
    Scope &file = stack[0];
    file.state = Scope::InList;
    file.name = "configs";
    if (root)
      resolveName(file);
    start();
  }

  bool isAtWord() const override {
    return next.kind != Tok::LeftBrace && next.kind != Tok::RightBrace &&
           next.kind != Tok::Colon;
  }
  bool isBalanced() const override { return !hasMismatch && stack.size() == 1; }
  bool allowsComment() const override { return stack.size() == 1; }
  size_t findRecovery(size_t offset) const override {
    return optest::findNextConfig(text, text.begin() + offset).begin() -
           text.begin();
  }
  std::optional<sema::Phrase> spell(const schema::Field &field) const override;

private:
  using Tok = syntax::OpTesterGrammar::Tok;

  void advanceTo(const char *position) override;
  bool isAtName() const override;
  void resolveName(Scope &scope) override;
  void takePunctuation(char character) override;
};
} // namespace

/// The grammar joins a colon to its key or its value. Here it stands alone.
void OpTesterScanner::advanceTo(const char *position) {
  next = lexFrom(position);
  if (next.kind == Tok::ColonAndWord)
    next = {next.begin, 1, Tok::Colon};
  else if (next.kind == Tok::Key || next.kind == Tok::SectionKey ||
           (next.kind == Tok::Pair && stack.back().state == Scope::BeforeName))
    next = {next.begin, uint32_t(peek().find(':')), Tok::Key};
}

bool OpTesterScanner::isAtName() const {
  const Scope &scope = stack.back();
  return stack.size() > 1 &&
         (next.kind == Tok::Key || scope.state == Scope::BeforeName);
}

void OpTesterScanner::resolveName(Scope &scope) {
  if (scope.name == "inputs")
    return;
  scope.field = scope.type->find(scope.name == "input" ? "inputs" : scope.name);
  // The levels of a LoD have no keys.
  if (scope.field && scope.name != "lod")
    scope.content = scope.field->message;
}

void OpTesterScanner::takePunctuation(char character) {
  Scanner::takePunctuation(character);
  Scope &inner = stack.back();
  inner.isMap = inner.type && inner.type->isMapEntry;
}

std::optional<sema::Phrase>
OpTesterScanner::spell(const schema::Field &field) const {
  if (field.name == "lod")
    return sema::Phrase{"lod", ": {{$1}}"};
  if (field.isMessage())
    return sema::Phrase{field.isMap() ? "attrs" : "input",
                        sema::messageSnippet.str(), /*mayRepeat=*/true};
  return sema::Phrase{field.name.str(),
                      (field.name == "filename" ? " " : ": ") +
                          sema::tabStopFor(field, 1)};
}

std::unique_ptr<sema::Scanner> optest::scan(const sema::Scanner::Input &input) {
  return std::make_unique<OpTesterScanner>(input);
}
