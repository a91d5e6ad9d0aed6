set(BANDWRIGHT_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python that has pytest, SciPy and scikit-image")

# Tests preload these to make faults.
foreach(library pretend_opencl pretend_system)
  add_library(${library} MODULE ${library}.cpp)
  target_link_libraries(${library} PRIVATE bandwright_settings ${CMAKE_DL_LIBS})
  # They run before a sanitizer has started.
  target_compile_options(${library} PRIVATE -fno-sanitize=all)
  set_target_properties(${library} PROPERTIES CXX_VISIBILITY_PRESET default)
endforeach()

# bandwright_pytest(NAME MARKERS PATH) runs the tests under PATH that match MARKERS.
function(bandwright_pytest name markers path)
  add_test(NAME cli.${name} COMMAND ${BANDWRIGHT_PYTHON} -m pytest -rs -m ${markers} ${path}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST cli.${name} PROPERTY ENVIRONMENT
    BANDWRIGHT=$<TARGET_FILE:bandwright_command> BANDWRIGHT_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache
    PRETEND_OPENCL=$<TARGET_FILE:pretend_opencl> PRETEND_SYSTEM=$<TARGET_FILE:pretend_system>)
endfunction()

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(file IN LISTS files)
  string(REGEX REPLACE "^test_(.*)\\.py$" "\\1" name ${file})
  bandwright_pytest(${name} "not slow" ${file})
endforeach()
bandwright_pytest(slow slow .)
set_tests_properties(cli.slow PROPERTIES LABELS slow)
