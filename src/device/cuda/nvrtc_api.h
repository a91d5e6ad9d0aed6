// The part of NVRTC that we use, which versions 12 and 13 share. A test checks it against nvrtc.h.
#pragma once

#include <cstddef>

#include "core/shared_library.h"

struct _nvrtcProgram;  // NOLINT(readability-identifier-naming): NVRTC's own name.

namespace bandwright::internal::nvrtc {

using Program = _nvrtcProgram*;

enum class Result : int {
  success = 0,
  out_of_memory = 1,
};

struct Api {
  SharedLibrary library;

  EntryPoint<"nvrtcVersion", Result(int*, int*)> version{library};
  EntryPoint<"nvrtcGetErrorString", const char*(Result)> get_error_string{library};
  EntryPoint<"nvrtcGetNumSupportedArchs", Result(int*)> count_architectures{library};
  EntryPoint<"nvrtcGetSupportedArchs", Result(int*)> get_architectures{library};
  EntryPoint<"nvrtcCreateProgram",
             Result(Program*, const char*, const char*, int, const char* const*, const char* const*)>
      create_program{library};
  EntryPoint<"nvrtcDestroyProgram", Result(Program*)> destroy_program{library};
  EntryPoint<"nvrtcCompileProgram", Result(Program, int, const char* const*)> compile_program{library};
  EntryPoint<"nvrtcGetProgramLogSize", Result(Program, std::size_t*)> get_log_size{library};
  EntryPoint<"nvrtcGetProgramLog", Result(Program, char*)> get_log{library};
  EntryPoint<"nvrtcGetCUBINSize", Result(Program, std::size_t*)> get_cubin_size{library};
  EntryPoint<"nvrtcGetCUBIN", Result(Program, char*)> get_cubin{library};
  EntryPoint<"nvrtcGetPTXSize", Result(Program, std::size_t*)> get_ptx_size{library};
  EntryPoint<"nvrtcGetPTX", Result(Program, char*)> get_ptx{library};
};

}  // namespace bandwright::internal::nvrtc
