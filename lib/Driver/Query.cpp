//===- Query.cpp - An expression of the command line ----------------------===//
#include "Query.h"

using namespace cfgc;
using namespace cfgc::driver;

Query::Query(StringRef text, cel::Expect expect, Session &session)
    : session(session), expect(expect),
      syntax(cel::parseExpression(
          session.sources.addText(commandLineName, text),
          {session.diags, arena, session.options.settings.parser})) {
  if (syntax)
    cel::addQualifiedNames(*syntax, names);
  else
    session.hasBadExpression = true;
}

static PresumedLoc locationOf(const Document &document) {
  return {document.inputs[0].buffer->name().str()};
}

std::shared_ptr<const Query::Checked>
Query::check(const Document *document) const {
  const schema::MessageType *root = document ? document->schema.type : nullptr;
  std::lock_guard lock(mutex);
  if (auto known = bySchema.find(root); known != bySchema.end())
    return known->second;

  auto checked = std::make_shared<Checked>(root);
  DiagnosticEngine diags(session.sources, session.options.settings.diagnostics);
  const cel::Node &node =
      checked->program.check(*syntax, {.isRoot = true}, expect, diags);
  if (!diags.hasErrors()) {
    checked->node = &node;
    checked->inputs.add(node);
  }
  checked->mistakes = diags.take();
  // An inferred schema ends with its document.
  if (document && !document->schema.isInferred) {
    checked->schema = document->schema.loaded;
    bySchema[root] = checked;
  }
  return checked;
}

bool Query::salvages(const Document &document,
                     UnfilledTemplate &unfilled) const {
  return bool(unfilled.salvage([&](const schema::Field &field) {
    std::shared_ptr<const Checked> checked = check(&document);
    return checked->inputs.isUnbounded ||
           checked->inputs.fields.contains(&field);
  }));
}

void Query::refuse(std::vector<Diagnostic> mistakes) {
  // A bad pattern is only found early; it is an error of evaluation.
  for (const Diagnostic &mistake : mistakes)
    session.hasBadExpression |= mistake.rule != &rule::Evaluation;
  session.record({std::move(mistakes)});
}

void Query::report(const cel::Error &error, const Document *document,
                   DiagnosticEngine &diags) const {
  std::lock_guard lock(mutex);
  DiagnosticBuilder report = diags.report(
      session.sources.describe(error.range.begin ? error.range
                                                 : syntax->range()),
      error.isPastLimit ? rule::Limit : rule::Evaluation, "{}", error.message);
  if (document)
    report.note(locationOf(*document), "while evaluating it for this file");
}

std::vector<Diagnostic> driver::explainMisfit(const Query::Checked &checked,
                                              const Document &document,
                                              bool isOneOfMany) {
  std::vector<Diagnostic> mistakes = checked.mistakes;
  if (document.schema.isInferred || isOneOfMany)
    for (Diagnostic &mistake : mistakes)
      mistake.notes.push_back(
          {locationOf(document),
           document.schema.isInferred
               ? "the schema was inferred from what this file has"
               : formatText("this file is a '{}'",
                            document.schema.type->fullName)});
  return mistakes;
}
