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
  # GCC's start-up code would index every function for unwinding, in a fifth of
  # a small config's time. It skips that if these weak symbols are undefined, and
  # the unwinder then uses the linker's index.
  target_link_options(cfgc PRIVATE LINKER:--eh-frame-hdr
    LINKER:--wrap=__register_frame_info,--wrap=__deregister_frame_info)
endif()

add_subdirectory(cfgc-lit)
