# What every target of ours is compiled with.
add_library(bandwright_settings INTERFACE)
target_include_directories(bandwright_settings INTERFACE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bandwright_settings INTERFACE fmt::fmt Threads::Threads)
# Option structures are meant to be initialised in part.
target_compile_options(bandwright_settings INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra -Wshadow -Wno-missing-field-initializers>)

# A project that adds this one may have no build type, which would leave the transforms unoptimised.
# A level that it has chosen by hand stands.
get_directory_property(inherited_options COMPILE_OPTIONS)
if(NOT "${CMAKE_CXX_FLAGS};${inherited_options}" MATCHES "(^|[ ;])-O")
  target_compile_options(bandwright_settings INTERFACE $<$<AND:$<COMPILE_LANGUAGE:CXX>,$<CONFIG:>>:-O2>)
endif()

# bandwright_layer(NAME SOURCES ... [USES ...]) makes the internal static library bandwright_NAME.
function(bandwright_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;USES")
  add_library(bandwright_${name} STATIC ${layer_SOURCES})
  target_link_libraries(bandwright_${name} PUBLIC bandwright_settings ${layer_USES})
  bandwright_precompile(bandwright_${name} layer)
endfunction()
