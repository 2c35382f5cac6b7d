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
  # The start-up code of a static program registers the unwind tables, and reads
  # every function's entry for that. It skips a function that is null, and the
  # unwinder then finds the entries through the linker's index.
  target_link_options(cfgc PRIVATE LINKER:--eh-frame-hdr)
  foreach(function __register_frame_info __deregister_frame_info)
    target_link_options(cfgc PRIVATE
      LINKER:--wrap=${function},--defsym=__wrap_${function}=0)
  endforeach()
endif()

add_subdirectory(cfgc-lit)
