find_package(hwy CONFIG REQUIRED)

bandwright_layer(cpu
  SOURCES columns.cpp cpu_device.cpp cpu_queue.cpp decode.cpp encode.cpp gain.cpp instruction_set.cpp
          line_kernel.cpp mix.cpp pixel_codec.cpp plane_kernel.cpp point.cpp shape.cpp spectral.cpp
          stencil.cpp summary.cpp thread_pool.cpp transform_tables.cpp whole_line.cpp
  USES bandwright_plan hwy::hwy)

# Bit masks from hwy/detect_targets.h. Arrays of vectors need a size that is known when compiling, which
# rules out SVE and RVV. The newer variants of AVX-512 and the sets before SSE4 would only slow the build.
set(BANDWRIGHT_X86_TARGETS "HWY_AVX3|HWY_AVX2|HWY_SSE4" CACHE STRING "The x86 instruction sets to compile for")
set(kept_targets "${BANDWRIGHT_X86_TARGETS}|HWY_NEON|HWY_EMU128|HWY_SCALAR")
target_compile_definitions(bandwright_cpu PUBLIC "HWY_DISABLED_TARGETS=(~(${kept_targets}))")

# Packing a tile's indices into vectors stalls on the stores just before, which shows on a short transform.
bandwright_optimise(-fno-tree-slp-vectorize line_kernel.cpp whole_line.cpp)

# The unrolled butterflies make so many accesses that checks written out in line take minutes to compile.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(bandwright_cpu PRIVATE --param=asan-instrumentation-with-call-threshold=0)
endif()
