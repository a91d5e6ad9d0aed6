# How `cpack` makes the command's Debian package.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES TRUE)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} command /)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_STRIP_FILES TRUE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/deb_policy.cmake)

set(CPACK_PACKAGE_CONTACT "The Bandwright authors" CACHE STRING "The Debian package's maintainer, as NAME <ADDRESS>")
set(CPACK_PACKAGE_DESCRIPTION [[
Bandwright splits sound into loudspeaker ways, convolves it with impulse
responses and runs CamillaDSP configurations, on files or sound cards. It
filters and deconvolves pictures and stacks, and transforms arrays. It runs
on CPU vectors, CUDA and OpenCL.]])
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION sound)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS TRUE)

# These are loaded only when wanted, so dpkg-shlibdeps cannot see them.
find_file(BANDWRIGHT_FITSIO_HEADER fitsio.h HINTS ${cfitsio_INCLUDE_DIRS} REQUIRED)
file(STRINGS ${BANDWRIGHT_FITSIO_HEADER} definition REGEX "^#define CFITSIO_SONAME ")
string(REGEX MATCH "[0-9]+" cfitsio_soname "${definition}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libcfitsio${cfitsio_soname}, libportaudio2")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, ocl-icd-libopencl1")

include(CPack)
