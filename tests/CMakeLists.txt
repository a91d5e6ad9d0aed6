find_package(GTest REQUIRED)
include(GoogleTest)

# The first Python on the path may be a private one, without the distribution's packages.
function(bandwright_can_run_tests result python)
  execute_process(COMMAND ${python} -c "import numpy, pytest" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(BANDWRIGHT_PYTHON python3 HINTS /usr/bin VALIDATOR bandwright_can_run_tests REQUIRED
  DOC "A Python that has pytest and NumPy")

function(bandwright_test_program target)
  add_executable(${target} ${ARGN})
  # Tests are mostly assertions, which are slow to optimise and quick to run.
  target_compile_options(${target} PRIVATE ${BANDWRIGHT_GLUE_LEVEL})
  target_link_libraries(${target} PRIVATE bandwright_settings GTest::gmock_main)
  bandwright_precompile(${target} test <random> <gmock/gmock.h>)
endfunction()

# An empty one comes first, so that its headers are precompiled with no definition that another lacks.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
bandwright_test_program(test_headers ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)

# bandwright_test(NAME SOURCES ... [USES ...]) makes the GoogleTest program NAME_tests.
# Suites whose names begin with "Slow" get the label `slow`, which only `scripts/test --full` runs. So does the
# engine's second round on OpenCL, for which every kernel is compiled again.
function(bandwright_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;USES")
  bandwright_test_program(${name}_tests ${test_SOURCES})
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_tests PRIVATE BANDWRIGHT_SHARED_DATA="${PROJECT_SOURCE_DIR}/../shared/data")
  target_link_libraries(${name}_tests PRIVATE ${test_USES})
  set(environment "BANDWRIGHT_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache")
  set(slow "Slow*:Conformance/*/opencl_small")
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER "-${slow}"
    PROPERTIES ENVIRONMENT ${environment})
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER "${slow}"
    PROPERTIES ENVIRONMENT ${environment} LABELS slow)
endfunction()

foreach(area layering chart embedding examples packaging surface engine fft image run api gpu audio live)
  add_subdirectory(${area})
endforeach()
if(BANDWRIGHT_MODULE)
  add_subdirectory(python)
endif()
if(BANDWRIGHT_COMMAND)
  add_subdirectory(files)
  add_subdirectory(cli)
endif()
