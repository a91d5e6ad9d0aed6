add_library(bandwright_bench_support STATIC
  programs/convolution_job.cpp programs/fft_lengths.cpp programs/image_job.cpp programs/image_reference.cpp
  programs/measurement.cpp programs/peer_table.cpp)
target_include_directories(bandwright_bench_support PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(bandwright_bench_support PRIVATE bandwright_settings)

# Our side loads its drivers at run time, so only the peer needs the CUDA toolkit.
add_executable(convolution_bench programs/convolution.cpp)
target_link_libraries(convolution_bench PRIVATE bandwright_bench_support bandwright_audio)

add_executable(host_convolution_bench programs/host_convolution.cpp)
target_link_libraries(host_convolution_bench PRIVATE bandwright_bench_support bandwright_audio)

add_executable(image_bench programs/image.cpp)
target_link_libraries(image_bench PRIVATE bandwright_bench_support bandwright_image)

add_executable(deconvolution_bench programs/deconvolution.cpp)
target_link_libraries(deconvolution_bench PRIVATE bandwright_bench_support bandwright_image)

add_executable(cpu_image_bench programs/cpu_image.cpp)
target_link_libraries(cpu_image_bench PRIVATE bandwright_bench_support bandwright_settings bandwright::bandwright)

add_executable(cpu_rates_bench programs/cpu_rates.cpp)
target_include_directories(cpu_rates_bench PRIVATE programs)
target_link_libraries(cpu_rates_bench PRIVATE bandwright_bench_support bandwright_cpu bandwright::bandwright)

if(TARGET bandwright_live)
  add_executable(live_bench programs/live.cpp)
  target_link_libraries(live_bench PRIVATE bandwright_bench_support bandwright_live)
endif()

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(FFTW QUIET IMPORTED_TARGET fftw3f fftw3)
endif()
if(FFTW_FOUND)
  add_executable(fftw_fft_bench programs/fftw_fft.cpp programs/mkl.cpp)
  target_link_libraries(fftw_fft_bench PRIVATE
    bandwright_bench_support bandwright_settings bandwright::bandwright PkgConfig::FFTW ${CMAKE_DL_LIBS})
  # MKL must see the functions that mkl.cpp replaces.
  set_target_properties(fftw_fft_bench PROPERTIES ENABLE_EXPORTS ON)
else()
  message(STATUS "No FFTW: the benchmark of the FFT on the CPU is left out")
endif()

find_package(CUDAToolkit 12 QUIET)
if(NOT CUDAToolkit_FOUND OR NOT TARGET CUDA::cufft)
  message(STATUS "No CUDA toolkit of version 12 or later: the benchmarks on cuFFT are left out")
  return()
endif()

set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE} CACHE FILEPATH "")
# Machine code for the H100, and PTX for the cards after it.
set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "")
enable_language(CUDA)

# CMake 3.25 cannot ask nvcc for C++20, so the standard is a plain option.
unset(CMAKE_CXX_STANDARD)
unset(CMAKE_CXX_STANDARD_REQUIRED)
unset(CMAKE_CXX_EXTENSIONS)
add_executable(cufft_convolution_bench programs/cufft_convolution.cu)
target_compile_options(cufft_convolution_bench PRIVATE -std=c++20)
target_link_libraries(cufft_convolution_bench PRIVATE bandwright_bench_support CUDA::cufft)

add_executable(cufft_fft_bench programs/cufft_fft.cu)
target_compile_options(cufft_fft_bench PRIVATE -std=c++20)
target_link_libraries(cufft_fft_bench PRIVATE bandwright_bench_support bandwright::bandwright CUDA::cufft)

if(CUDAToolkit_VERSION VERSION_LESS 12.8)
  message(STATUS "cuFFT's link-time callbacks need a newer toolkit: the benchmark of images on it is left out")
  return()
endif()
add_executable(cufft_image_bench programs/cufft_image.cu)
target_compile_options(cufft_image_bench PRIVATE -std=c++20)
target_link_libraries(cufft_image_bench PRIVATE
  bandwright_bench_support bandwright::bandwright CUDA::cufft CUDA::nvrtc)
