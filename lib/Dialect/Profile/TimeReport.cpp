//===- TimeReport.cpp - The times of cfgc's own phases, as a profile ------===//
#include "cfgc/Dialect/TimeReport.h"
#include "Profile.h"
#include "cfgc/IR/Builder.h"

using namespace cfgc;
using namespace cfgc::dialect;

/// Opens an event of \p parent with the three times that Arm NN gives each.
static void openTimedEvent(const schema::MessageType &parent, StringRef label,
                           const PhaseTime &time,
                           PhaseTime::Clock::time_point origin,
                           ir::Builder &builder) {
  const schema::Field &events = *parent.find("events");
  const schema::Field &measurements = *events.message->find("measurements");
  auto measure = [&](StringRef name,
                     std::chrono::duration<double, std::micro> sample) {
    const schema::MessageType &type = *measurements.message;
    const schema::Field &unit = *type.find("unit");
    builder.open(measurements, {});
    builder.addString(*type.find("label"), {}, name);
    builder.addNumber(*type.find("raw"), {},
                      std::bit_cast<schema::Bits>(sample.count()));
    builder.addNumber(unit, {}, unit.enumeration->find("us")->number);
    builder.close();
  };
  builder.open(events, {});
  builder.addString(*events.message->find("label"), {}, label);
  measure(profile::wallClockLabel, time.stop - time.start);
  measure("Wall clock time (Start)", time.start - origin);
  measure("Wall clock time (Stop)", time.stop - origin);
}

void dialect::printTimeReport(PhaseTime run, ArrayRef<PhaseTime> phases,
                              raw_ostream &os) {
  Arena arena;
  SourceManager sources;
  DiagnosticOptions options;
  DiagnosticEngine diags(sources, options);
  ir::Builder builder(arena, diags);

  const schema::MessageType &root = profileDialect.schemas[0].root();
  const schema::MessageType &event = *root.find("events")->message;
  builder.open(root, {});
  openTimedEvent(root, profile::inferenceLabel, run, run.start, builder);
  openTimedEvent(event, profile::executeLabel, run, run.start, builder);
  for (const PhaseTime &phase : phases) {
    openTimedEvent(event, phase.name, phase, run.start, builder);
    builder.close();
  }
  builder.close();
  builder.close();
  profile::printLayout(builder.close(), os);
}
