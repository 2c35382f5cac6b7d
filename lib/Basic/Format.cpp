//===- Format.cpp - fmt, with its machinery compiled only once ------------===//
#include "cfgc/Basic/Format.h"

// fmt ships no static library, so its out-of-line functions are defined here.
#include <fmt/format-inl.h>

std::string cfgc::formatArgs(fmt::string_view pattern, fmt::format_args args) {
  return fmt::vformat(pattern, args);
}

namespace fmt::detail::dragonbox {
template decimal_fp<float> to_decimal(float) noexcept;
template decimal_fp<double> to_decimal(double) noexcept;
} // namespace fmt::detail::dragonbox
