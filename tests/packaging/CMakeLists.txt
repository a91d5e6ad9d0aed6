set(environment
  "BUILD=${PROJECT_BINARY_DIR}" "VERSION=${PROJECT_VERSION}" "CMAKE=${CMAKE_COMMAND}"
  "CMAKE_GENERATOR=${CMAKE_GENERATOR}" "CXX=${CMAKE_CXX_COMPILER}" "CXXFLAGS=${CMAKE_CXX_FLAGS}")

# bandwright_packaging_test(NAME [PROPERTY VALUE ...]) runs test_NAME.py.
function(bandwright_packaging_test name)
  add_test(NAME packaging.${name} COMMAND ${BANDWRIGHT_PYTHON} -B -m pytest -q -rs -p no:cacheprovider
    ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(packaging.${name} PROPERTIES ENVIRONMENT "${environment}" ${ARGN})
endfunction()

# Sanitizers make no difference to what is found.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  bandwright_packaging_test(requirements)
  bandwright_packaging_test(wheel LABELS slow TIMEOUT 3600)
endif()
if(BANDWRIGHT_INSTALL)
  bandwright_packaging_test(library)
endif()
if(TARGET bandwright_manual)
  bandwright_packaging_test(command)
  bandwright_packaging_test(deb LABELS slow)
endif()
