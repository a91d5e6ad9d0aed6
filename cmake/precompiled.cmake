# Reading the standard headers takes half the time of a build, so a developer's build does it once. A user's does
# not, and so the tests of the packages show that each file still includes what it uses.
set(bandwright_common_headers
  <algorithm> <array> <atomic> <bit> <chrono> <cmath> <complex> <filesystem> <functional> <map> <memory> <mutex>
  <numeric> <optional> <span> <string> <thread> <variant> <vector> <fmt/format.h>)

# bandwright_precompile(TARGET KIND [HEADER...]). Targets of one KIND must agree in their level of optimisation and in
# whether they are programs. The first of them compiles the common headers and its HEADERs for all.
function(bandwright_precompile target kind)
  if(NOT (BANDWRIGHT_TESTS OR BANDWRIGHT_FUZZERS OR BANDWRIGHT_BENCHMARKS))
    return()
  endif()
  get_property(owner GLOBAL PROPERTY bandwright_precompiled_${kind})
  if(owner)
    target_precompile_headers(${target} REUSE_FROM ${owner})
  else()
    set_property(GLOBAL PROPERTY bandwright_precompiled_${kind} ${target})
    target_precompile_headers(${target} PRIVATE ${bandwright_common_headers} ${ARGN})
  endif()
endfunction()

# bandwright_optimise(OPTION FILE...) optimises files otherwise than their target. They read the headers
# themselves, because g++ 12 crashes on those precompiled with other options.
function(bandwright_optimise option)
  set_source_files_properties(${ARGN} PROPERTIES
    COMPILE_OPTIONS $<$<CONFIG:Release>:${option}> SKIP_PRECOMPILE_HEADERS ON)
endfunction()
