//===- TreeDiff.h - Comparing all the configs of two trees ----------------===//
#pragma once

#include "Session.h"

namespace cfgc::driver {
/// Runs `cfgc diff` on two directories, or with `--git`.
void diffTrees(Session &session);
} // namespace cfgc::driver
