//===- KeptKeys.cpp - Finding the mistakes in `--keep` --------------------===//
#include "KeptKeys.h"
#include "cfgc/Basic/Strings.h"
#include "cfgc/Passes/Pairing.h"
#include "cfgc/Sema/Scalars.h"

#include "llvm/ADT/SetVector.h"

using namespace cfgc;
using namespace cfgc::passes;
using schema::MessageType;

/// Whether \p part of a full key is \p name with some characters escaped.
static bool isEscapedForm(StringRef part, StringRef name) {
  for (; !name.empty(); name = name.drop_front())
    if ((name[0] != '_' || !part.consume_front("%5F")) &&
        !part.consume_front(name[0] == '%' ? "%25" : name.take_front()))
      return false;
  return part.empty();
}

/// Whether a message of \p type may have a value whose full key is \p key.
static bool mayHaveFullKey(const MessageType *type, StringRef key) {
  SmallVector<StringRef> allParts;
  key.split(allParts, keySeparator);
  for (ArrayRef<StringRef> parts = allParts; !parts.empty();) {
    if (!type)
      return false;
    StringRef part = parts.consume_front();
    auto found = llvm::find_if(type->fields, [&](const schema::Field &field) {
      return isEscapedForm(part, field.name);
    });
    if (found == type->fields.end())
      return false;
    const schema::Field *field = &*found;
    if (field->isRepeated && isStructured(*field) && !parts.empty()) {
      if (!isDigits(parts.consume_front()) && !field->isMap())
        return false;
      if (field->isMap())
        field = &field->message->valueField();
    }
    type = isStructured(*field) ? field->message : nullptr;
  }
  return true;
}

/// The names of all fields at or below \p root. Returns nullopt if a map among
/// them may give any last key.
static std::optional<std::vector<StringRef>>
listLastKeys(const MessageType &root) {
  std::vector<StringRef> names;
  llvm::SetVector<const MessageType *> types;
  types.insert(&root);
  for (size_t next = 0; next != types.size(); ++next)
    for (const schema::Field &field : types[next]->fields) {
      if (field.isMap())
        return std::nullopt;
      names.push_back(field.name);
      if (isStructured(field))
        types.insert(field.message);
    }
  return names;
}

/// The type of the messages that are flattened, or null.
static const MessageType *typeOf(const ir::Datum &datum) {
  if (const auto *array = datum.getIf<ir::Array>())
    return array->empty() ? nullptr : typeOf(array->front());
  if (const auto *list = datum.getIf<ir::Values>())
    return list->field()->isMap() ? nullptr : list->field()->message;
  ir::Message message = datum.asMessage();
  return message ? &message.type() : nullptr;
}

void passes::checkKeptKeys(const ir::Datum &datum,
                           const FlattenOptions &options,
                           DiagnosticEngine &diags) {
  const MessageType *type = typeOf(datum);
  if (!type || options.kept.empty())
    return;
  std::optional<std::vector<StringRef>> names = listLastKeys(*type);
  for (StringRef argument : options.kept) {
    StringRef key = argument.split('=').first;
    if (options.usesLastKeys ? !names || llvm::is_contained(*names, key)
                             : mayHaveFullKey(type, key))
      continue;
    DiagnosticBuilder warning =
        diags.report(PresumedLoc{commandLineName.str()}, rule::UnknownKey,
                     "no field of '{}' flattens to the key '{}' of --keep",
                     type->name(), key);
    if (options.usesLastKeys)
      warning.suggest(key, *names);
    else if (const schema::Field *nearest = sema::findNearestField(key, *type))
      warning.suggest(nearest->name);
  }
}
