//===- DescriptorSet.h - Reading a binary `FileDescriptorSet` -------------===//
#pragma once

#include "cfgc/Syntax/Proto.h"

namespace cfgc::schema {
struct DescribedFile {
  StringRef name;
  syntax::proto::File tree;
};

/// The files of the set, as if they had been parsed. None after an error.
std::deque<DescribedFile> readDescriptorSet(SourceBuffer &buffer,
                                            syntax::ParseContext context);
} // namespace cfgc::schema
