add_cfgc_library(cfgcBasic
  Arena.cpp ByteCodecs.cpp ByteCodecsAvx2.cpp Diagnostics.cpp FileSystem.cpp
  FileWindow.cpp Format.cpp Glob.cpp Host.cpp Numbers.cpp Parallel.cpp
  Repeats.cpp Rules.cpp SourceLines.cpp SourceManager.cpp StatusCache.cpp
  Suggest.cpp
  TextOverlay.cpp Time.cpp Unicode.cpp Wording.cpp)

# The file is optimized in every build; ByteCodecLoops.h says why it must inline.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mavx2 CFGC_HAS_AVX2)
set_source_files_properties(ByteCodecsAvx2.cpp PROPERTIES
  COMPILE_OPTIONS "-O2;$<$<BOOL:${CFGC_HAS_AVX2}>:-mavx2>"
  SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
