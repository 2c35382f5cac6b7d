add_cfgc_executable(cfgc cfgc/main.cpp LINK_LIBS cfgcDriver)
if(CFGC_STATIC AND NOT CFGC_SANITIZE)
  # Loading shared libraries would take longer than compiling a small config.
  target_link_options(cfgc PRIVATE -static)
  # LLVM expands `~` through these, which need shared libraries. cfgc never asks
  # it to.
  foreach(function getpwnam_r getpwuid_r)
    target_link_options(cfgc PRIVATE
      LINKER:--wrap=${function},--defsym=__wrap_${function}=abort)
  endforeach()
endif()

add_subdirectory(cfgc-lit)
