bandwright_layer(image
  SOURCES edges.cpp gains.cpp image_filterer.cpp image_problem.cpp image_program.cpp image_schedule.cpp
          kernel_spectrum.cpp mask_tables.cpp spectral_route.cpp spectrum.cpp stencil_route.cpp
          periodic/gain_picture.cpp periodic/grid_gains.cpp periodic/notch.cpp periodic/notch_fit.cpp
          periodic/peaks.cpp periodic/power_spectrum.cpp periodic/summits.cpp periodic/surroundings.cpp
  USES bandwright_fft)
