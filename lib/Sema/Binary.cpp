//===- Binary.cpp - Binary input, and the bytes inside an `Any` -----------===//
#include "BinaryReader.h"
#include "cfgc/Schema/Loader.h"
#include "cfgc/Syntax/SyntaxError.h"

using namespace cfgc;
using namespace cfgc::sema;
using syntax::WireFault;

namespace {
/// Each `value` is decoded once, after the message around it is complete, so
/// `Any`s within `Any`s take linear time.
class Unpacker {
public:
  Unpacker(BinaryReader::Origin origin, const schema::Pool &pool,
           bool isBinaryInput, const Context &context)
      : builder(context.arena, context.diags, ir::OnDuplicate::Merge),
        reader(origin, builder, context), pool(pool),
        isBinaryInput(isBinaryInput), context(context) {}

  /// \p message with every `Any` in it unpacked.
  ir::Message unpackAll(ir::Message message, unsigned depth);
  ir::Message unpack(ir::Message any, unsigned depth);

  ir::Builder builder;
  BinaryReader reader;

private:
  const schema::Pool &pool;
  bool isBinaryInput;
  const Context &context;
  size_t lossyPayloads = 0;
};
} // namespace

ir::Message Unpacker::unpackAll(ir::Message message, unsigned depth) {
  if (message.type().wellKnown == schema::WellKnown::Any)
    return unpack(message, depth);
  builder.open(message.type(), message.loc());
  for (ir::Values values : message.fields()) {
    const schema::Field &field = *values.field();
    if (!field.message || !field.message->reachesWellKnown) {
      builder.addAll(values);
      continue;
    }
    for (ir::Value value : values)
      if (value.slot().has(ir::Slot::Invalid))
        builder.add(value);
      else
        builder.addMessage(field, unpackAll(value.asMessage(), depth + 1));
  }
  return builder.close();
}

ir::Message Unpacker::unpack(ir::Message any, unsigned depth) {
  ir::Value url = any["type_url"];
  ir::Value value = any["value"];
  const schema::MessageType *type = resolveTypeUrl(pool, url.asString());
  if (!type) {
    context.noteMissing(url.asString().rsplit('/').second);
    return any;
  }

  SourceLoc loc = value ? value.loc() : url.loc();
  TentativeDiagnostics tentative(context.diags);
  ir::Message payload = reader.read(value.asString(), *type, loc, depth + 1);
  BinaryReader::Findings found = reader.findings;
  // In text, bytes that the schema does not explain are a string like any
  // other.
  bool keepsUnknown =
      found.hasUnknown && !isBinaryInput && !context.ignoresUnknown;
  if (found.fault || found.hasBadText || keepsUnknown) {
    tentative.discard();
    if (found.fault.kind == WireFault::TooDeep)
      syntax::reportTooDeep(loc, context.diags);
    return any;
  }

  size_t lossyBefore =
      std::exchange(lossyPayloads, lossyPayloads + found.hasUnknown);
  if (found.hasAny)
    payload = unpackAll(payload, depth + 1);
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
  ir::Value value = any["value"];
  return Unpacker({value.asString().data(), value.loc()}, *any.type().pool,
                  /*isBinaryInput=*/false, context)
      .unpack(any, depth);
}

ir::Message sema::readBinary(SourceBuffer &buffer,
                             const schema::MessageType &type,
                             const Context &context) {
  buffer.original().isBinary = true;
  StringRef bytes = buffer.text();
  Unpacker unpacker({bytes.data(), buffer.start()}, *type.pool,
                    /*isBinaryInput=*/true, context);
  TentativeDiagnostics tentative(context.diags);
  ir::Message root = unpacker.reader.read(bytes, type, buffer.start(), 0);
  const BinaryReader::Findings &found = unpacker.reader.findings;
  if (!found.fault)
    return found.hasAny ? unpacker.unpackAll(root, 0) : root;

  // What came before the fault may have been misread as well.
  tentative.discard();
  reportWireFault(found.fault.kind, buffer.locOf(found.fault.at),
                  context.diags);

  return ir::Message();
}
