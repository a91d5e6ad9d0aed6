bandwright_layer(gpu_runtime
  SOURCES kernel_cache.cpp messages.cpp
  USES bandwright_core)
