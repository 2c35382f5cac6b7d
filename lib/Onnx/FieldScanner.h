//===- FieldScanner.h - Walking the wire format without loading it --------===//
#pragma once

#include "cfgc/Basic/FileWindow.h"
#include "cfgc/Syntax/Wire.h"

namespace cfgc::onnx {
/// The bytes of a string or message, as offsets in the file.
struct Extent {
  uint64_t size() const { return end - begin; }

  uint64_t begin = 0, end = 0;
};

struct Field {
  /// As in protobuf, a field of the wrong wire type is an unknown one.
  bool isInteger(uint32_t wanted) const {
    return number == wanted && type == syntax::WireType::Varint;
  }
  bool isDelimited(uint32_t wanted) const {
    return number == wanted && type == syntax::WireType::Length;
  }

  uint32_t number = 0;
  syntax::WireType type = syntax::WireType::Varint;
  uint64_t integer = 0;
  Extent content;
};

/// Reads the tags and lengths of a message's fields. Unlike syntax::WireReader,
/// it does not need their content in memory.
class FieldScanner {
public:
  explicit FieldScanner(FileWindow &file) : file(file) {}

  /// Takes the next field off the front of \p message. Returns false at its
  /// end, and from the first fault on.
  bool next(Extent &message, Field &field);

  syntax::WireFault::Kind fault = syntax::WireFault::None;
  uint64_t faultOffset = 0; ///< Where the field with the fault starts.

private:
  bool takeRecord(Extent &message, Field &field);
  bool skipGroup(Extent &message, uint32_t number, unsigned depth);
  bool takeVarint(Extent &message, uint64_t &value);
  bool takeBytes(Extent &message, uint64_t size, Field &field);
  bool fail(syntax::WireFault::Kind kind);

  FileWindow &file;
};
} // namespace cfgc::onnx
