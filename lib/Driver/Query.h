//===- Query.h - An expression of the command line ------------------------===//
#pragma once

#include "Session.h"
#include "UnfilledTemplate.h"
#include "cfgc/CEL/Evaluator.h"

namespace cfgc::driver {

/// The expression of `eval` or `--where`. A mistake in the expression itself
/// makes the exit status 2. Its const methods are thread-safe.
class Query {
public:
  /// The expression as it fits one schema.
  struct Checked {
    explicit Checked(const schema::MessageType *root) : program(root) {}

    cel::Program program;
    const cel::Node *node = nullptr; ///< Null if there are mistakes.
    cel::Inputs inputs;
    std::vector<Diagnostic> mistakes;
    std::shared_ptr<const schema::LoadedSchema> schema;
  };

  /// Reports a syntax error to \p session.
  Query(StringRef text, cel::Expect expect, Session &session);

  bool isParsed() const { return syntax; }

  /// Makes \p document load the extensions and types that the expression names.
  void prepare(Document &document) const { document.neededNames = names; }

  /// \p document has a schema, or is null if there is no input.
  std::shared_ptr<const Checked> check(const Document *document) const;

  /// Whether it can be evaluated for \p document, which has failed, all the
  /// same.
  bool salvages(const Document &document, UnfilledTemplate &unfilled) const;

  /// Reports \p mistakes to the session.
  void refuse(std::vector<Diagnostic> mistakes);

  /// Reports an error in evaluating it for \p document, which may be null.
  void report(const cel::Error &error, const Document *document,
              DiagnosticEngine &diags) const;

private:
  Session &session;
  cel::Expect expect;
  Arena arena;
  const cel::Expr *syntax;
  std::set<std::string> names;
  mutable std::mutex mutex; ///< Also for the session's sources.
  mutable std::map<const schema::MessageType *, std::shared_ptr<const Checked>>
      bySchema;
};

/// The mistakes of \p checked, with a note at \p document if it is not evident
/// which schema they are about.
std::vector<Diagnostic> explainMisfit(const Query::Checked &checked,
                                      const Document &document,
                                      bool isOneOfMany);

} // namespace cfgc::driver
