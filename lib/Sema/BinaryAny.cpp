//===- BinaryAny.cpp - Decoding the bytes inside an `Any` -----------------===//
//
// A later record may still merge another type or value into an `Any`, unless it
// lies in an element of a list. So its `value` is decoded when the nearest such
// element ends, or else the whole message. Each is decoded once, so `Any`s
// within `Any`s take linear time.
//
//===----------------------------------------------------------------------===//
#include "BinaryReader.h"
#include "cfgc/Schema/Loader.h"
#include "cfgc/Syntax/SyntaxError.h"

using namespace cfgc;
using sema::BinaryReader;

ir::Message BinaryReader::unpackAll(ir::Message message, unsigned depth) {
  if (message.type().wellKnown == schema::WellKnown::Any)
    return unpack(message, depth);
  builder.open(message.type(), message.loc());
  for (ir::Values values : message.fields()) {
    const schema::Field &field = *values.field();
    if (field.isRepeated || !field.message ||
        !field.message->reachesWellKnown || !values.front().isValid())
      builder.addAll(values);
    else
      builder.addMessage(field,
                         unpackAll(values.front().asMessage(), depth + 1));
  }
  return builder.close();
}

ir::Message BinaryReader::unpack(ir::Message any, unsigned depth) {
  ir::Value url = any[any.type().urlField()];
  ir::Value value = any[any.type().valueField()];
  const schema::MessageType *type = resolveTypeUrl(pool, url.asString());
  if (!type) {
    context.noteMissing(url.asString().rsplit('/').second);
    return any;
  }
  SourceLoc loc = value ? value.loc() : url.loc();
  TentativeDiagnostics tentative(context.diags);
  size_t lossyBefore = lossyPayloads;
  auto [payload, found] = read(value.asString(), *type, loc, depth + 1);
  // In text, bytes that the schema does not explain are a string like any
  // other.
  bool keepsUnknown =
      found.hasUnknown && !isBinaryInput && !context.ignoresUnknown;
  if (found.fault || found.hasBadText || keepsUnknown) {
    tentative.discard();
    lossyPayloads = lossyBefore;
    if (found.fault.kind == syntax::WireFault::TooDeep)
      syntax::reportTooDeep(loc, context.diags);
    return any;
  }
  lossyPayloads += found.hasUnknown;
  // Once something is dropped, the bytes no longer say what the message does.
  std::optional<StringRef> bytes;
  if (lossyPayloads == lossyBefore)
    bytes = value.asString();
  builder.open(any.type(), any.loc());
  builder.add(url);
  builder.addUnpacked(*value.field(), loc, {payload, bytes});
  return builder.close();
}

ir::Message sema::unpackAny(ir::Message any, unsigned depth,
                            const Context &context) {
  // A literal is no shorter than its bytes, so their locations lie within it.
  ir::Value value = any[any.type().valueField()];
  return BinaryReader({value.asString().data(), value.loc()}, *any.type().pool,
                      /*isBinaryInput=*/false, context)
      .unpack(any, depth);
}
