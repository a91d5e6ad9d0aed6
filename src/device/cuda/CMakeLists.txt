bandwright_layer(cuda
  SOURCES
    cuda_compiler.cpp cuda_context.cpp cuda_device.cpp cuda_driver.cpp cuda_function.cpp cuda_queue.cpp
    cuda_side_stream.cpp nvrtc_search.cpp
  USES bandwright_gpu bandwright_gpu_runtime)
