# Python runs a zip file that follows a `#!` line, so the modules ship as one
# program. It is made now, since the imported target cfgc::cfgc-lit names it.
file(GLOB modules RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS
  *.py cfgc_lit/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${modules})

set(program ${PROJECT_BINARY_DIR}/bin/cfgc-lit)
set(archive ${CMAKE_CURRENT_BINARY_DIR}/modules.zip)
set(first_line ${CMAKE_CURRENT_BINARY_DIR}/first-line)
file(WRITE ${first_line} "#!/usr/bin/env python3\n")
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
execute_process(
  COMMAND ${CMAKE_COMMAND} -E tar cf ${archive} --format=zip
          --mtime=2000-01-01UTC ${modules}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${first_line} ${archive}
  OUTPUT_FILE ${program} COMMAND_ERROR_IS_FATAL ANY)
file(CHMOD ${program} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
  GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

add_custom_target(cfgc-lit ALL DEPENDS ${program})
