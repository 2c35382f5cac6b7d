//===- Profile.cpp - The table entry for Arm NN profiles ------------------===//
#include "Profile.h"
#include "cfgc/IR/Builder.h"

using namespace cfgc;
using namespace cfgc::dialect;

static constexpr llvm::StringLiteral protoText =
#include "armnn_profile.proto.inc"
    ;

static constexpr BuiltinSchema profileSchema{
    "armnn-profile", "cfgc.armnn.Profile", "armnn_profile.proto", protoText};

static constexpr const Rule *rules[] = {
#define RULE CFGC_LIST_RULE
#include "Rules.def"
};

static constexpr Language language{.name = "armnn-profile",
                                   .read = profile::readLog,
                                   .parse = profile::parseLog,
                                   .schema = &profileSchema,
                                   .resembles = profile::resembles};

static constexpr StringRef summaryKinds[] = {"workload", "kernel", "layer"};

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

/// The run is one inference and its phases are the workloads, which is what
/// `cfgc summary` adds up.
static void printTimes(PhaseTime run, ArrayRef<PhaseTime> phases,
                       raw_ostream &os) {
  Arena arena;
  SourceManager sources;
  DiagnosticOptions options;
  DiagnosticEngine diags(sources, options);
  ir::Builder builder(arena, diags);

  const schema::MessageType &root = profileSchema.root();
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

namespace cfgc::dialect {
extern constinit const Dialect profileDialect{.schemas = {&profileSchema, 1},
                                              .rules = rules,
                                              .language = &language,
                                              .check = profile::check,
                                              .summarize = profile::summarize,
                                              .summaryKinds = summaryKinds,
                                              .jsonStyleName = "armnn",
                                              .printLayout =
                                                  profile::printLayout,
                                              .printTimes = printTimes};
} // namespace cfgc::dialect
