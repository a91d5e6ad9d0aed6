# The manual page and the completion, written from the command's own options by a program that is not installed.
add_executable(bandwright_describe completion.cpp main.cpp manual_page.cpp
  $<FILTER:$<TARGET_OBJECTS:bandwright_command>,EXCLUDE,/main\\.cpp\\.o$>)
add_dependencies(bandwright_describe bandwright_command)
set_target_properties(bandwright_describe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(bandwright_describe PRIVATE ..)
target_compile_options(bandwright_describe PRIVATE $<$<CONFIG:Release>:${BANDWRIGHT_GLUE_LEVEL}>)
get_target_property(libraries bandwright_command LINK_LIBRARIES)
target_link_libraries(bandwright_describe PRIVATE ${libraries})

configure_file(bandwright.1.in bandwright.1.in @ONLY)
set(frames ${CMAKE_CURRENT_BINARY_DIR}/bandwright.1.in ${CMAKE_CURRENT_SOURCE_DIR}/completion.bash.in)
add_custom_command(OUTPUT bandwright.1 completion.bash
  COMMAND bandwright_describe ${frames}
  DEPENDS bandwright_describe ${frames}
  COMMENT "Writing the manual page and the completion")
add_custom_target(bandwright_manual ALL DEPENDS bandwright.1 completion.bash)
