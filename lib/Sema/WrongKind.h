//===- WrongKind.h - A scalar that its field does not take ----------------===//
#pragma once

#include "cfgc/Sema/Scalars.h"

namespace cfgc::sema {
/// As reportMismatch, with a fix if the value that was meant is evident.
void reportWrongKind(const syntax::Node &node, const schema::Field &field,
                     DiagnosticEngine &diags);
} // namespace cfgc::sema
