# CPack runs this on the staged files. It moves those that Debian keeps elsewhere.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
  file(COPY_FILE "${share}/doc/cfgc/NOTICE" "${share}/doc/cfgc/copyright")
  execute_process(COMMAND gzip -9n "${share}/man/man1/cfgc.1" COMMAND_ERROR_IS_FATAL ANY)
endif()
