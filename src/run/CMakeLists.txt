bandwright_layer(run
  SOURCES chunk_reader.cpp chunk_worker.cpp device_array.cpp port.cpp program.cpp registry.cpp
          sliding_window.cpp stream.cpp strided_array.cpp workspace.cpp
  USES bandwright_plan)
target_link_libraries(bandwright_run PRIVATE bandwright_cpu bandwright_cuda bandwright_opencl)
