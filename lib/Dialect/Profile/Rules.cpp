//===- Rules.cpp - Profiles whose times would mislead ---------------------===//
#include "Profile.h"

using namespace cfgc;
using namespace cfgc::dialect;

/// Appends the measurements in \p event and in the events below it.
static void collectMeasurements(ir::Value event,
                                std::vector<ir::Value> &measurements) {
  llvm::append_range(measurements, event.all("measurements"));
  for (ir::Value child : event.all("events"))
    collectMeasurements(child, measurements);
}

/// Arm NN files the samples of later inferences by position, so an event that
/// runs only once shifts all those after it.
static void checkRagged(ArrayRef<ir::Value> measurements,
                        DiagnosticEngine &diags) {
  auto samplesIn = [](ir::Value measurement) {
    return measurement.all("raw").size();
  };
  if (measurements.empty())
    return;
  size_t expected = samplesIn(measurements.front());
  const ir::Value *odd =
      llvm::find_if(measurements, [&](ir::Value measurement) {
        return samplesIn(measurement) != expected;
      });
  if (odd != measurements.end())
    diags
        .report(odd->loc(), rule::ProfileRagged,
                "'{}' has {}, not {}; those of later inferences may be "
                "under the wrong labels",
                (*odd)["label"].asString(), countOf(samplesIn(*odd), "sample"),
                expected)
        .note(measurements.front().loc(), "the first measurement has {}",
              expected);
}

/// OpenCL reports kernel times only to a queue that was made for profiling.
static void checkGpuTimes(ArrayRef<ir::Value> measurements,
                          DiagnosticEngine &diags) {
  ir::Value first;
  for (ir::Value measurement : measurements) {
    if (!profile::isGpuKernelTimer(measurement["label"].asString()))
      continue;
    for (ir::Value sample : measurement.all("raw"))
      if (sample.asDouble() != 0)
        return;
    if (!first)
      first = measurement;
  }
  if (first)
    diags.report(first.loc(), rule::ProfileNoGpuTimes,
                 "every OpenCL kernel time is 0; turn on GPU profiling to see "
                 "where the GPU's time goes");
}

void profile::check(const Unit &unit) {
  if (!unit.context.isLinting)
    return;
  std::vector<ir::Value> measurements;
  for (ir::Value event : unit.root.all("events")) {
    size_t first = measurements.size();
    collectMeasurements(event, measurements);
    checkRagged(ArrayRef(measurements).drop_front(first), unit.context.diags);
  }
  checkGpuTimes(measurements, unit.context.diags);
}
