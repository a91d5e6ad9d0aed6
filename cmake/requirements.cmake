# Enables C++, and stops with one message that names whatever the engine's build lacks. Someone who runs
# `pip install` has read no instructions, and CMake's own messages name neither a package nor more than one fault.

set(missing_things)
set(missing_packages)
macro(bandwright_lacks thing package)
  list(APPEND missing_things "${thing}")
  list(APPEND missing_packages ${package})
endmacro()

if(NOT CMAKE_CXX_COMPILER)
  include(CheckLanguage)
  check_language(CXX)
  set(has_compiler ${CMAKE_CXX_COMPILER})
  # The check's answer drops any arguments in $CXX, and would hide a compiler that is installed later.
  unset(CMAKE_CXX_COMPILER CACHE)
  unset(CMAKE_CXX_COMPILER)
else()
  set(has_compiler TRUE)
endif()

if(has_compiler)
  enable_language(CXX)
  if(NOT cxx_std_20 IN_LIST CMAKE_CXX_COMPILE_FEATURES
      OR (CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12))
    bandwright_lacks("a newer compiler than ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} (set CXX=g++-12)" g++-12)
  endif()
  find_package(hwy 1.0.3 CONFIG QUIET)
  if(NOT hwy_FOUND)
    bandwright_lacks("Highway 1.0.3 or later" libhwy-dev)
  endif()
  find_package(fmt 9 CONFIG QUIET)
  if(NOT fmt_FOUND)
    bandwright_lacks("fmt 9 or later" libfmt-dev)
  endif()
  find_path(BANDWRIGHT_OPENCL_INCLUDE_DIR CL/cl.h DOC "OpenCL's headers, from the package opencl-c-headers")
  if(NOT BANDWRIGHT_OPENCL_INCLUDE_DIR)
    bandwright_lacks("the OpenCL headers" opencl-c-headers)
  endif()
else()
  # Without a compiler, CMake does not know where this machine keeps its libraries.
  bandwright_lacks("a working C++ compiler, with Highway, fmt and the OpenCL headers"
    "g++ libhwy-dev libfmt-dev opencl-c-headers")
endif()

if(SKBUILD)
  # Apart, since a search that fails gives no version.
  find_package(Python QUIET REQUIRED COMPONENTS Interpreter)
  set(python_headers python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}-dev)
  find_package(Python QUIET COMPONENTS Interpreter Development.Module)
  if(NOT Python_Development.Module_FOUND)
    bandwright_lacks("Python's headers" ${python_headers})
  endif()
endif()

if(missing_things)
  list(JOIN missing_things "\n  " missing_things)
  list(JOIN missing_packages " " missing_packages)
  message(FATAL_ERROR "Building Bandwright needs:\n  ${missing_things}\n"
    "On Debian 12 or Ubuntu 24.04, run:\n  sudo apt install ${missing_packages}\n")
endif()
