find_path(BANDWRIGHT_OPENCL_INCLUDE_DIR CL/cl.h DOC "OpenCL's headers, from the package opencl-c-headers" REQUIRED)

bandwright_layer(opencl
  SOURCES
    opencl_api.cpp opencl_context.cpp opencl_device.cpp opencl_function.cpp opencl_hardware.cpp
    opencl_program.cpp opencl_queue.cpp
  USES bandwright_gpu bandwright_gpu_runtime)
target_include_directories(bandwright_opencl SYSTEM PUBLIC ${BANDWRIGHT_OPENCL_INCLUDE_DIR})
