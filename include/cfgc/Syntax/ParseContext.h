//===- ParseContext.h - What every reader is handed -----------------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/Basic/SourceManager.h"

namespace cfgc::syntax {
enum class ParserKind : uint8_t {
  Fast, ///< Generated at build time.
  Antlr ///< The ANTLR runtime, which stops at its first error.
};

#ifdef CFGC_NO_ANTLR
inline constexpr bool hasAntlrRuntime = false;
#else
inline constexpr bool hasAntlrRuntime = true;
#endif

struct ParseContext {
  SourceManager &sources() const { return diags.sources(); }
  FileSystem &files() const { return sources().files(); }

  DiagnosticEngine &diags;
  Arena &arena; ///< For what outlives the parse, such as decoded strings.
  ParserKind parser = ParserKind::Fast;
};
} // namespace cfgc::syntax
