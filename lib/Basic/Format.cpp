//===- Format.cpp - fmt, with its machinery compiled only once ------------===//
#include "cfgc/Basic/Format.h"

// fmt ships no static library, so its out-of-line functions are defined here.
#include <fmt/format-inl.h>

std::string cfgc::formatArgs(fmt::string_view pattern, fmt::format_args args) {
  return fmt::vformat(pattern, args);
}

namespace fmt::detail {
template char decimal_point_impl(locale_ref);
template thousands_sep_result<char> thousands_sep_impl(locale_ref);
template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
} // namespace fmt::detail
