bandwright_layer(audio
  SOURCES convolution_schedule.cpp filter_terms.cpp partitioning.cpp paths.cpp schedule_arrays.cpp spectral_steps.cpp
          streaming_convolver.cpp varying_convolver.cpp
  USES bandwright_run)

add_subdirectory(design)
add_subdirectory(staged)
