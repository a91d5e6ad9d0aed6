# The Python package. In a build folder, python/ holds it ready for PYTHONPATH.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(bandwright_module STABLE_ABI NB_SUPPRESS_WARNINGS NOMINSIZE
  engine/images.cpp engine/module.cpp engine/placement.cpp engine/sound.cpp engine/transforms.cpp)
target_link_libraries(bandwright_module PRIVATE bandwright bandwright_audio bandwright_design bandwright_image)
target_compile_definitions(bandwright_module PRIVATE BANDWRIGHT_VERSION="${PROJECT_VERSION}")
target_compile_options(bandwright_module PRIVATE -O2)
# Python needs one symbol. Hiding the rest keeps them apart from an installed library's.
target_link_options(bandwright_module PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/engine/exports.map)
set_target_properties(bandwright_module PROPERTIES
  OUTPUT_NAME _engine LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bandwright)
install(TARGETS bandwright_module LIBRARY DESTINATION bandwright COMPONENT python EXCLUDE_FROM_ALL)

file(GLOB package_files CONFIGURE_DEPENDS LIST_DIRECTORIES false RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} bandwright/*)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bandwright)
foreach(file IN LISTS package_files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${CMAKE_CURRENT_BINARY_DIR}/${file} SYMBOLIC)
endforeach()
