//===- PathHints.h - What a config's path says about its package ----------===//
#pragma once

#include "Catalog.h"

namespace cfgc::init {

/// The versions of an API have messages with the same names and nearly the same
/// fields, so often only a path such as `data/v2/job.txtpb` tells them apart. A
/// version is a word with letters and then a digit, such as `v2` or `r4`.
class PathHints {
public:
  /// \p path must outlive this.
  explicit PathHints(StringRef path);

  /// The namesakes of \p fits that are of the path's version, unless one of
  /// \p fits is so itself.
  std::vector<const Type *> findRightVersions(ArrayRef<Fit> fits,
                                              const Catalog &catalog) const;

  /// Drops the messages of other versions than the path's. Of namesakes, it
  /// keeps those whose packages have the name of the innermost directory.
  void narrow(std::vector<Fit> &fits) const;

private:
  unsigned countVersions(const Type &type) const;
  ptrdiff_t depthOfPackage(const Type &type) const;
  unsigned mostVersions(ArrayRef<Fit> fits) const;

  std::set<std::string> versions;
  SmallVector<StringRef> directories;
};

} // namespace cfgc::init
