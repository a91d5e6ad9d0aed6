set(targets coefficients configuration containers imagej npy ome options pnm sound_headers)
list(TRANSFORM targets APPEND .cpp OUTPUT_VARIABLE sources)

if(NOT BANDWRIGHT_FUZZERS)
  # Only so that clang-tidy finds their options.
  add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL fuzzing.cpp ${sources})
  target_link_libraries(fuzz_sources PRIVATE bandwright_settings)
  target_include_directories(fuzz_sources PRIVATE ${PROJECT_SOURCE_DIR}/cli)
  return()
endif()

# These parsers are taken by their sources, since their layers would bring in the whole engine.
file(GLOB parsers ${PROJECT_SOURCE_DIR}/src/files/camilla/*.cpp)
foreach(source src/audio/design/biquad src/image/periodic/notch
    cli/cut_options cli/values cli/image/image_values)
  list(APPEND parsers ${PROJECT_SOURCE_DIR}/${source}.cpp)
endforeach()
add_library(fuzzing STATIC fuzzing.cpp ${parsers})
target_link_libraries(fuzzing PUBLIC bandwright_files PkgConfig::yaml)
target_include_directories(fuzzing PUBLIC ${PROJECT_SOURCE_DIR}/cli)
bandwright_precompile(fuzzing layer)

add_custom_target(fuzzers)
foreach(target IN LISTS targets)
  add_executable(fuzz_${target} ${target}.cpp)
  target_link_libraries(fuzz_${target} PRIVATE fuzzing)
  target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${target})
endforeach()
