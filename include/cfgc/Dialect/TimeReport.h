//===- TimeReport.h - The times of cfgc's own phases, as a profile --------===//
#pragma once

#include "cfgc/Basic/PhaseTimes.h"

namespace cfgc::dialect {

/// Prints an Arm NN profile in which \p run is one inference and its \p phases
/// are the workloads, which is what `cfgc summary` adds up.
void printTimeReport(PhaseTime run, ArrayRef<PhaseTime> phases,
                     raw_ostream &os);

} // namespace cfgc::dialect
