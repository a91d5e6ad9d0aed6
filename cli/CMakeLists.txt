find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

add_executable(bandwright_command
  array_result.cpp
  array_transform.cpp
  batch_files.cpp
  batch_options.cpp
  batch_plan.cpp
  batch_result.cpp
  batch_runner.cpp
  check.cpp
  check_result.cpp
  command_line.cpp
  commands.cpp
  common_options.cpp
  compare.cpp
  compared_array.cpp
  compared_file.cpp
  compared_sound.cpp
  comparison.cpp
  convolve.cpp
  crossover.cpp
  cut_options.cpp
  devices.cpp
  difference.cpp
  distinct_files.cpp
  ending_signals.cpp
  explanation.cpp
  fft.cpp
  fft_options.cpp
  filter_exports.cpp
  filter_files.cpp
  filter_report.cpp
  image/alpha.cpp
  image/calibration.cpp
  image/chunk_stream.cpp
  image/compared_image.cpp
  image/deconvolve.cpp
  image/filter.cpp
  image/filter_gains.cpp
  image/filter_runner.cpp
  image/filter_sketch.cpp
  image/filter_work.cpp
  image/finite_planes.cpp
  image/gain_options.cpp
  image/image_batch.cpp
  image/image_job.cpp
  image/image_options.cpp
  image/image_result.cpp
  image/image_steps.cpp
  image/image_values.cpp
  image/kernel_file.cpp
  image/mask_file.cpp
  image/noise_filter.cpp
  image/noise_options.cpp
  image/noise_report.cpp
  image/noise_spectrum.cpp
  image/option_picture.cpp
  image/picture_names.cpp
  image/picture_sample.cpp
  image/pixel_check.cpp
  image/pixel_warnings.cpp
  image/psf_file.cpp
  image/sobel.cpp
  image/spectrum.cpp
  image/volumes.cpp
  in_parallel.cpp
  json_reports.cpp
  live_interruption.cpp
  live_job.cpp
  live_options.cpp
  main.cpp
  memory_gate.cpp
  new_folders.cpp
  normalizing.cpp
  progress_bar.cpp
  reference_dft.cpp
  run.cpp
  run_check.cpp
  run_dither.cpp
  shares_text.cpp
  sound_batch.cpp
  sound_job.cpp
  sound_options.cpp
  sound_plan.cpp
  sound_result.cpp
  sound_sketch.cpp
  sound_steps.cpp
  terminal.cpp
  text.cpp
  timed_transform.cpp
  values.cpp)
set_target_properties(bandwright_command PROPERTIES OUTPUT_NAME bandwright)
target_include_directories(bandwright_command PRIVATE .)
bandwright_precompile(bandwright_command command)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS BANDWRIGHT_VERSION="${PROJECT_VERSION}")
# Few files here touch a sample, and the parsers' templates are slow to optimise.
target_compile_options(bandwright_command PRIVATE $<$<CONFIG:Release>:${BANDWRIGHT_GLUE_LEVEL}>)
bandwright_optimise(-O3
  array_transform.cpp check.cpp compared_array.cpp compared_sound.cpp difference.cpp reference_dft.cpp
  image/alpha.cpp image/compared_image.cpp image/image_result.cpp image/pixel_check.cpp)
target_link_libraries(bandwright_command PRIVATE
  bandwright_camilla bandwright_design bandwright_fft bandwright_files bandwright_image bandwright_live
  CLI11::CLI11 nlohmann_json::nlohmann_json)

# Writing the manual runs a program of ours. A cross-compiled one cannot run, and on some kernels a sanitized one
# crashes as it starts.
if(BANDWRIGHT_INSTALL AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_subdirectory(manual)
endif()
