cmake_minimum_required(VERSION 3.25)
project(cfgc VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "A compiler for the config files of ML infrastructure")

option(CFGC_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(CFGC_STATIC "Link a fully static executable" ${LINUX})
option(CFGC_UNITY "Compile the files of a folder as one" ON)
option(CFGC_BUILD_TESTS "Add the test targets" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/modules/Dependencies.cmake)
include(cmake/modules/AddCfgc.cmake)

add_subdirectory(utils/parsergen)
add_subdirectory(lib)
add_subdirectory(tools)
include(cmake/Package.cmake)
if(CFGC_BUILD_TESTS)
  add_subdirectory(test)
endif()
