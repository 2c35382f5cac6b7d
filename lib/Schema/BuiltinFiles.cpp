//===- BuiltinFiles.cpp - The `.proto` files that need no `-I` ------------===//
#include "cfgc/Schema/BuiltinFiles.h"

using namespace cfgc;

static constexpr schema::BuiltinFile files[] = {
    {
        "google/protobuf/any.proto",
#include "WellKnown/google/protobuf/any.proto.inc"
    },
    {
        "google/protobuf/api.proto",
#include "WellKnown/google/protobuf/api.proto.inc"
    },
    {
        "google/protobuf/cpp_features.proto",
#include "WellKnown/google/protobuf/cpp_features.proto.inc"
    },
    {
        "google/protobuf/descriptor.proto",
#include "WellKnown/google/protobuf/descriptor.proto.inc"
    },
    {
        "google/protobuf/duration.proto",
#include "WellKnown/google/protobuf/duration.proto.inc"
    },
    {
        "google/protobuf/empty.proto",
#include "WellKnown/google/protobuf/empty.proto.inc"
    },
    {
        "google/protobuf/field_mask.proto",
#include "WellKnown/google/protobuf/field_mask.proto.inc"
    },
    {
        "google/protobuf/go_features.proto",
#include "WellKnown/google/protobuf/go_features.proto.inc"
    },
    {
        "google/protobuf/java_features.proto",
#include "WellKnown/google/protobuf/java_features.proto.inc"
    },
    {
        "google/protobuf/source_context.proto",
#include "WellKnown/google/protobuf/source_context.proto.inc"
    },
    {
        "google/protobuf/struct.proto",
#include "WellKnown/google/protobuf/struct.proto.inc"
    },
    {
        "google/protobuf/timestamp.proto",
#include "WellKnown/google/protobuf/timestamp.proto.inc"
    },
    {
        "google/protobuf/type.proto",
#include "WellKnown/google/protobuf/type.proto.inc"
    },
    {
        "google/protobuf/wrappers.proto",
#include "WellKnown/google/protobuf/wrappers.proto.inc"
    },
};

ArrayRef<schema::BuiltinFile> schema::builtinFiles() { return files; }
