# bandwright_python_test(NAME MARKERS PATH) runs the tests under PATH that match MARKERS.
function(bandwright_python_test name markers path)
  add_test(NAME python.${name} COMMAND ${Python_EXECUTABLE} -m pytest -rs -m ${markers} ${path}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python BANDWRIGHT_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache)
  if(BANDWRIGHT_COMMAND)
    list(APPEND environment BANDWRIGHT=$<TARGET_FILE:bandwright_command>)
  endif()
  set_tests_properties(python.${name} PROPERTIES ENVIRONMENT "${environment}")
endfunction()

# Status 5 says that a file has only slow tests.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(file IN LISTS files)
  string(REGEX REPLACE "^test_(.*)\\.py$" "\\1" name ${file})
  bandwright_python_test(${name} "not slow" ${file})
  set_tests_properties(python.${name} PROPERTIES SKIP_RETURN_CODE 5)
endforeach()
bandwright_python_test(slow slow .)
set_tests_properties(python.slow PROPERTIES LABELS slow)
