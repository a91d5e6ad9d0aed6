find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

add_executable(bandwright_command
  command_line.cpp
  common_options.cpp
  crossover.cpp
  devices.cpp
  distinct_files.cpp
  explanation.cpp
  filter_exports.cpp
  json_reports.cpp
  main.cpp
  new_folders.cpp
  progress_bar.cpp
  sound_job.cpp
  sound_options.cpp
  sound_result.cpp
  terminal.cpp
  text.cpp
  values.cpp)
set_target_properties(bandwright_command PROPERTIES OUTPUT_NAME bandwright)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS BANDWRIGHT_VERSION="${PROJECT_VERSION}")
# Nothing here touches a sample, and the parsers' templates are slow to optimise.
target_compile_options(bandwright_command PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(bandwright_command PRIVATE
  bandwright_design bandwright_files CLI11::CLI11 nlohmann_json::nlohmann_json)
