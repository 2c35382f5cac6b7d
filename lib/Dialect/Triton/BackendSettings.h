//===- BackendSettings.h - The strings that backends parse ----------------===//
#pragma once

#include "Triton.h"

namespace cfgc::dialect::triton {
/// The values that a backend takes for a parameter. Without any `words` or
/// `number`, it takes all.
struct ValueForm {
  enum Number : uint8_t {
    None,
    Leading, ///< See parseLeadingInteger.
    Digits
  };

  bool accepts(StringRef text) const;
  /// As in "an integer" or "'yes' or 'no'".
  std::string describe() const;

  ArrayRef<StringRef> words;
  bool ignoresCase = false;
  Number number = None;
  /// If set, a number must lie between 0 and this.
  std::optional<int64_t> largest;
  bool mayBeEmpty = false;
};

inline constexpr StringRef flagWords[] = {"true", "false", "on",
                                          "off",  "1",     "0"};
inline constexpr ValueForm anyFlag{.words = flagWords, .ignoresCase = true};
inline constexpr ValueForm anyInteger{.number = ValueForm::Leading};

struct Setting {
  StringRef key;
  ValueForm form = {};
  bool isForGpu = false; ///< Whether only an instance on a GPU reads it.
};

/// Null if there is none.
const Setting *findSetting(ArrayRef<Setting> settings, StringRef key);

/// Reports the string \p value of a map's \p entry unless \p setting takes it.
void checkSetting(const Setting &setting, ir::Value value, ir::Value entry,
                  const Rule &rule, Severity severity, DiagnosticEngine &diags);

/// Without a group that is `KIND_GPU`, the model may run on a CPU.
Severity gpuSettingSeverity(const Config &config);

/// Reads \p text as std::stoi does, which ignores what follows the number.
std::optional<int64_t> parseLeadingInteger(StringRef text);

/// The one of \p known that \p name is surely a misspelling of, or an empty
/// string. It is stricter than nearestName, for names that users may make up.
StringRef findNearName(StringRef name, ArrayRef<StringRef> known);
} // namespace cfgc::dialect::triton
