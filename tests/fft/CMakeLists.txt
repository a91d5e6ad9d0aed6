# Optimised, because the oracle is in it.
add_library(bandwright_fft_test_support STATIC
  conformance.cpp exact_dft.cpp oracle.cpp placed_arrays.cpp problems.cpp)
target_link_libraries(bandwright_fft_test_support PUBLIC bandwright_test_support bandwright_fft)

bandwright_test(fft
  SOURCES algorithms_test.cpp cpu_lengths_test.cpp errors_test.cpp huge_test.cpp interface_test.cpp
          kernel_kinds_test.cpp known_faults_test.cpp oracle_test.cpp plan_cache_test.cpp planning_test.cpp
          properties_test.cpp tandem_test.cpp
  USES bandwright_fft_test_support bandwright::bandwright)

bandwright_test_under_oclgrind(fft OpenClTransformKinds
  Rows Columns TwiddledAndTransposed Filtered HalfSpectrum EvenThenOdd)

find_package(CUDAToolkit QUIET)
if(CUDAToolkit_FOUND)
  target_sources(fft_tests PRIVATE cuda_memory_test.cpp)
  target_link_libraries(fft_tests PRIVATE CUDA::cudart_static)
endif()
