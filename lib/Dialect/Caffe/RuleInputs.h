//===- RuleInputs.h - The fields on which each rule depends ---------------===//
#pragma once

#include "Caffe.h"

namespace cfgc::dialect::caffe::inputs {
using namespace rule;

/// These read only the part of the config that they point into.
inline constexpr const Rule *localRules[] = {
    &CaffeBlobCount,    &CaffeFiller,     &CaffeIncludeExclude,
    &CaffeKernel,       &CaffeLayerParam, &CaffeMissingType,
    &CaffeNumOutput,    &CaffePad,        &CaffeParamCount,
    &CaffeSolverValue,  &CaffeStride,     &CaffeUnknownType,
    &CaffeUnsafeInPlace};

inline constexpr const Rule *graph[] = {
    &CaffeDuplicateLayer, &CaffeDuplicateTop, &CaffeInPlace,
    &CaffeListLength,     &CaffeSharedParam,  &CaffeUnknownBottom};

inline constexpr const Rule *weights[] = {&CaffeSharedParam};
inline constexpr const Rule *netInputs[] = {&CaffeInputDim, &CaffeInputShape};
inline constexpr const Rule *nets[] = {&CaffeSolverNet, &CaffeSolverTest};
inline constexpr const Rule *tests[] = {&CaffeSolverTest};
inline constexpr const Rule *schedule[] = {&CaffeLrPolicy, &CaffeLrSchedule};
inline constexpr const Rule *solverType[] = {&CaffeSolverType};

inline constexpr RuleInputs table[] = {
    {"", localRules},
    {"input input_dim input_shape state layers layer.name layer.type "
     "layer.top layer.bottom layer.include layer.exclude layer.phase "
     "net_param train_net_param test_net_param",
     graph},
    {"layer.param", weights},
    {"input input_dim input_shape net_param train_net_param test_net_param",
     netInputs},
    {"net net_param train_net train_net_param", nets},
    {"test_net test_net_param test_iter test_state test_interval", tests},
    {"lr_policy max_iter gamma stepsize stepvalue", schedule},
    {"type solver_type momentum rms_decay", solverType}};
} // namespace cfgc::dialect::caffe::inputs
