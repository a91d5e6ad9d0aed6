file(GLOB kernel_files CONFIGURE_DEPENDS kernels/*)
set(embed ${PROJECT_SOURCE_DIR}/cmake/embed_kernels.cmake)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/kernel_files.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DDIRECTORY=${CMAKE_CURRENT_SOURCE_DIR}/kernels -DOUTPUT=${embedded} -P ${embed}
  DEPENDS ${kernel_files} ${embed}
  COMMENT "Embedding the GPU kernels")

bandwright_layer(gpu
  SOURCES gpu_device.cpp gpu_record.cpp image_grid.cpp image_sources.cpp kernel_arguments.cpp kernel_source.cpp
          line_arguments.cpp line_layout.cpp line_sources.cpp padding.cpp
          transform_layout.cpp ${embedded}
  USES bandwright_gpu_runtime bandwright_plan)

add_subdirectory(runtime)
