//===- Protobuf.h - Printing protobuf's own two formats -------------------===//
#pragma once

#include "cfgc/IR/Message.h"

namespace cfgc::emit {
/// In the layout of `protoc --decode`.
void printTextProto(ir::Message message, raw_ostream &os);

/// The bytes of `protoc --encode`, with map entries sorted.
void printBinary(ir::Message message, raw_ostream &os);
} // namespace cfgc::emit
