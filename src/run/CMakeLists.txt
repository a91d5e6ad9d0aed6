bandwright_layer(run
  SOURCES chunk_reader.cpp chunk_worker.cpp port.cpp program.cpp registry.cpp sliding_window.cpp stream.cpp
          workspace.cpp
  USES bandwright_plan)
target_link_libraries(bandwright_run PRIVATE bandwright_cpu bandwright_cuda bandwright_opencl)
