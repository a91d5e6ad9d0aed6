# Optimised, because the reference convolution is in it.
add_library(bandwright_test_support STATIC
  ../support/guarded_device.cpp ../support/jobs.cpp ../support/signals.cpp ../support/targets.cpp)
target_include_directories(bandwright_test_support PUBLIC ..)
target_link_libraries(bandwright_test_support PUBLIC bandwright_audio bandwright_cpu bandwright_gpu GTest::gtest)

bandwright_test(engine
  SOURCES chains_test.cpp convolution_test.cpp kernel_kinds_test.cpp long_filters_test.cpp planning_test.cpp
          samples_test.cpp stream_test.cpp sweeps_test.cpp
  USES bandwright_test_support)

# bandwright_test_under_oclgrind(NAME SUITE TEST ...) runs those tests of NAME_tests once more, in a simulator
# that looks for races and stray accesses.
find_program(OCLGRIND oclgrind)
function(bandwright_test_under_oclgrind name suite)
  foreach(kind ${ARGN})
    add_test(NAME OpenClUnderOclgrind.${kind}
      COMMAND ${CMAKE_COMMAND} -DOCLGRIND=${OCLGRIND} -DPROGRAM=$<TARGET_FILE:${name}_tests>
              -DFILTER=${suite}.${kind} -DLOG=${CMAKE_CURRENT_BINARY_DIR}/${kind}.log
              -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/under_oclgrind.cmake)
    if(NOT OCLGRIND)
      set_tests_properties(OpenClUnderOclgrind.${kind} PROPERTIES DISABLED ON)
    endif()
    set_tests_properties(OpenClUnderOclgrind.${kind} PROPERTIES
      ENVIRONMENT BANDWRIGHT_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache)
  endforeach()
endfunction()

bandwright_test_under_oclgrind(engine OpenClKernelKinds
  FusedWithTheSpectrumInLocalMemory FusedWithExchangesInRounds Partitioned SplitIntoRows
  DecodeMixShapeAndEncode)
