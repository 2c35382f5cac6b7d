//===- Scanner.cpp - Telling the parts of a rule apart --------------------===//
#include "Acceleration.h"
#include "AccelerationGrammar.h"

using namespace cfgc;
using namespace cfgc::dialect;

namespace {
/// A list names no fields, so each part of a rule stands for its own field.
class AccelerationScanner final : public sema::Scanner {
public:
  explicit AccelerationScanner(const Input &input)
      : Scanner(input, syntax::AccelerationGrammar::info()) {
    stack[0].type = root ? root->find("rules")->message : nullptr;
    start();
  }

  bool isAtWord() const override { return next.kind != Tok::LineEnd; }
  std::optional<sema::Phrase> spell(const schema::Field &) const override {
    return std::nullopt;
  }

private:
  using Tok = syntax::AccelerationGrammar::Tok;

  void advanceTo(const char *position) override {
    next = lexFrom(position);
    if (next.size > 1 && peek().ends_with("\r"))
      --next.size;
  }
  bool isAtName() const override { return true; }
  void resolveName(Scope &scope) override {
    scope.field = scope.type->find(next.kind == Tok::Value  ? "value"
                                   : next.kind == Tok::Deny ? "deny"
                                                            : "pattern");
  }
};
} // namespace

std::unique_ptr<sema::Scanner>
acceleration::scan(const sema::Scanner::Input &input) {
  return std::make_unique<AccelerationScanner>(input);
}
