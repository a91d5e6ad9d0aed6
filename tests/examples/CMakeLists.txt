# Each C++ example checks its own result.
get_directory_property(examples DIRECTORY ${PROJECT_SOURCE_DIR}/examples BUILDSYSTEM_TARGETS)
foreach(example IN LISTS examples)
  target_compile_options(${example} PRIVATE $<TARGET_PROPERTY:bandwright_settings,INTERFACE_COMPILE_OPTIONS>)
  add_test(NAME ${example} COMMAND ${example})
endforeach()
