# A project of its own, for the installed library:
#
#   cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build-examples
cmake_minimum_required(VERSION 3.25)
project(bandwright_examples LANGUAGES CXX)

# Bandwright's own build includes this folder too, and has the target already.
if(NOT TARGET bandwright::bandwright)
  find_package(bandwright REQUIRED)
endif()

foreach(name crossover_stream fft image_filter)
  add_executable(example_${name} ${name}.cpp)
  target_link_libraries(example_${name} PRIVATE bandwright::bandwright)
endforeach()
