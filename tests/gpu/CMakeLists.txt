bandwright_test(gpu
  SOURCES backend_test.cpp cuda_test.cpp image_grid_test.cpp kernel_cache_test.cpp nvrtc_test.cpp opencl_test.cpp
          runtime_test.cpp
  USES bandwright_cuda bandwright_opencl)

find_path(BANDWRIGHT_CUDA_INCLUDE_DIR nvrtc.h
  HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES include
  DOC "The CUDA toolkit's headers, against which a test checks our declarations")
if(BANDWRIGHT_CUDA_INCLUDE_DIR AND EXISTS ${BANDWRIGHT_CUDA_INCLUDE_DIR}/cuda.h)
  target_sources(gpu_tests PRIVATE cuda_declarations_test.cpp)
  target_include_directories(gpu_tests SYSTEM PRIVATE ${BANDWRIGHT_CUDA_INCLUDE_DIR})
else()
  message(STATUS "No CUDA toolkit: our declarations of its API will not be checked")
endif()
