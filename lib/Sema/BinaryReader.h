//===- BinaryReader.h - From the wire format to the typed tree ------------===//
#pragma once

#include "cfgc/IR/Builder.h"
#include "cfgc/Sema/Sema.h"
#include "cfgc/Syntax/Wire.h"

namespace cfgc::sema {
class BinaryReader {
public:
  /// Maps the bytes of an input, and of the `Any`s in it, to locations.
  struct Origin {
    const char *byte;
    SourceLoc loc;

    SourceLoc locOf(const char *other) const {
      return {uint32_t(loc.offset + (other - byte))};
    }
  };

  /// What reading some bytes came across, outside any `Any` in them.
  struct Findings {
    syntax::WireFault fault;
    bool hasBadText = false;
    bool hasUnknown = false;
    bool hasAny = false; ///< One that is not unpacked yet.
  };

  BinaryReader(Origin origin, const schema::Pool &pool, bool isBinaryInput,
               const Context &context)
      : origin(origin), pool(pool), isBinaryInput(isBinaryInput),
        context(context),
        builder(context.arena, context.diags, ir::OnDuplicate::Merge) {}

  /// The message is \p depth below the root. A call may nest in another.
  std::pair<ir::Message, Findings> read(StringRef bytes,
                                        const schema::MessageType &type,
                                        SourceLoc loc, unsigned depth);
  /// Gives \p any itself if its type is unknown or its bytes are bad.
  ir::Message unpack(ir::Message any, unsigned depth);

private:
  /// Unpacks each `Any` in \p message that lies in no list or map.
  ir::Message unpackAll(ir::Message message, unsigned depth);

  SourceLoc locOf(const syntax::Record &record) const {
    return origin.locOf(record.begin);
  }
  template <typename... Args>
  void reportUnknown(const syntax::Record &record,
                     fmt::format_string<const Args &...> pattern,
                     const Args &...args);

  void readFields(syntax::WireReader &reader, const schema::MessageType &type,
                  const syntax::Record *group);
  void readUnmatched(syntax::WireReader &reader,
                     const schema::MessageType &type,
                     const syntax::Record &record);
  void readMessage(syntax::WireReader &reader, const schema::Field &field,
                   const syntax::Record &record);
  void readSetItem(syntax::WireReader &reader, const schema::MessageType &type,
                   const syntax::Record &group);
  void readString(const schema::Field &field, const syntax::Record &record);
  void readPacked(const schema::Field &field, StringRef bytes);
  LLVM_ATTRIBUTE_ALWAYS_INLINE void readNumber(const schema::Field &field,
                                               const syntax::Record &record);
  void dropEnumValue(const schema::Field &field, const syntax::Record &record);

  Origin origin;
  const schema::Pool &pool;
  bool isBinaryInput;
  const Context &context;
  ir::Builder builder;
  Findings findings;
  size_t lossyPayloads = 0;
  unsigned depth = 0;
  bool dropsEntry = false; ///< Whether the open map entry lost its value.
};
} // namespace cfgc::sema
