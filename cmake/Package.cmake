# The CMake package in its three forms: for a project that adds cfgc as a
# subdirectory, in the build tree, and installed.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_executable(cfgc::cfgc ALIAS cfgc)
add_executable(cfgc::cfgc-lit IMPORTED GLOBAL)
set_property(TARGET cfgc::cfgc-lit PROPERTY
  IMPORTED_LOCATION ${PROJECT_BINARY_DIR}/bin/cfgc-lit)
include(${CMAKE_CURRENT_LIST_DIR}/cfgcFunctions.cmake)

# Writes the package's files to a directory, from which a path leads to the tools.
function(cfgc_write_package directory tools_from_package)
  set(source ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  configure_file(${source}/cfgcConfig.cmake.in ${directory}/cfgcConfig.cmake @ONLY)
  configure_file(${source}/cfgcFunctions.cmake ${directory}/ COPYONLY)
  write_basic_package_version_file(${directory}/cfgcConfigVersion.cmake
    COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
endfunction()

cfgc_write_package(${PROJECT_BINARY_DIR}/share/cmake/cfgc ../../../bin)

option(CFGC_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
if(CFGC_INSTALL)
  include(${CMAKE_CURRENT_LIST_DIR}/Install.cmake)
endif()
