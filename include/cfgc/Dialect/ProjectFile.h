//===- ProjectFile.h - The dialect of `cfgc.txtpb` ------------------------===//
#pragma once

#include "cfgc/Dialect/Dialect.h"

namespace cfgc::rule {
#define RULE CFGC_DEFINE_RULE
#include "cfgc/Dialect/ProjectRules.def"
} // namespace cfgc::rule

namespace cfgc::dialect {

inline constexpr llvm::StringLiteral projectFileName = "cfgc.txtpb";
inline constexpr unsigned projectFormatVersion = 1;

/// The name of a schema that stands for none.
inline constexpr llvm::StringLiteral inferredSchemaName = "infer";

extern const BuiltinSchema projectSchema;

/// The text of the string \p value without its quotes, or else its field.
SourceRange rangeOfString(ir::Value value, const SourceManager &sources);

} // namespace cfgc::dialect
