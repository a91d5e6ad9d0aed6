bandwright_layer(gpu_runtime
  SOURCES kernel_cache.cpp messages.cpp shared_library.cpp
  USES ${CMAKE_DL_LIBS})
