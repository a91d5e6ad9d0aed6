bandwright_test(api SOURCES convolver_test.cpp USES bandwright::bandwright)
# A program of its own, since it replaces operator new.
bandwright_test(allocation SOURCES allocation_test.cpp ../support/allocation_count.cpp USES bandwright::bandwright)

find_package(CUDAToolkit QUIET)
if(CUDAToolkit_FOUND)
  target_sources(api_tests PRIVATE cuda_memory_test.cpp)
  target_link_libraries(api_tests PRIVATE CUDA::cudart_static)
else()
  message(STATUS "No CUDA toolkit: the tests of the caller's CUDA memory are left out")
endif()
