//===- Support.h - The templates that every header starts with ------------===//
#pragma once

#include "cfgc/Basic/OutputBuffer.h"

namespace cfgc::emit::cpp {
/// Headers from different releases meet in one program, so any change to what
/// the texts in Support/ mean must raise this. It is part of every symbol,
/// which keeps translation units apart, and within one unit a guard compares
/// it.
inline constexpr llvm::StringLiteral supportVersion = "3";

void printSupport(OutputBuffer &out);

/// Stops the compile unless an included header has brought the same templates.
void printSupportCheck(OutputBuffer &out);
} // namespace cfgc::emit::cpp
