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

  /// \p words are those of the statement so far.
  void reportError(ProtoGrammar::Rule inRule, const SyntaxError &error,
                   ArrayRef<StringRef> words) const;

  void reportLabelOfMap(Token label) const;

private:
  bool reportBadToken(const SyntaxError &error) const;
  void fixPunctuation(DiagnosticBuilder diagnostic, ProtoGrammar::Rule inRule,
                      const SyntaxError &error) const;

  const char *strayEnd = buffer.text().begin(); ///< Of the last odd spaces.
  bool sawLoneCr = false;
};
} // namespace cfgc::syntax::proto
