//===- BinaryReader.h - From the wire format to the typed tree ------------===//
#pragma once

#include "cfgc/IR/Builder.h"
#include "cfgc/Sema/Sema.h"
#include "cfgc/Syntax/Wire.h"

namespace cfgc::sema {
/// Decodes one run of bytes. It leaves the `value` of an `Any` as bytes, since
/// a later record may still merge another type or value into it.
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

  /// What the last read() came across.
  struct Findings {
    syntax::WireFault fault;
    bool hasBadText = false;
    bool hasUnknown = false;
    bool hasAny = false;
  };

  BinaryReader(Origin origin, ir::Builder &builder, const Context &context)
      : origin(origin), builder(builder), context(context) {}

  /// The message is \p depth below the root.
  ir::Message read(StringRef bytes, const schema::MessageType &type,
                   SourceLoc loc, unsigned depth);

  Findings findings;

private:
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
  ir::Builder &builder;
  const Context &context;
  unsigned depth = 0;
  bool dropsEntry = false; ///< Whether the open map entry lost its value.
};
} // namespace cfgc::sema
