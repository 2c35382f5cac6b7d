//===- Format.h - fmt, with its machinery compiled only once --------------===//
#pragma once

#include <fmt/base.h>
#include <string>

namespace cfgc {
std::string formatArgs(fmt::string_view pattern, fmt::format_args args);

/// As fmt::format.
template <typename... Args>
std::string formatText(fmt::format_string<const Args &...> pattern,
                       const Args &...args) {
  return formatArgs(pattern.get(), fmt::make_format_args(args...));
}
} // namespace cfgc
