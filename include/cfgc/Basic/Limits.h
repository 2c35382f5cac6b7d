//===- Limits.h - What cfgc refuses with the rule `limit` -----------------===//
#pragma once

#include <cstddef>

/// docs/limits.md states these for users.
namespace cfgc::limits {
/// Locations have 32 bits, and an input may be copied twice to be edited.
inline constexpr std::size_t inputBytes = std::size_t{1} << 30;

/// Warnings shown for one file, unless the error limit is higher or lifted.
inline constexpr unsigned warnings = 100;

/// Errors of syntax and types beside which the rules still run.
inline constexpr unsigned tracedErrors = 100;

/// Diagnostics that the language server shows for one config.
inline constexpr std::size_t editorDiagnostics = 1000;

/// Messages below the root. Every walk over the IR recurses this deep.
inline constexpr unsigned messageDepth = 100;

/// What `--defaults` fills in, which can grow exponentially with the schema.
/// The first few in each message of the input do not count, so that no input is
/// refused for its size alone.
inline constexpr std::size_t filledValues = 1'000'000;
inline constexpr std::size_t uncountedValues = 100;

/// Absent fields that a C++ header has to initialize, which can grow with the
/// square of the input. Here too the first of each message do not count.
inline constexpr std::size_t skippedMembers = 10'000'000;
inline constexpr std::size_t uncountedMembers = 1000;

/// Brackets of any kind, which bound the parsers' recursion. A list may lie
/// between any two messages.
inline constexpr unsigned bracketDepth = 256;

/// Repairs of brackets, quotes and swapped characters in one file, and the text
/// that the search for them may parse. Past these, the parser reports what is
/// left where it meets it.
inline constexpr std::size_t repairs = 20;
inline constexpr std::size_t repairSearchBytes = std::size_t{16} << 20;

/// The full name of a type or extension, which repeats those of its scopes.
inline constexpr std::size_t fullNameBytes = 4096;

/// Different paths of field names in inputs without a schema.
inline constexpr std::size_t inferredFields = 1'000'000;

/// The messages, enums, fields and enum values of one schema. A value names its
/// field in 24 bits.
inline constexpr std::size_t declarations = 1'000'000;

/// All the keys of `--flatten`, or the paths of `diff`. Each repeats the names
/// above it, so they can grow with the square of the input.
inline constexpr std::size_t pathBytes = std::size_t{512} << 20;

/// The operators, calls and lists of an expression inside each other, and the
/// lists and maps of a value that it computes.
inline constexpr unsigned expressionDepth = 256;

/// The steps of one evaluation. A larger config is allowed more.
inline constexpr std::size_t expressionSteps = 50'000'000;
inline constexpr std::size_t expressionStepsPerByte = 16;

/// One pattern of an acceleration config.
inline constexpr std::size_t patternBytes = std::size_t{64} << 10;

/// States of the search for one shadowed rule. Past it the rule gets a note,
/// and is not refused.
inline constexpr std::size_t shadowingStates = 20'000;

/// The inputs, outputs, dimensions and initializers of an ONNX model, and the
/// bytes of their names.
inline constexpr std::size_t onnxEntries = 1'000'000;
inline constexpr std::size_t onnxNameBytes = std::size_t{64} << 20;

/// Any Caffe net may have this many states. It may have more while their number
/// times that of its layers' values stays within the second limit.
inline constexpr std::size_t caffeStates = 256;
inline constexpr std::size_t caffeStateBits = std::size_t{1} << 28;
} // namespace cfgc::limits
