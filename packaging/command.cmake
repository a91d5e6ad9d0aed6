# The command, which has the engine linked in, and its documentation.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME command)

set_target_properties(bandwright_command PROPERTIES INSTALL_RPATH_USE_LINK_PATH TRUE)
install(TARGETS bandwright_command)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
if(TARGET bandwright_manual)
  set(manual ${PROJECT_BINARY_DIR}/cli/manual)
  install(FILES ${manual}/bandwright.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${manual}/completion.bash RENAME bandwright
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
