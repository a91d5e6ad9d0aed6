# The first Python on the path may be a private one, without the distribution's packages.
function(bandwright_has_pytest result python)
  execute_process(COMMAND ${python} -c "import pytest" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(BANDWRIGHT_PYTEST_PYTHON python3 HINTS /usr/bin VALIDATOR bandwright_has_pytest REQUIRED)

add_test(NAME layering
  COMMAND ${BANDWRIGHT_PYTEST_PYTHON} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
