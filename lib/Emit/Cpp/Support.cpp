//===- Support.cpp - The templates that every header starts with ----------===//
#include "Support.h"

using namespace cfgc;
using namespace cfgc::emit;

static constexpr llvm::StringLiteral templates =
#include "Cpp/Support/Members.txt.inc"
#include "Cpp/Support/Reflection.txt.inc"
// The order matters, so this comment keeps the formatter from sorting.
#include "Cpp/Support/Printing.txt.inc"
    ;

static void printVersionError(StringRef directive, OutputBuffer &out) {
  out << directive << " CFGC_DEFINES_cfgc != " << cpp::supportVersion
      << "\n#error \"cfgc: two headers come from incompatible versions of "
         "cfgc; generate both with one\"\n#endif\n";
}

void cpp::printSupport(OutputBuffer &out) {
  for (StringRef header :
       {"charconv", "cstddef", "cstdint", "cstdlib", "limits", "optional",
        "string", "string_view", "type_traits"})
    out << "#include <" << header << ">\n";
  out << "\n#ifndef CFGC_DEFINES_cfgc\n#define CFGC_DEFINES_cfgc "
      << supportVersion << "\nnamespace cfgc {\ninline namespace v"
      << supportVersion << " {\n"
      << templates << "} // namespace\n} // namespace cfgc\n";
  printVersionError("#elif", out);
}

void cpp::printSupportCheck(OutputBuffer &out) {
  printVersionError("#if", out);
}
