# What `cmake --install` and CPack ship. No file holds the prefix, so an
# installed tree can be moved.
set(staging ${PROJECT_BINARY_DIR}/staging)

install(TARGETS cfgc)
install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/cfgc-lit tools/git-cfgc-diff TYPE BIN)

file(RELATIVE_PATH tools_from_package
  ${CMAKE_INSTALL_FULL_DATADIR}/cmake/cfgc ${CMAKE_INSTALL_FULL_BINDIR})
cfgc_write_package(${staging}/cmake/cfgc ${tools_from_package})
install(DIRECTORY ${staging}/cmake/cfgc DESTINATION ${CMAKE_INSTALL_DATADIR}/cmake)

install(FILES tools/gdb/cfgc_printers.py DESTINATION ${CMAKE_INSTALL_DATADIR}/cfgc/gdb)
install(DIRECTORY bazel DESTINATION ${CMAKE_INSTALL_DATADIR}/cfgc)

install(FILES LICENSE NOTICE TYPE DOC)
install(DIRECTORY licenses/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/manual)

# Installs what cfgc prints for an option. That runs while installing, so that
# a build of the `cfgc` target alone can be installed.
function(cfgc_install_printed option destination)
  cmake_path(GET destination FILENAME name)
  cmake_path(GET destination PARENT_PATH directory)
  set(program $<TARGET_FILE:cfgc>)
  if(CFGC_EXECUTABLE)
    set(program ${CFGC_EXECUTABLE})
  elseif(CMAKE_CROSSCOMPILING_EMULATOR)
    set(emulator "[[${CMAKE_CROSSCOMPILING_EMULATOR}]]")
  elseif(CMAKE_CROSSCOMPILING)
    message(STATUS "Without CFGC_EXECUTABLE, ${destination} is not installed")
    return()
  endif()
  install(CODE "execute_process(COMMAND ${emulator} [[${program}]] ${option}
    OUTPUT_FILE [[${staging}/${name}]] COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${staging}/${name} DESTINATION ${directory})
endfunction()

cfgc_install_printed(--generate=man ${CMAKE_INSTALL_MANDIR}/man1/cfgc.1)
cfgc_install_printed(--generate=bash
  ${CMAKE_INSTALL_DATADIR}/bash-completion/completions/cfgc)
cfgc_install_printed(--generate=zsh ${CMAKE_INSTALL_DATADIR}/zsh/site-functions/_cfgc)

if(PROJECT_IS_TOP_LEVEL)
  string(TOLOWER "cfgc-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
    CPACK_PACKAGE_FILE_NAME)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The cfgc developers")
  set(CPACK_PACKAGE_DESCRIPTION
"cfgc checks protobuf text format and related configs against their schemas,
and turns them into canonical JSON or constexpr C++ headers.")
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  # CPack would ask dpkg, which may be missing, and knows nothing of a cross build.
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE amd64)
  elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE arm64)
  endif()
  # Only cfgc-lit needs these.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS llvm-dev)
  include(CPack)
endif()
