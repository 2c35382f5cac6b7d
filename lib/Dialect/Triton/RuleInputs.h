//===- RuleInputs.h - The fields on which each rule depends ---------------===//
#pragma once

#include "Triton.h"

namespace cfgc::dialect::triton::inputs {
using namespace rule;

/// These read only the part of the config that they point into.
inline constexpr const Rule *localRules[] = {
    &BadDim,           &BatchInputType,   &BatchSourceCount, &BatchStrategy,
    &BatchTargetTwice, &ControlKindTwice, &ControlName,      &ControlValues,
    &CorridType,       &DuplicateGroup,   &DuplicateInput,   &DuplicateOutput,
    &DuplicateState,   &DuplicateValue,   &DuplicateWarmup,  &GroupCount,
    &GroupGpus,        &GroupProfile,     &ImageFormat,      &InitialState,
    &LabelOutside,     &MaxBatchSize,     &MetricControl,    &NameMismatch,
    &NonLinearDims,    &Placeholder,      &ReshapeMismatch,  &SlotUtilization,
    &StepIncomplete,   &StepVersion,      &StepVersionUnset, &TensorName,
    &UnknownModel,     &VersionPolicy};

inline constexpr const Rule *backend[] = {
    &Accelerator,        &AcceleratorOnCpu, &BackendName,     &BatchingOff,
    &BatchUnknownTensor, &EnsembleBackend,  &EnsembleField,   &EnsembleNoSteps,
    &EnsemblePlatform,   &GroupKind,        &MissingDataType, &MissingDims,
    &NoBackend,          &OptionalInput,    &ParameterKey,    &ParameterMissing,
    &ParameterValue,     &PlatformMismatch, &PyTorchType,     &ResponseCache,
    &ScalarReshape,      &TensorRTOnly,     &UnknownPlatform, &VllmSetting,
    &WarmupInput,        &WarmupSkipped};

inline constexpr const Rule *batchSize[] = {
    &BatchingOff, &OptionalInput, &PreferredBatchSize, &ScalarReshape};

inline constexpr const Rule *batcher[] = {&PreserveOrdering, &PriorityLevel};

inline constexpr const Rule *groups[] = {&Accelerator, &AcceleratorOnCpu,
                                         &ParameterValue, &WarmupInput,
                                         &WarmupSkipped};

inline constexpr const Rule *parameters[] = {&ParameterKey, &ParameterMissing,
                                             &ParameterValue};

inline constexpr const Rule *steps[] = {
    &BackendName, &EnsembleNoSteps, &InputUnused,     &NeverRead,
    &NoBackend,   &NoSource,        &OutputUnwritten, &PlatformMismatch,
    &StepCycle,   &UnknownPlatform, &WrittenTwice};

inline constexpr const Rule *tensorNames[] = {
    &BatchUnknownTensor, &InputUnused, &NeverRead,   &NoSource,
    &OutputUnwritten,    &StepCycle,   &WrittenTwice};

inline constexpr const Rule *versions[] = {&NoVersion, &VersionAbsent};

inline constexpr RuleInputs table[] = {
    {"", localRules},
    {"backend platform default_model_filename runtime", backend},
    {"max_batch_size", batchSize},
    {"dynamic_batching", batcher},
    {"instance_group", groups},
    {"parameters", parameters},
    {"ensemble_scheduling", steps},
    {"input.name output.name", tensorNames},
    {"version_policy model_repository_agents", versions}};
} // namespace cfgc::dialect::triton::inputs
