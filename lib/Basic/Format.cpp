//===- Format.cpp - fmt, with its machinery compiled only once ------------===//
#include "cfgc/Basic/Format.h"

#include <fmt/format.h>

std::string cfgc::formatArgs(fmt::string_view pattern, fmt::format_args args) {
  return fmt::vformat(pattern, args);
}
