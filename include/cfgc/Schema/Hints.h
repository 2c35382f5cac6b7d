//===- Hints.h - What is known about names that a schema lacks ------------===//
#pragma once

#include "cfgc/Basic/Suggest.h"

namespace cfgc::schema {
/// Helps to explain an unknown field or enum value where spelling cannot.
struct Hints {
  /// What other software calls a field or enum value of the schema.
  struct Synonym {
    /// The last words of a name, in any case: FLOAT covers TYPE_FLOAT.
    StringRef written;
    StringRef meant;
  };

  /// The one of \p names that \p written most likely stands for, or nothing.
  template <typename Range>
  StringRef findMeant(StringRef written, const Range &names) const {
    for (const Synonym &synonym : synonyms)
      if (endsInWords(written, synonym.written) &&
          llvm::is_contained(names, synonym.meant))
        return synonym.meant;
    NameMatcher matcher(written);
    for (StringRef name : names)
      matcher.consider(name);
    return forkAdvice.empty() || matcher.isTypo() ? matcher.best() : "";
  }

  ArrayRef<Synonym> synonyms;
  /// For a schema that forks extend. It is given for a name that is no typo,
  /// since a fork's `roi_pooling_param` does not stand for `pooling_param`.
  StringRef forkAdvice;

private:
  static bool endsInWords(StringRef name, StringRef words) {
    return name.consume_back_insensitive(words) &&
           (name.empty() || name.ends_with("_"));
  }
};
} // namespace cfgc::schema
