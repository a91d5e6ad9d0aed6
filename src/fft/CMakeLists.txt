bandwright_layer(fft
  SOURCES batch.cpp caller_array.cpp fft_program.cpp fft_runner.cpp fft_schedule.cpp host_fft.cpp plan_cache.cpp problem.cpp
          shared_weights.cpp splitting.cpp sweep.cpp tandem.cpp transformer.cpp weights.cpp
  USES bandwright_run)
