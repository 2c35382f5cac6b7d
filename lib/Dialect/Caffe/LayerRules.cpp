//===- LayerRules.cpp - The rules that look at one layer ------------------===//
#include "Caffe.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::caffe;

namespace {
class LayerCheck : public Findings {
public:
  LayerCheck(const Net &net, const Node &node, const Layer &layer,
             const Settings &settings, DiagnosticEngine &diags)
      : Findings(diags, layer), net(net), node(node), layer(layer),
        settings(settings) {}

  void run(bool isStockCaffe);

private:
  void checkAgainstStockLists();
  void reportUnknownType();
  void checkBlobCounts();
  void checkCount(ArrayRef<Port> ports, LayerType::Range range, StringRef noun);
  void checkParamCount();
  void checkFiller(ir::Value filler);

  void checkListLengths();
  void checkLength(ir::Values list, size_t wanted, StringRef reason);
  bool hasSplitLoss() const;
  void checkInPlace();
  void checkNumOutput();
  void checkOwnSettings();
  void checkNotBoth(ir::Value first, ir::Value second, const Rule &rule);

  void checkConvolutionKernel(const Extent &kernel);
  void checkPoolingKernel(const Extent &kernel);
  void checkStride(const Extent &stride);
  void checkPad(const Extent &pad);
  void checkWholePair(const Extent &extent, const Rule &rule);
  /// Suggests \p replacement instead of a 0, unless it is empty.
  void checkNotZero(ir::Value value, const Rule &rule,
                    StringRef replacement = {});

  bool is(Family family) const { return layer.family() == family; }
  SourceLoc loc() const { return layer.message.loc(); }

  const Net &net;
  const Node &node;
  const Layer &layer;
  const Settings &settings;
};
} // namespace

static StringRef nameOf(ir::Value value) { return value.field()->name; }

void LayerCheck::run(bool isStockCaffe) {
  if (layer.typeName.empty())
    report(layer.type ? layer.type.loc() : loc(), rule::CaffeMissingType,
           "has no 'type'");
  {
    // A fork may have extended the lists, but then its shapes are unknown.
    llvm::SaveAndRestore forFork(reporting,
                                 isStockCaffe ? reporting : Reporting::Off);
    checkAgainstStockLists();
  }
  checkListLengths();
  checkInPlace();
  checkOwnSettings();

  if (layer.isConvolution() && !settings.message) {
    report(loc(), rule::CaffeNumOutput,
           "has no 'convolution_param' to give its 'num_output' and "
           "'kernel_size'");
    return;
  }
  if (layer.hasNumOutput())
    checkNumOutput();
  if (!layer.hasWindow())
    return;
  if (layer.isConvolution())
    checkConvolutionKernel(settings.kernel());
  else
    checkPoolingKernel(settings.kernel());
  checkStride(settings.stride());
  checkPad(settings.pad());
}

//===----------------------------------------------------------------------===//
// Rules that rest on lists which forks extend
//===----------------------------------------------------------------------===//

void LayerCheck::checkAgainstStockLists() {
  if (!layer.knownType)
    return reportUnknownType();
  checkBlobCounts();
  checkParamCount();
  if (!layer.hasNumOutput())
    return;
  checkFiller(settings.weightFiller);
  if (settings.biasTerm.asBool())
    checkFiller(settings.biasFiller);
}

void LayerCheck::reportUnknownType() {
  if (!layer.typeName.empty())
    report(layer.type.loc(), rule::CaffeUnknownType,
           "has the type '{}', which BVLC Caffe lacks", layer.typeName)
        .suggest(layer.typeName,
                 llvm::map_range(layerTypes(), [](const LayerType &type) {
                   return type.name;
                 }));
}

void LayerCheck::checkBlobCounts() {
  LayerType::Range tops = layer.knownType->tops;
  if (layer.isConvolution())
    tops.min = tops.max = node.bottoms.size();
  // The second top of a max pool is the mask.
  if (is(Family::Pooling) && settings.pool.enumName() == "MAX")
    tops.max = 2;
  checkCount(node.bottoms, layer.knownType->bottoms, "bottom");
  checkCount(node.tops, tops, "top");
}

static std::string describe(LayerType::Range range) {
  auto [min, max] = range;
  if (min == max)
    return max ? std::to_string(max) : "none";
  if (max == LayerType::any)
    return formatText("at least {}", min);
  return min ? formatText("{} or {}", min, max) : formatText("at most {}", max);
}

void LayerCheck::checkCount(ArrayRef<Port> ports, LayerType::Range range,
                            StringRef noun) {
  if (ports.size() < range.min || ports.size() > range.max)
    report(ports.size() > range.max ? ports[range.max].loc : loc(),
           rule::CaffeBlobCount, "has {}, but this '{}' takes {}",
           countOrNo(ports.size(), noun), layer.typeName, describe(range));
}

void LayerCheck::checkParamCount() {
  // Stored `blobs` take the place of the weights that the layer would make.
  if (layer.knownType->weights == LayerType::any || !layer.blobs.empty())
    return;
  size_t weights = layer.knownType->weights + settings.biasTerm.asBool();
  if (is(Family::Scale) || is(Family::Bias))
    weights += node.bottoms.size() == 1;
  for (ir::Values list :
       {layer.params, layer.shareModes, layer.blobsLr, layer.weightDecays})
    if (!list.empty() && list.size() > weights)
      report(list[weights].loc(), rule::CaffeParamCount,
             "has {} '{}', but this '{}' has {}", list.size(),
             list.field()->name, layer.typeName,
             countOrNo(weights, "weight blob"));
}

void LayerCheck::checkFiller(ir::Value filler) {
  static constexpr StringRef fillers[] = {
      "constant", "gaussian", "xavier",           "msra",
      "uniform",  "bilinear", "positive_unitball"};
  if (!filler)
    return;
  ir::Value type = filler["type"];
  if (!llvm::is_contained(fillers, type.asString()))
    report(type.loc(), rule::CaffeFiller, "has the unknown filler '{}'",
           type.asString())
        .suggest(type.asString(), fillers)
        .note(filler.loc(), "a filler's type is {}", joinQuoted(fillers));
}

//===----------------------------------------------------------------------===//
// Rules for any Caffe
//===----------------------------------------------------------------------===//

void LayerCheck::checkListLengths() {
  checkLength(layer.propagateDown, node.bottoms.size(), "each bottom");
  if (is(Family::Eltwise))
    checkLength(layer.message["eltwise_param"].all("coeff"),
                node.bottoms.size(), "each bottom");
  if (!layer.lossWeights.empty() && !hasSplitLoss())
    checkLength(layer.lossWeights, std::max<size_t>(node.tops.size(), 1),
                "each top");
  if (is(Family::Slice) && !node.tops.empty())
    checkLength(layer.message["slice_param"].all("slice_point"),
                node.tops.size() - 1, "each top but the last");
}

void LayerCheck::checkLength(ir::Values list, size_t wanted, StringRef reason) {
  if (!list.empty() && list.size() != wanted)
    report(list.loc(), rule::CaffeListLength,
           "has {} '{}', but needs {}: one for {}", list.size(),
           list.field()->name, wanted, reason);
}

/// Caffe moves the weight of a top that is also read to a Split layer, and
/// clears the layer's own list.
bool LayerCheck::hasSplitLoss() const {
  return llvm::any_of(llvm::zip(node.tops, layer.lossWeights), [&](auto pair) {
    auto [top, weight] = pair;
    return weight.asDouble() != 0 && net.blobs[top.blob].isRead;
  });
}

void LayerCheck::checkInPlace() {
  for (auto [index, top] : llvm::enumerate(node.tops)) {
    if (!layer.knownType || !node.isInPlace(index))
      continue;
    StringRef blob = net.blobs[top.blob].name;
    if (layer.knownType->refusesInPlace)
      report(top.loc, rule::CaffeInPlace,
             "works in place on '{}', which '{}' cannot; give its top a new "
             "name",
             blob, layer.typeName);
    if (layer.hasWindow() || is(Family::InnerProduct))
      report(top.loc, rule::CaffeUnsafeInPlace,
             "works in place on '{}', so this '{}' overwrites input that it "
             "still needs",
             blob, layer.typeName);
  }
}

void LayerCheck::checkNumOutput() {
  ir::Value outputs = settings.numOutput;
  ir::Value group = settings.group;
  if (!outputs)
    report(loc(), rule::CaffeNumOutput, "has no 'num_output'");
  checkNotZero(outputs, rule::CaffeNumOutput);
  if (!layer.isConvolution() || !group)
    return;
  checkNotZero(group, rule::CaffeNumOutput, "1");
  if (group.asInt() > 0 && outputs.asInt() % group.asInt() != 0)
    report(group.loc(), rule::CaffeNumOutput,
           "has {} outputs, which do not divide into {} groups",
           outputs.asInt(), group.asInt());
}

void LayerCheck::checkOwnSettings() {
  const Rule &rule = rule::CaffeLayerParam;
  ir::Message message = layer.message;
  if (is(Family::Input)) {
    ir::Values shapes = message["input_param"].all("shape");
    if (shapes.size() > 1 && shapes.size() != node.tops.size())
      report(shapes.loc(), rule::CaffeInputShape,
             "has {} for {}; give one shape for all, or one for each",
             countOrNo(shapes.size(), "shape"),
             countOrNo(node.tops.size(), "top"));
  } else if (is(Family::Lrn)) {
    ir::Value size = message["lrn_param"]["local_size"];
    if (size && size.asInt() % 2 == 0)
      report(size.loc(), rule, "has a 'local_size' of {}, which must be odd",
             size.asInt());
  } else if (is(Family::Eltwise)) {
    ir::Value own = message["eltwise_param"];
    if (own["coeff"] && own["operation"].enumName() == "PROD")
      report(own["coeff"].loc(), rule, "has 'coeff', which 'PROD' refuses");
  } else if (is(Family::Concat)) {
    ir::Value own = message["concat_param"];
    checkNotBoth(own["axis"], own["concat_dim"], rule);
  } else if (is(Family::Slice)) {
    ir::Value own = message["slice_param"];
    checkNotBoth(own["axis"], own["slice_dim"], rule);
  } else if (is(Family::Transforming)) {
    ir::Value own = message["transform_param"];
    checkNotBoth(own["mean_file"], own["mean_value"], rule);
  }
}

void LayerCheck::checkNotBoth(ir::Value first, ir::Value second,
                              const Rule &rule) {
  if (!first || !second)
    return;
  if (second.loc() < first.loc())
    std::swap(first, second);
  report(second.loc(), rule, "has both '{}' and '{}'", nameOf(first),
         nameOf(second))
      .note(first.loc(), "'{}' is given here", nameOf(first));
}

//===----------------------------------------------------------------------===//
// The window of a convolution or pool
//===----------------------------------------------------------------------===//

void LayerCheck::checkConvolutionKernel(const Extent &kernel) {
  const Rule &rule = rule::CaffeKernel;
  checkNotBoth(kernel.sizes.front(), kernel.half(), rule);
  if (kernel.sizes.empty() && !kernel.hasPair())
    report(loc(), rule, "needs 'kernel_size', or 'kernel_h' and 'kernel_w'");
  checkWholePair(kernel, rule);
  for (ir::Value size : kernel.sizes)
    checkNotZero(size, rule);
  checkNotZero(kernel.h, rule);
  checkNotZero(kernel.w, rule);
}

void LayerCheck::checkPoolingKernel(const Extent &kernel) {
  if (settings.globalPooling.asBool()) {
    if (ir::Value size =
            kernel.hasPair() ? kernel.half() : kernel.sizes.front())
      report(size.loc(), rule::CaffeKernel,
             "has '{}', but 'global_pooling' covers the whole input",
             nameOf(size))
          .suggestFix(edit(size).remove());
    return;
  }
  // Unlike a convolution, a pool ignores half a pair beside `kernel_size`.
  bool ignoresPair = !kernel.sizes.empty() && kernel.hasHalfPair();
  checkConvolutionKernel(ignoresPair ? Extent{kernel.stem, kernel.sizes}
                                     : kernel);
}

void LayerCheck::checkStride(const Extent &stride) {
  const Rule &rule = rule::CaffeStride;
  checkNotBoth(stride.sizes.front(), stride.half(), rule);
  for (ir::Value size : stride.sizes)
    checkNotZero(size, rule, "1");
  // A deconvolution multiplies by its stride, where the others divide.
  if (!is(Family::Deconvolution)) {
    checkWholePair(stride, rule);
    checkNotZero(stride.h, rule, "1");
    checkNotZero(stride.w, rule, "1");
  }
  if (is(Family::Pooling) && settings.globalPooling.asBool())
    for (ir::Value size : {stride.along(0), stride.along(1)})
      if (size && size.asInt() != 1)
        report(size.loc(), rule,
               "has a '{}' of {}, but 'global_pooling' needs 1", nameOf(size),
               size.asInt())
            .suggestFix(edit(size).setValue("1"));
}

void LayerCheck::checkPad(const Extent &pad) {
  const Rule &rule = rule::CaffePad;
  checkNotBoth(pad.sizes.front(), pad.half(), rule);
  if (!is(Family::Pooling))
    return;
  checkWholePair(pad, rule);
  for (unsigned axis : {0, 1}) {
    ir::Value size = pad.along(axis);
    if (size.asInt() == 0)
      continue;
    int64_t kernel = settings.kernel().along(axis).asInt();
    if (settings.globalPooling.asBool())
      report(size.loc(), rule, "has padding, which 'global_pooling' refuses")
          .suggestFix(edit(size).setValue("0"));
    else if (settings.pool.enumName() == "STOCHASTIC")
      report(size.loc(), rule, "has padding, which 'STOCHASTIC' refuses")
          .suggestFix(edit(size).setValue("0"));
    else if (kernel && size.asInt() >= kernel)
      report(size.loc(), rule,
             "has a '{}' of {}, which must be less than its kernel of {}",
             nameOf(size), size.asInt(), kernel);
  }
}

void LayerCheck::checkWholePair(const Extent &extent, const Rule &rule) {
  if (!extent.hasHalfPair())
    return;
  ir::Value half = extent.half();
  std::string other = formatText("{}_{}", extent.stem, extent.h ? 'w' : 'h');
  report(half.loc(), rule, "has '{}' but no '{}'", nameOf(half), other)
      .suggestFix(
          edit(half).insertAfter(formatText("{}: {}", other, half.asInt())));
}

void LayerCheck::checkNotZero(ir::Value value, const Rule &rule,
                              StringRef replacement) {
  if (value && value.field()->isNumeric() && !value.asBool())
    report(value.loc(), rule, "has a '{}' of 0", nameOf(value))
        .suggestFix(replacement.empty() ? Replacement()
                                        : edit(value).setValue(replacement));
}

bool caffe::checkLayer(const Net &net, const Node &node, const Layer &layer,
                       const Settings &settings, const Unit &unit,
                       Reporting reporting) {
  LayerCheck check(net, node, layer, settings, unit.context.diags);
  check.reporting = reporting;
  // Caffe refuses this while it filters, so whatever the state.
  if (!layer.includes.empty() && !layer.excludes.empty())
    check.report(std::max(layer.includes.loc(), layer.excludes.loc()),
                 rule::CaffeIncludeExclude,
                 "has both 'include' and 'exclude' rules");
  if (node.states.any())
    check.run(unit.hasBuiltinSchema);
  return !check.hasError;
}
