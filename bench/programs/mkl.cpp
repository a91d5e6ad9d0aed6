#include "mkl.h"

#include <dlfcn.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <memory>
#include <vector>

#include "core/fail.h"
#include "device/gpu/runtime/environment.h"

namespace {

bool claims_intel = false;  // Global, since MKL asks with no arguments.

int is_intel() {
#ifdef __x86_64__
  if (__builtin_cpu_is("intel")) return 1;
#endif
  return claims_intel ? 1 : 0;
}

}  // namespace

// How MKL asks whether the processor is Intel's: older versions call the first, and newer ones call what the
// second returns. The program exports both, so they replace MKL's own.
extern "C" int mkl_serv_intel_cpu_true() { return is_intel(); }
extern "C" auto mkl_serv_get_cpu_true() -> int (*)() { return is_intel; }

namespace bandwright::bench {
namespace {

using internal::fail;

// As in mkl_dfti.h and mkl_service.h.
constexpr int kPlacement = 11, kComplex = 32, kSingle = 35, kNotInPlace = 44;
constexpr int kInterfaceLp64 = 0, kThreadingSequential = 1;
using Status = long;

std::vector<std::filesystem::path> candidates() {
  std::vector<std::filesystem::path> folders, files;
  for (const char* variable : {"MKLROOT", "CONDA_PREFIX"})
    if (const std::filesystem::path root = internal::path_from_environment(variable); !root.empty())
      folders.insert(folders.end(), {root / "lib", root / "lib/intel64"});
  folders.emplace_back();  // A bare name is sought on the loader's path.
  for (const std::filesystem::path& folder : folders)
    for (const char* name : {"libmkl_rt.so", "libmkl_rt.so.3", "libmkl_rt.so.2", "libmkl_rt.so.1"})
      files.push_back(folder / name);
  return files;
}

std::string loaded_kernels() {
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);)
    for (const char* name : {"libmkl_def", "libmkl_mc", "libmkl_avx"})
      if (const std::size_t start = line.rfind(name); start != std::string::npos) return line.substr(start);
  return "unknown kernels";
}

void check(Status status) {
  if (status != 0) fail(ErrorCode::device_failure, "MKL: error {}", status);
}

}  // namespace

template <class Function>
Function* Mkl::find(const char* symbol) const {
  void* address = dlsym(library_, symbol);
  if (address == nullptr) fail(ErrorCode::unsupported, "this MKL has no {}", symbol);
  return reinterpret_cast<Function*>(address);
}

std::optional<Mkl> Mkl::load(Vendor vendor) {
  claims_intel = vendor == Vendor::intel;
  for (const std::filesystem::path& file : candidates()) {
    if (void* library = dlopen(file.c_str(), RTLD_LAZY)) return Mkl(library);
    if (file.has_parent_path() && std::filesystem::exists(file))
      fail(ErrorCode::unsupported, "cannot load MKL: {}", dlerror());
  }
  return std::nullopt;
}

Mkl::Mkl(void* library) : library_(library) {
  find<int(int)>("MKL_Set_Interface_Layer")(kInterfaceLp64);
  if (find<int(int)>("MKL_Set_Threading_Layer")(kThreadingSequential) != kThreadingSequential)
    fail(ErrorCode::unsupported, "MKL cannot be held to one thread");
}

std::string Mkl::describe() const {
  std::array<char, 256> buffer{};
  find<void(char*, int)>("MKL_Get_Version_String")(buffer.data(), buffer.size() - 1);
  const std::string version = buffer.data();

  // Planning loads the kernels. Each set is a library of its own.
  std::array<std::complex<float>, 64> input{}, output{};
  plan(input.size(), input.data(), output.data())();
  return fmt::format("{}, with {}", version.substr(0, version.find(" for ")), loaded_kernels());
}

std::function<void()> Mkl::plan(std::size_t length, std::complex<float>* input,
                                std::complex<float>* output) const {
  void* handle = nullptr;
  check(find<Status(void**, int, int, long, ...)>("DftiCreateDescriptor")(&handle, kSingle, kComplex, 1,
                                                                          static_cast<long>(length)));
  const std::shared_ptr<void> descriptor(
      handle, [release = find<Status(void**)>("DftiFreeDescriptor")](void* owned) { release(&owned); });
  check(find<Status(void*, int, ...)>("DftiSetValue")(handle, kPlacement, kNotInPlace));
  check(find<Status(void*)>("DftiCommitDescriptor")(handle));
  return [descriptor, input, output, forward = find<Status(void*, void*, ...)>("DftiComputeForward")] {
    check(forward(descriptor.get(), input, output));
  };
}

}  // namespace bandwright::bench
