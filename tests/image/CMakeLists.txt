# Optimised, because the oracle is in it.
add_library(bandwright_image_test_support STATIC
  conformance.cpp exact_filter.cpp exact_gains.cpp exact_restoring.cpp expectation.cpp pictures.cpp
  placed_pictures.cpp)
target_link_libraries(bandwright_image_test_support
  PUBLIC bandwright_fft_test_support bandwright_image bandwright::bandwright)

bandwright_test(image
  SOURCES deconvolution_test.cpp errors_test.cpp grid_masks_test.cpp interface_test.cpp kernel_kinds_test.cpp
          known_faults_test.cpp large_test.cpp layouts_test.cpp masks_test.cpp meters_test.cpp missing_test.cpp
          oracle_test.cpp periodic_test.cpp planning_test.cpp routes_test.cpp sizes_test.cpp values_test.cpp
          volumes_test.cpp
  USES bandwright_image_test_support)

bandwright_test_under_oclgrind(image OpenClImageKinds
  Wrapped Cosines Padded Chirped Unfused Stencil Sobel MeanAndRange Volume RichardsonLucy Missing)

find_package(CUDAToolkit QUIET)
if(CUDAToolkit_FOUND)
  target_sources(image_tests PRIVATE cuda_memory_test.cpp)
  target_link_libraries(image_tests PRIVATE CUDA::cudart_static)
endif()
