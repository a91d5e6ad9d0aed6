bandwright_layer(run
  SOURCES array_stream.cpp auto_device.cpp caller_lines.cpp chunk_reader.cpp chunk_worker.cpp cost_model.cpp
          device_array.cpp device_choice.cpp device_memory.cpp host_lines.cpp known_gpu.cpp pace.cpp port.cpp
          program.cpp registry.cpp report.cpp scheduler.cpp share_out.cpp slabs.cpp sliding_window.cpp sound_crew.cpp
          stage_times.cpp staged_copy.cpp stream.cpp strided_array.cpp team.cpp team_program.cpp workspace.cpp
  USES bandwright_plan)
target_link_libraries(bandwright_run PRIVATE bandwright_cpu bandwright_cuda bandwright_opencl)
