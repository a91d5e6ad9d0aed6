add_library(bandwright STATIC
  convolver.cpp crossover.cpp deconvolution.cpp device.cpp fft.cpp host_array.cpp image_filter.cpp mask.cpp
  sound_views.cpp)
add_library(bandwright::bandwright ALIAS bandwright)
target_include_directories(bandwright PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_features(bandwright PUBLIC cxx_std_20)
target_link_libraries(bandwright PRIVATE bandwright_audio bandwright_design bandwright_image)
