//===- FieldNames.cpp - Reporting a name that is wrong or outdated --------===//
#include "cfgc/Sema/Scalars.h"

using namespace cfgc;
using schema::Field;
using schema::MessageType;

const Field *sema::findNearestField(StringRef name, const MessageType &type) {
  for (const Field &field : type.fields)
    if (field.jsonName == name)
      return &field;
  StringRef meant = type.pool->hints.findMeant(
      name, llvm::map_range(type.fields, std::mem_fn(&Field::name)));
  return meant.empty() ? nullptr : type.find(meant);
}

/// A message that holds a \p type and has a field \p name, or null.
static const MessageType *findOuter(StringRef name, const MessageType &type) {
  for (const MessageType &outer : type.pool->messages())
    if (llvm::is_contained(
            llvm::map_range(outer.fields, std::mem_fn(&Field::message)),
            &type) &&
        outer.find(name))
      return &outer;
  return nullptr;
}

/// Says where a field belongs that was written one level too high or low, or
/// else that it may belong to a fork of the schema.
static void noteLikelyParent(DiagnosticBuilder diagnostic, StringRef name,
                             const MessageType &type, bool looksOutward) {
  for (const Field &field : type.fields)
    if (field.message && !field.isMap() && field.message->find(name)) {
      diagnostic.note({}, "'{}' is a field of '{}'; it may belong inside that",
                      name, field.name);
      return;
    }
  if (const MessageType *outer = looksOutward ? findOuter(name, type) : nullptr)
    diagnostic.note({}, "'{}' is a field of '{}'; it may belong further out",
                    name, outer->name());
  else
    diagnostic.advise(type.pool->hints.forkAdvice);
}

DiagnosticBuilder sema::reportUnknownField(StringRef name, SourceRange range,
                                           const MessageType &type,
                                           DiagnosticEngine &diags,
                                           Severity severity) {
  DiagnosticBuilder diagnostic = diags.reportRecurring(
      range, rule::UnknownField, severity, "'{}' has no {} '{}'", type.name(),
      name.starts_with("[") ? "extension" : "field", name);
  if (!diagnostic.wantsSuggestion())
    return diagnostic;
  if (const Field *nearest = findNearestField(name, type))
    return diagnostic.suggest(nearest->name);
  // That search visits the whole schema, and a lost bracket makes many errors.
  constexpr size_t maxSearches = 20;
  noteLikelyParent(diagnostic, name, type,
                   /*looksOutward=*/diags.kept().size() <= maxSearches);
  return diagnostic;
}

void sema::Context::recordLostField(const ir::Builder &builder) const {
  // The root starts where its first field does, so it cannot be told from that.
  for (unsigned level = 1; ignoresUnknown && level < builder.depth(); ++level)
    lossyMessages->insert(builder.locOfOpen(level));
}

void sema::UnknownFieldReporter::report(StringRef name, SourceRange range,
                                        const MessageType &type) {
  if (name.starts_with("["))
    context.noteMissing(name.trim("[]"));
  DiagnosticBuilder diagnostic = reportUnknownField(
      name, range, type, context.diags, context.severityOfUnknown());
  context.recordLostField(builder);
  if (nearestFields.empty() && !context.schemaNote.empty())
    diagnostic.note({}, "{}", context.schemaNote);
  if (diagnostic.wantsSuggestion())
    nearestFields[{&type, names.save(name)}] = findNearestField(name, type);
  const Field *meant = nearestFields.lookup({&type, name});
  if (!meant)
    return;
  diagnostic.suggestFix(meant->name);
  if (meant->isRequired && !context.ignoresUnknown)
    builder.addInvalid(*meant, {});
}

void sema::reportUnknownType(StringRef name, SourceLoc loc,
                             const schema::Pool &pool, const Context &context) {
  context.noteMissing(name);
  context.diags
      .reportRecurring(loc, rule::UnknownField, context.severityOfUnknown(),
                       "no loaded file has the message '{}'", name)
      .suggest(name, llvm::map_range(pool.messages(),
                                     [](auto &type) { return type.fullName; }));
}

void sema::reportDeprecated(const Field &field, SourceRange range,
                            DiagnosticEngine &diags) {
  diags.reportRecurring(range, rule::DeprecatedField, Severity::Warning,
                        "'{}' is deprecated", field.name);
}

void sema::checkDeprecated(const schema::EnumValue *value, SourceRange range,
                           DiagnosticEngine &diags) {
  if (value && value->isDeprecated)
    diags.reportRecurring(range, rule::DeprecatedField, Severity::Warning,
                          "the value '{}' is deprecated", value->name);
}

void sema::checkNull(const syntax::Node &node, const Context &context) {
  if (context.isOverlay)
    context.diags.report(node.valueRange, rule::OverlayNull,
                         "null counts as absent, so the overlay leaves '{}' as "
                         "it is",
                         node.name());
}
