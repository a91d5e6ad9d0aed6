pkg_check_modules(yaml REQUIRED IMPORTED_TARGET GLOBAL yaml-cpp)

bandwright_layer(camilla
  SOURCES configuration.cpp context.cpp conv_filter.cpp filters.cpp known_keys.cpp recursive_filters.cpp
    setting.cpp steps.cpp yaml_tree.cpp
  USES bandwright_design bandwright_files PkgConfig::yaml)
target_compile_options(bandwright_camilla PRIVATE $<$<CONFIG:Release>:${BANDWRIGHT_GLUE_LEVEL}>)
set_target_properties(bandwright_camilla PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
