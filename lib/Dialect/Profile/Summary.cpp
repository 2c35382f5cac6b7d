//===- Summary.cpp - Where the time of an inference went ------------------===//
#include "Profile.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSwitch.h"

#include <charconv>

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::profile;

static StringRef labelOf(ir::Value value) { return value["label"].asString(); }

/// The mean of the samples, in microseconds.
static double timeOf(ir::Value measurement) {
  ir::Values samples = measurement.all("raw");
  if (samples.empty())
    return 0;
  double sum = 0;
  for (ir::Value sample : samples)
    sum += sample.asDouble();
  double mean = sum / double(samples.size());
  StringRef unit = measurement["unit"].enumName();
  return unit == "ns" ? mean / 1000 : unit == "ms" ? mean * 1000 : mean;
}

static ir::Value wallClockOf(ir::Value event) {
  for (ir::Value measurement : event.all("measurements"))
    if (labelOf(measurement) == wallClockLabel)
      return measurement;
  return {};
}

/// `conv1_NeonConvolution2dWorkload_Execute` is a NeonConvolution2dWorkload.
static StringRef workloadKindOf(StringRef label) {
  return label.consume_back("_Execute") ? label.substr(label.rfind('_') + 1)
                                        : label;
}

/// `OpenClKernelTimer/0: softmax GWS[1,1,1]` is a run of `softmax`.
static StringRef kernelNameOf(StringRef label) {
  if (label.contains(": "))
    label = label.split(": ").second;
  auto [name, workSize] = label.rsplit(" GWS[");
  return workSize.contains(']') ? name : label;
}

/// Goes through decimal digits, because scaling by 1000 rounds a second time.
static double roundTo(int decimals, double value) {
  char digits[fixedNotationRoom];
  std::from_chars(digits,
                  std::to_chars(digits, std::end(digits), value,
                                std::chars_format::fixed, decimals)
                      .ptr,
                  value);
  return value == 0 ? 0 : value;
}
static double roundTime(double time) { return roundTo(3, time); }

namespace {
enum class Grouping : uint8_t { Workload, Kernel, Layer };

struct Row {
  int64_t count = 0;
  double wall = 0;
  double kernel = 0;
};

/// The sums of one profile.
class Summary {
public:
  Summary(const Unit &unit, Grouping grouping);

  void addTo(emit::Report &report) const;

private:
  void addInference(ir::Value inference);
  void addWorkload(ir::Value workload);
  double addKernels(ir::Value event);
  void countEvents(ir::Value event);

  bool usesKernelTime() const {
    return grouping == Grouping::Kernel || hasGpuTimes;
  }
  double basisOf(const Row &row) const {
    return usesKernelTime() ? row.kernel : row.wall;
  }
  std::vector<std::pair<StringRef, Row>> orderedRows() const;

  const Unit &unit;
  Grouping grouping;
  llvm::MapVector<StringRef, Row> rows;
  std::optional<int64_t> runs;
  double inferenceTime = 0;
  double gpuTime = 0; ///< In the current workload.
  bool hasGpuTimes = false;
  size_t lastId = 0; ///< Events are counted as printLayout counts them.
};
} // namespace

Summary::Summary(const Unit &unit, Grouping grouping)
    : unit(unit), grouping(grouping) {
  for (ir::Value event : unit.root.all("events"))
    if (labelOf(event) == inferenceLabel)
      addInference(event);
    else
      countEvents(event);
}

void Summary::countEvents(ir::Value event) {
  ++lastId;
  for (ir::Value child : event.all("events"))
    countEvents(child);
}

void Summary::addInference(ir::Value inference) {
  ++lastId;
  if (ir::Value clock = wallClockOf(inference)) {
    runs = runs.value_or(clock.all("raw").size());
    inferenceTime += timeOf(clock);
  }
  for (ir::Value event : inference.all("events")) {
    if (labelOf(event) != executeLabel &&
        labelOf(event) != "layer_measurements") {
      countEvents(event);
      continue;
    }
    ++lastId;
    for (ir::Value workload : event.all("events")) {
      addWorkload(workload);
      countEvents(workload);
    }
  }
}

void Summary::addWorkload(ir::Value workload) {
  gpuTime = 0;
  double kernelTime = addKernels(workload);
  hasGpuTimes |= gpuTime > 0;
  if (grouping == Grouping::Kernel)
    return;
  StringRef label = labelOf(workload);
  Row &row = rows[grouping == Grouping::Workload
                      ? workloadKindOf(label)
                      : unit.context.arena.save(
                            formatText("{}{}{}", label, idMark, lastId + 1))];
  ++row.count;
  row.wall += timeOf(wallClockOf(workload));
  row.kernel += kernelTime;
}

/// Returns the time of the kernels in and below \p event.
double Summary::addKernels(ir::Value event) {
  double sum = 0;
  for (ir::Value measurement : event.all("measurements")) {
    StringRef label = labelOf(measurement);
    if (!isKernelTimer(label))
      continue;
    double time = timeOf(measurement);
    sum += time;
    if (isGpuKernelTimer(label))
      gpuTime += time;
    if (grouping == Grouping::Kernel) {
      Row &row = rows[kernelNameOf(label)];
      ++row.count;
      row.kernel += time;
    }
  }
  for (ir::Value child : event.all("events"))
    sum += addKernels(child);
  return sum;
}

std::vector<std::pair<StringRef, Row>> Summary::orderedRows() const {
  std::vector<std::pair<StringRef, Row>> ordered(rows.begin(), rows.end());
  if (grouping != Grouping::Layer)
    llvm::sort(ordered, [&](const auto &left, const auto &right) {
      // Unlike `<`, this also orders a time that is not a number.
      auto order = std::weak_order(roundTime(basisOf(right.second)),
                                   roundTime(basisOf(left.second)));
      return order != 0 ? order < 0 : left.first < right.first;
    });
  return ordered;
}

void Summary::addTo(emit::Report &report) const {
  StringRef basis = usesKernelTime() ? "kernel" : "wall";
  int64_t runCount = runs.value_or(0);
  report.headings.push_back(
      {report.rowCount(),
       formatText("{}: {}, {} us an inference, by {} time", unit.path,
                  countOf(runCount, "run"),
                  emit::toBareText(roundTime(inferenceTime)), basis)});

  double total = 0;
  for (const auto &[name, row] : rows)
    total += basisOf(row);

  ir::Array objects;
  for (const auto &[name, row] : orderedRows()) {
    ir::Object object{
        {"name", name},
        {"count", row.count},
        {"wall_us", grouping == Grouping::Kernel
                        ? ir::Datum()
                        : ir::Datum(roundTime(row.wall))},
        {"kernel_us", roundTime(row.kernel)},
        {"percent", roundTo(2, total == 0 ? 0 : 100 * basisOf(row) / total)}};
    report.cells.emplace_back(unit.path);
    for (const ir::Member &member : object)
      report.cells.push_back(member.value);
    objects.emplace_back(std::move(object));
  }
  ir::Object whole{{"file", unit.path},
                   {"basis", basis},
                   {"runs", runCount},
                   {"inference_us", roundTime(inferenceTime)}};
  whole.push_back({"rows", std::move(objects)});
  report.json->emplace_back(std::move(whole));
}

emit::Report profile::summarize(ArrayRef<Unit> units, ArrayRef<StringRef> by) {
  auto grouping = llvm::StringSwitch<Grouping>(by[0])
                      .Case("kernel", Grouping::Kernel)
                      .Case("layer", Grouping::Layer)
                      .Default(Grouping::Workload);
  emit::Report report{.columns = {{.name = "file", .isInTable = false},
                                  {"name"},
                                  {"count"},
                                  {.name = "wall_us",
                                   .isInTable = grouping != Grouping::Kernel},
                                  {"kernel_us"},
                                  {"percent"}},
                      .json = ir::Array()};
  for (const Unit &unit : units) {
    // No rules run for a summary, but these warn that its sums would mislead.
    check(unit);
    Summary(unit, grouping).addTo(report);
  }
  return report;
}
