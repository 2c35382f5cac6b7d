//===- AcceleratorRules.cpp - Rules on execution accelerators -------------===//
#include "BackendSettings.h"

namespace cfgc::dialect::triton {
static constexpr StringRef precisions[] = {"FP32", "FP16", "BF16", "INT8"};

/// All that the ONNX Runtime backend lets through to TensorRT.
static constexpr Setting tensorRTAcceleratorSettings[] = {
    {"precision_mode", {.words = precisions}},
    {"max_workspace_size_bytes", anyInteger},
    {"int8_calibration_table_name"},
    {"int8_use_native_calibration_table", anyFlag},
    {"trt_auxiliary_streams", anyInteger},
    {"trt_build_heuristics_enable", anyFlag},
    {"trt_builder_optimization_level", anyInteger},
    {"trt_context_memory_sharing_enable", anyFlag},
    {"trt_cuda_graph_enable", anyFlag},
    {"trt_detailed_build_log", anyFlag},
    {"trt_dla_core", anyInteger},
    {"trt_dla_enable", anyFlag},
    {"trt_dump_ep_context_model", anyFlag},
    {"trt_dump_subgraphs", anyFlag},
    {"trt_engine_cache_enable", anyFlag},
    {"trt_engine_cache_path"},
    {"trt_engine_cache_prefix"},
    {"trt_ep_context_embed_mode", anyInteger},
    {"trt_ep_context_file_path"},
    {"trt_extra_plugin_lib_paths"},
    {"trt_force_sequential_engine_build", anyFlag},
    {"trt_force_timing_cache", anyFlag},
    {"trt_layer_norm_fp32_fallback", anyFlag},
    {"trt_max_partition_iterations", anyInteger},
    {"trt_min_subgraph_size", anyInteger},
    {"trt_profile_max_shapes"},
    {"trt_profile_min_shapes"},
    {"trt_profile_opt_shapes"},
    {"trt_sparsity_enable", anyFlag},
    {"trt_tactic_sources"},
    {"trt_timing_cache_enable", anyFlag},
    {"trt_timing_cache_path"}};

/// One accelerator serves all groups. Most backends can still mix CPU and GPU
/// instances, but TensorFlow cannot.
static void checkAcceleratorUsed(const Config &config, ir::Value accelerator,
                                 DiagnosticEngine &diags) {
  ir::Values groups = config.all("instance_group");
  auto isOnCpu = [](ir::Value group) {
    return group["kind"].enumName() == "KIND_CPU";
  };
  auto onCpu = llvm::find_if(groups, isOnCpu);
  bool areAllOnCpu = llvm::all_of(groups, isOnCpu);
  if (onCpu != groups.end() && (areAllOnCpu || config.backend == "tensorflow"))
    diags
        .report(accelerator.loc(), rule::AcceleratorOnCpu,
                "the GPU accelerator '{}' {}", accelerator["name"].asString(),
                areAllOnCpu
                    ? "is not used, because all instances run on the CPU"
                    : "does not work for TensorFlow's instances on the CPU")
        .note((*onCpu)["kind"].loc(), "KIND_CPU is set here");
}

static void checkAcceleratorName(ir::Value accelerator, StringRef device,
                                 ArrayRef<StringRef> known, Severity severity,
                                 DiagnosticEngine &diags) {
  ir::Value name = accelerator["name"];
  StringRef written = name.asString();
  if (isText(name.field()) && !llvm::is_contained(known, written) &&
      !hasPlaceholder(written))
    diags
        .report(locOr(name, accelerator), rule::Accelerator, severity,
                "backend 'onnxruntime' has no {} accelerator '{}', only {}",
                device, written, joinQuoted(known, "and"))
        .suggest(written, known);
}

static void checkTensorRTAccelerator(ir::Value accelerator, Severity severity,
                                     DiagnosticEngine &diags) {
  ArrayRef<Setting> settings = tensorRTAcceleratorSettings;
  for (ir::Value entry : entries(accelerator.all("parameters"))) {
    StringRef key = entry.key().asString();
    if (const Setting *setting = findSetting(settings, key))
      checkSetting(*setting, entry.mapped(), entry, rule::Accelerator, severity,
                   diags);
    else if (!hasPlaceholder(key))
      diags
          .report(entry.key().loc(), rule::Accelerator, severity,
                  "the accelerator 'tensorrt' has no parameter '{}'", key)
          .suggest(key, llvm::map_range(settings, std::mem_fn(&Setting::key)));
  }
}

void checkAccelerators(const Config &config, DiagnosticEngine &diags) {
  ir::Value accelerators = config["optimization"]["execution_accelerators"];
  ir::Values onGpu = accelerators.all("gpu_execution_accelerator");
  if (!onGpu.empty())
    checkAcceleratorUsed(config, onGpu.front(), diags);
  if (config.backend != "onnxruntime" || !accelerators)
    return;

  Severity severity = gpuSettingSeverity(config);
  for (ir::Value accelerator : onGpu) {
    checkAcceleratorName(accelerator, "GPU", {"tensorrt", "cuda"}, severity,
                         diags);
    if (accelerator["name"].asString() == "tensorrt")
      checkTensorRTAccelerator(accelerator, severity, diags);
  }
  for (ir::Value accelerator : accelerators.all("cpu_execution_accelerator"))
    checkAcceleratorName(accelerator, "CPU", {"openvino"}, Severity::Error,
                         diags);
}
} // namespace cfgc::dialect::triton
