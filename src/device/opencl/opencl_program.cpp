#include "device/opencl/opencl_program.h"

#include <new>
#include <string>
#include <tuple>
#include <utility>

#include "core/fail.h"
#include "device/gpu/runtime/messages.h"

namespace bandwright::internal {
namespace {

using Program = opencl::Owned<cl_program>;

/// No relaxed mathematics. Warnings are off because some drivers count them on the user's terminal.
constexpr const char* kOptions = "-cl-std=CL1.2 -w";

Program from_text(const OpenClContext& context, const std::string& text) {
  const char* characters = text.c_str();
  return opencl::create(context.id(), opencl::api().create_program_with_source, context.get(), 1U,
                        &characters, nullptr);
}

Program from_binary(const OpenClContext& context, const std::string& binary) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const std::size_t size = binary.size();
  return opencl::create(context.id(), opencl::api().create_program_with_binary, context.get(), 1U,
                        &context.hardware().device, &size, &bytes, nullptr);
}

cl_int compile(Program& program, cl_device_id device) {
  try {
    return opencl::api().build_program(program.get(), 1U, &device, kOptions, nullptr, nullptr);
  } catch (const std::bad_alloc&) {
    // LLVM throws this through PoCL, which keeps the program locked, so releasing it would hang.
    std::ignore = program.release();
    return CL_OUT_OF_HOST_MEMORY;
  }
}

/// The kernel keeps its program alive.
opencl::Owned<cl_kernel> build(const OpenClContext& context, Program& program, const std::string& entry) {
  const opencl::Api& api = opencl::api();
  cl_device_id device = context.hardware().device;
  const cl_int status = compile(program, device);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    const std::string log = opencl::query_text(context.id(), api.get_build_info, program.get(), device,
                                               cl_program_build_info{CL_PROGRAM_BUILD_LOG});
    fail(ErrorCode::device_failure, "{}: could not compile kernel {}: {}", context.id(), entry,
         first_diagnostic(log));
  }
  opencl::check(status, context.id(), decltype(api.build_program)::kName);
  return opencl::create(context.id(), api.create_kernel, program.get(), entry.c_str());
}

/// Empty if the driver does not give it.
std::string binary_of(const Program& program) {
  const auto get = [&](cl_program_info name, std::size_t size, void* value) {
    return opencl::api().get_program_info(program.get(), name, size, value, nullptr) == CL_SUCCESS;
  };
  std::size_t size = 0;
  if (!get(CL_PROGRAM_BINARY_SIZES, sizeof size, &size) || size == 0) return {};
  std::string binary(size, '\0');
  char* destination = binary.data();
  if (!get(CL_PROGRAM_BINARIES, sizeof destination, static_cast<void*>(&destination))) return {};
  return binary;
}

}  // namespace

std::string key_prefix_for(const OpenClHardware& hardware) {
  return fmt::format("{}\n{}\n", hardware.identity, kOptions);
}

opencl::Owned<cl_kernel> build_opencl_kernel(const OpenClContext& context, const KernelSource& source,
                                             const KernelCache& cache) {
  const std::string key = key_prefix_for(context.hardware()) + source.text;
  const auto load = [&](const std::string& binary) {
    Program program = from_binary(context, binary);
    return build(context, program, source.entry);
  };
  if (auto cached = cache.fetch(key, load)) return std::move(*cached);

  Program program = from_text(context, source.text);
  opencl::Owned<cl_kernel> kernel = build(context, program, source.entry);
  if (!cache.is_enabled()) return kernel;
  if (const std::string binary = binary_of(program); !binary.empty()) cache.store(key, binary);
  return kernel;
}

}  // namespace bandwright::internal
