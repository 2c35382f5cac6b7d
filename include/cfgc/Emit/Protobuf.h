//===- Protobuf.h - Printing protobuf's own two formats -------------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/IR/Message.h"

namespace cfgc::emit {
/// Reports `no-text-form` for each field that was inferred from a JSON key and
/// has no name in text format. Returns whether there was none.
bool checkTextForm(ir::Message message, DiagnosticEngine &diags);

/// Prints in the layout of `protoc --decode`.
void printTextProto(ir::Message message, raw_ostream &os);
/// The same for one field.
void printTextProto(ir::Values values, raw_ostream &os);

/// Prints the bytes of `protoc --encode`, with map entries sorted.
void printBinary(ir::Message message, raw_ostream &os);
} // namespace cfgc::emit
