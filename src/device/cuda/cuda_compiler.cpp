#include "device/cuda/cuda_compiler.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "core/fail.h"
#include "device/cuda/nvrtc_search.h"
#include "device/gpu/runtime/messages.h"

namespace bandwright::internal {
namespace {

/// Version 13 dropped the GPUs before Turing.
constexpr int kOldestArchitectureOf13 = 75;

/// Null if that version is not installed.
const CudaCompiler* load_compiler(int major) {
  static std::mutex mutex;
  // Never destroyed, because a caller's static objects may hold devices until the process ends.
  static auto* const loaded = new std::map<int, CudaCompiler>;
  const std::scoped_lock lock(mutex);
  if (const auto found = loaded->find(major); found != loaded->end()) return &found->second;
  for (const std::filesystem::path& candidate : nvrtc_candidates(major)) {
    if (std::optional<SharedLibrary> library = SharedLibrary::open(candidate.string())) {
      return &loaded->try_emplace(major, std::move(*library)).first->second;
    }
  }
  return nullptr;
}

ErrorCode code_of(nvrtc::Result result) {
  return result == nvrtc::Result::out_of_memory ? ErrorCode::out_of_memory : ErrorCode::device_failure;
}

}  // namespace

template <class Entry, class... Arguments>
void CudaCompiler::call(const Entry& entry, Arguments... arguments) const {
  const nvrtc::Result result = entry(arguments...);
  if (result == nvrtc::Result::success) return;
  fail(code_of(result), "{} failed with {}", Entry::kName, api_.get_error_string(result));
}

template <class GetSize, class Get>
std::string CudaCompiler::read(nvrtc::Program program, const GetSize& get_size, const Get& get) const {
  std::size_t size = 0;
  call(get_size, program, &size);
  std::string bytes(size, '\0');
  call(get, program, bytes.data());
  return bytes;
}

const CudaCompiler& CudaCompiler::find(int architecture, int driver_major) {
  if (driver_major < kOldestMajor) {
    fail(ErrorCode::device_unavailable, "the NVIDIA driver is for CUDA {}; install driver 525 or later",
         driver_major);
  }
  // A driver loads code from compilers of its own major version, and older.
  const int newest =
      architecture < kOldestArchitectureOf13 ? kOldestMajor : std::min(driver_major, kNewestMajor);
  for (int major = newest; major >= kOldestMajor; --major) {
    const CudaCompiler* compiler = load_compiler(major);
    if (compiler == nullptr) continue;
    if (compiler->serves(architecture)) return *compiler;
    fail(ErrorCode::device_unavailable, "compute capability {}.{} is too old for NVRTC {}; use OpenCL",
         architecture / 10, architecture % 10, compiler->version_);
  }
  const std::vector<std::filesystem::path> tried = nvrtc_candidates(newest);
  fail(ErrorCode::device_unavailable,
       "NVRTC (libnvrtc.so.{0}) {2}; run `pip install {1}`, or set CUDA_HOME to a CUDA {0} toolkit", newest,
       newest == kOldestMajor ? "nvidia-cuda-nvrtc-cu12" : "'nvidia-cuda-nvrtc==13.*'",
       SharedLibrary::why_none_opens({tried.begin(), tried.end()}));
}

CudaCompiler::CudaCompiler(SharedLibrary library) : api_{std::move(library)} {
  int major = 0;
  int minor = 0;
  call(api_.version, &major, &minor);
  version_ = fmt::format("{}.{}", major, minor);

  // NVRTC asks the loader for its built-ins by name alone. Off the loader's path, that finds only a
  // library that is already loaded.
  const std::filesystem::path folder = file_containing(api_.library.address_of("nvrtcVersion")).parent_path();
  builtins_ = SharedLibrary::open((folder / ("libnvrtc-builtins.so." + version_)).string());

  int count = 0;
  call(api_.count_architectures, &count);
  if (count <= 0) fail(ErrorCode::device_unavailable, "NVRTC {} supports no GPU; reinstall it", version_);
  architectures_.resize(static_cast<std::size_t>(count));
  call(api_.get_architectures, architectures_.data());
}

bool CudaCompiler::knows(int architecture) const {
  return std::ranges::binary_search(architectures_, architecture);
}

std::vector<std::string> CudaCompiler::options_for(int architecture) const {
  // The driver translates PTX for any later architecture, so an unknown one gets the nearest below.
  const auto above = std::ranges::upper_bound(architectures_, architecture);
  const int target = above == architectures_.begin() ? architecture : *std::prev(above);
  // The defaults give IEEE division and keep denormals; --use_fast_math would cost our accuracy.
  return {fmt::format("--gpu-architecture={}_{}", knows(architecture) ? "sm" : "compute", target),
          "--std=c++17"};
}

std::string CudaCompiler::identity(int architecture) const {
  return fmt::format("NVRTC {} {}", version_, fmt::join(options_for(architecture), " "));
}

CudaBinary CudaCompiler::compile(const std::string& text, const std::string& name, int architecture) const {
  nvrtc::Program program = nullptr;
  call(api_.create_program, &program, text.c_str(), name.c_str(), 0, nullptr, nullptr);
  const auto destroy = [this](nvrtc::Program owned) { api_.destroy_program(&owned); };
  const std::unique_ptr<_nvrtcProgram, decltype(destroy)> owner(program, destroy);

  const std::vector<std::string> options = options_for(architecture);
  std::vector<const char*> pointers;
  std::ranges::transform(options, std::back_inserter(pointers), &std::string::c_str);
  const nvrtc::Result result =
      api_.compile_program(program, static_cast<int>(pointers.size()), pointers.data());

  std::string log = read(program, api_.get_log_size, api_.get_log);
  std::erase(log, '\0');
  if (result != nvrtc::Result::success) {
    fail(code_of(result), "NVRTC {} could not compile kernel {}: {}", version_, name,
         log.empty() ? api_.get_error_string(result) : first_diagnostic(log));
  }
  return {.image = knows(architecture) ? read(program, api_.get_cubin_size, api_.get_cubin)
                                       : read(program, api_.get_ptx_size, api_.get_ptx),
          .log = std::move(log)};
}

}  // namespace bandwright::internal
