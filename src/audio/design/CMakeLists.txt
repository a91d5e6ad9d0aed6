bandwright_layer(design
  SOURCES crossover_design.cpp filter_facts.cpp linkwitz_riley.cpp long_dft.cpp magnitude_response.cpp plot.cpp
    timed_chain.cpp ways.cpp windowed_sinc.cpp
    biquad.cpp collapse.cpp delay.cpp recursion.cpp response_store.cpp signal_flow.cpp
  USES bandwright_audio bandwright_fft)
