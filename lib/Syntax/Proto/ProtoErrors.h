//===- ProtoErrors.h - The wording of syntax errors in `.proto` files -----===//
#pragma once

#include "ProtoGrammar.h"
#include "cfgc/Syntax/CommonErrors.h"

namespace cfgc::syntax::proto {
class ProtoErrorReporter : ErrorReporter {
public:
  using ErrorReporter::ErrorReporter;

  /// Reports a hidden token.
  void reportToken(Token token);

  /// \p type is that of the field that the statement seems to declare, if any.
  void reportError(ProtoGrammar::Rule inRule, const SyntaxError &error,
                   StringRef type) const;

  void reportLabelOfMap(Token label) const;

private:
  bool reportBadToken(const SyntaxError &error) const;
  void fixPunctuation(DiagnosticBuilder diagnostic, ProtoGrammar::Rule inRule,
                      const SyntaxError &error) const;
};
} // namespace cfgc::syntax::proto
