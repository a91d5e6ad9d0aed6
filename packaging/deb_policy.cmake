# Run by CPack on the staged files: what Debian's policy asks for beyond `cmake --install`.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
execute_process(COMMAND gzip -9 --no-name ${share}/man/man1/bandwright.1 COMMAND_ERROR_IS_FATAL ANY)

set(documents ${share}/doc/bandwright)
file(COPY_FILE ${documents}/LICENSE ${documents}/copyright)
# Libraries of headers alone are compiled into the command, so their notices go with it.
foreach(package libcli11-dev nlohmann-json3-dev)
  file(READ /usr/share/doc/${package}/copyright notice)
  file(APPEND ${documents}/copyright "\n\nThe command contains code from ${package}:\n\n${notice}")
endforeach()
