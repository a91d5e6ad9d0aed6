# The shared library, its headers, and the files by which CMake and pkg-config find it.
include(CMakePackageConfigHelpers)

# The static library's own objects, so that nothing is compiled twice.
add_library(bandwright_shared SHARED $<TARGET_OBJECTS:bandwright>)
target_link_libraries(bandwright_shared PRIVATE bandwright)
target_compile_features(bandwright_shared PUBLIC cxx_std_20)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(bandwright_shared PRIVATE LINKER:--version-script=${exports})
# Until 1.0, each minor version may change the binary interface. Source that built keeps building.
set_target_properties(bandwright_shared PROPERTIES
  OUTPUT_NAME bandwright
  EXPORT_NAME bandwright
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_DEPENDS ${exports}
  INSTALL_RPATH_USE_LINK_PATH TRUE)
write_basic_package_version_file(bandwright-config-version.cmake COMPATIBILITY AnyNewerVersion)

# Paths are relative to the file itself, so that the prefix can move.
file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(bandwright.pc.in bandwright.pc @ONLY)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/bandwright)
install(TARGETS bandwright_shared EXPORT bandwright INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/bandwright TYPE INCLUDE)
install(EXPORT bandwright NAMESPACE bandwright:: FILE bandwright-targets.cmake DESTINATION ${package_folder})
install(FILES bandwright-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/bandwright-config-version.cmake
  DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/bandwright.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
