//===- WindowShapes.cpp - The shapes of convolutions and pools ------------===//
#include "ShapeQuery.h"

namespace cfgc::dialect::caffe {
namespace {
/// The window of a layer along one axis.
struct Window {
  /// How much of the input it covers.
  Dim span() const { return dilation * (kernel - 1) + 1; }

  Dim kernel, stride, pad, dilation;
};
} // namespace

/// Sets \p member of each window from \p extent. Refuses a list or an h/w pair
/// that is for another number of axes.
static bool expand(const Extent &extent, Dim otherwise, Dim Window::*member,
                   MutableArrayRef<Window> windows, ShapeQuery &query) {
  size_t axes = windows.size(), written = extent.sizes.size();
  if (written > 1 && written != axes) {
    query.refuse("it has {} spatial axes, but there are {} values of '{}'",
                 axes, written, extent.sizes.field()->name);
    return false;
  }
  bool isPerAxis = written > 1 || (!written && extent.hasPair());
  if (isPerAxis && !written && axes != 2) {
    query.refuse("it has {} spatial axes, but '{}' is for 2", axes,
                 extent.half().field()->name);
    return false;
  }
  Dim size = written == 1 ? extent.sizes.front().asInt() : otherwise;
  for (auto [axis, window] : llvm::enumerate(windows)) {
    if (isPerAxis)
      size = extent.along(axis).asInt();
    // This also keeps the arithmetic within 64 bits.
    if (size > largestCount) {
      query.refuse("its {} of {} is too large", extent.stem, size);
      return false;
    }
    window.*member = size;
  }
  return true;
}

/// Fills in one of \p windows for each spatial axis, or refuses the layer.
static bool readWindows(MutableArrayRef<Window> windows, ShapeQuery &query) {
  const Settings &settings = query.settings;
  return expand(settings.kernel(), 1, &Window::kernel, windows, query) &&
         expand(settings.stride(), 1, &Window::stride, windows, query) &&
         expand(settings.pad(), 0, &Window::pad, windows, query) &&
         expand(settings.dilation(), 1, &Window::dilation, windows, query);
}

/// Replaces each known size of the last axes of the top by what \p slide makes
/// of it. Refuses a result without elements.
static void slideWindows(ArrayRef<Window> windows, auto slide,
                         ShapeQuery &query) {
  Dims &top = query.tops.front();
  size_t axis = top.size() - windows.size();
  for (const Window &window : windows) {
    if (Dim size = top[axis];
        size != unknownDim && (top[axis] = slide(size, window)) < 1)
      return query.refuse(
          "a kernel of {}{} with a pad of {} leaves nothing of the {} on axis "
          "{}",
          window.kernel,
          window.dilation == 1 ? ""
                               : formatText(", dilated to {},", window.span()),
          window.pad, size, axis);
    ++axis;
  }
}

static void inferConvolution(ShapeQuery &query) {
  const Settings &settings = query.settings;
  std::optional<size_t> axis = query.findAxis(settings.axis, 1);
  if (!axis)
    return;
  SmallVector<Window, 3> windows(query.bottoms[0].size() - *axis - 1);
  if (!readWindows(windows, query) || !query.unifyBottoms())
    return;

  Dim outputs = settings.numOutput.asInt();
  Dim channels = std::exchange(query.tops[0][*axis], outputs);
  Dim groups = settings.group ? settings.group.asInt() : 1;
  if (channels % groups != 0)
    return query.refuse("its {} channels do not divide into {} groups",
                        channels, groups);
  Dim weights = multiply(outputs, channels / groups);
  for (const Window &window : windows)
    weights = multiply(weights, window.kernel);
  query.setWeights(weights);

  bool isTransposed = query.layer.family() == Family::Deconvolution;
  auto slide = [&](Dim size, const Window &window) {
    if (isTransposed)
      return window.stride * (size - 1) + window.span() - 2 * window.pad;
    // Rounding toward zero lets a kernel overhang by less than its stride.
    return (size + 2 * window.pad - window.span()) / window.stride + 1;
  };
  slideWindows(windows, slide, query);
}

static void inferPooling(ShapeQuery &query) {
  const Settings &settings = query.settings;
  Shape bottom = query.bottoms[0];
  // A fork that has made the kernel a list pools any number of axes.
  const schema::Field *kernel = settings.kernelSizes.field();
  if ((bottom.size() != 4 && kernel && kernel->isRepeated) ||
      !query.requireRank(4, 4))
    return;
  if (settings.globalPooling.asBool())
    return query.tops.push_back({bottom[0], bottom[1], 1, 1});
  std::array<Window, 2> windows{};
  if (!readWindows(windows, query))
    return;

  bool roundsDown = settings.message["round_mode"].enumName() == "FLOOR";
  bool isPadded = windows[0].pad || windows[1].pad;
  auto slide = [&](Dim size, const Window &window) {
    Dim room = size + 2 * window.pad - window.kernel;
    Dim steps = roundsDown ? llvm::divideFloorSigned(room, window.stride)
                           : llvm::divideCeilSigned(room, window.stride);
    // The last window may not start in the padding.
    bool dropsLast = isPadded && steps * window.stride >= size + window.pad;
    return dropsLast ? steps : steps + 1;
  };
  query.tops.emplace_back(bottom);
  slideWindows(windows, slide, query);
}

ArrayRef<ShapeFunction> windowShapeFunctions() {
  static constexpr ShapeFunction functions[] = {
      {"Convolution", inferConvolution},
      {"Deconvolution", inferConvolution},
      {"Pooling", inferPooling}};
  return functions;
}
} // namespace cfgc::dialect::caffe
