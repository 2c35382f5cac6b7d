//===- Layer.h - Typed views of a layer and its settings ------------------===//
#pragma once

#include "cfgc/Dialect/Support/Record.h"

#include <array>

namespace cfgc::dialect::caffe {
/// The groups of layer types that rules tell apart. The order matters: those up
/// to Pooling have a window, and those up to Bias have Settings.
enum class Family : uint8_t {
  Convolution,
  Deconvolution,
  Pooling,
  InnerProduct,
  Embed,
  Scale,
  Bias,
  Concat,
  Eltwise,
  Input,
  Lrn,
  Slice,
  Transforming, ///< A data layer that honours `transform_param`.
  Other
};

/// A layer type of BVLC Caffe.
struct LayerType {
  static constexpr unsigned any = ~0U;
  struct Range {
    unsigned min, max;
  };

  llvm::StringLiteral name;
  Range bottoms, tops;
  Family family = Family::Other;
  unsigned weights = 0; ///< Without those that depend on the settings.
  bool refusesInPlace = false;
};

ArrayRef<LayerType> layerTypes();

/// A kernel, stride or pad, which is given for all axes or as an h/w pair.
struct Extent {
  bool hasPair() const { return h || w; }
  bool hasHalfPair() const { return bool(h) != bool(w); }
  /// The first written of the pair.
  ir::Value half() const { return h ? h : w; }
  /// The value that Caffe takes for axis 0 or 1; it may be absent.
  ir::Value along(unsigned axis) const {
    if (sizes.empty())
      return axis ? w : h;
    return sizes[sizes.size() == 1 ? 0 : axis];
  }

  StringRef stem; ///< "kernel" for `kernel_h`.
  ir::Values sizes;
  ir::Value h, w;
};

/// A layer's `convolution_param`, `pooling_param` or the like.
struct Settings {
  Extent kernel() const { return {"kernel", kernelSizes, kernelH, kernelW}; }
  Extent stride() const { return {"stride", strides, strideH, strideW}; }
  Extent pad() const { return {"pad", pads, padH, padW}; }
  Extent dilation() const { return {"dilation", dilations}; }

  ir::Message message{nullptr};
  ir::Value numOutput, group, biasTerm, weightFiller, biasFiller;
  ir::Value axis, pool, globalPooling;
  ir::Values kernelSizes, strides, pads, dilations;
  ir::Value kernelH, kernelW, strideH, strideW, padH, padW;
};

/// An element of `layer` or of `layers`.
struct Layer {
  /// "layer 'conv1'" or "the unnamed layer".
  std::string describe() const;

  Family family() const {
    return knownType ? knownType->family : Family::Other;
  }
  bool isConvolution() const { return family() <= Family::Deconvolution; }
  bool hasWindow() const { return family() <= Family::Pooling; }
  bool hasNumOutput() const {
    return family() <= Family::Embed && family() != Family::Pooling;
  }
  bool mayHaveWeights() const {
    return !knownType || knownType->weights || family() == Family::Scale ||
           family() == Family::Bias;
  }
  /// Whether it is an element of `layers`, whose `type` is an enum.
  bool isLegacy() const { return type.field() && type.field()->enumeration; }

  ir::Message message{nullptr};
  ir::Value name, type;
  ir::Values bottoms, tops, includes, excludes;
  ir::Values params, blobs, lossWeights, propagateDown;
  ir::Values shareModes, blobsLr, weightDecays; ///< Only in `layers`.

  StringRef typeName; ///< In the form of `layer`; empty if missing.
  const LayerType *knownType = nullptr;
};

/// Reads the layers of one schema, which may be a fork's.
class LayerReader {
public:
  /// \p type is that of `layer` or `layers`, if the schema has it.
  explicit LayerReader(const schema::MessageType *type);

  Layer read(ir::Message message) const;
  /// All absent for a type that has none.
  Settings settingsOf(const Layer &layer) const;

private:
  struct SettingsField {
    const schema::Field *field = nullptr;
    RecordReader<Settings> reader;
  };

  RecordReader<Layer> layers;
  std::array<SettingsField, size_t(Family::Bias) + 1> settingsByFamily;
  /// By name, or by the name of the enum value where `type` is an enum.
  NameTable<const LayerType> types;
};
} // namespace cfgc::dialect::caffe
