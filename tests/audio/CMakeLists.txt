bandwright_test(design
  SOURCES collapse_test.cpp crossover_design_test.cpp long_dft_test.cpp plot_test.cpp recursion_test.cpp
    ways_test.cpp
  USES bandwright_design)
