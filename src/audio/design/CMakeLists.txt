bandwright_layer(design
  SOURCES biquad.cpp collapse.cpp convolve_on_cpu.cpp crossover_design.cpp delay.cpp filter_facts.cpp
          linkwitz_riley.cpp long_dft.cpp magnitude_response.cpp plot.cpp recursion.cpp response_store.cpp
          signal_flow.cpp timed_chain.cpp ways.cpp windowed_sinc.cpp
  USES bandwright_audio bandwright_fft)
