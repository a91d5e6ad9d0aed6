#include "device/cuda/cuda_driver.h"

#include <optional>
#include <utility>

#include "core/fail.h"

namespace bandwright::internal::cuda {
namespace {

Driver load_driver() {
  constexpr const char* kName = "libcuda.so.1";
  std::optional<SharedLibrary> library = SharedLibrary::open(kName);
  if (!library) {
    fail(ErrorCode::device_unavailable,
         "the CUDA driver ({}) {}; with an NVIDIA GPU, install its driver, 525 or later", kName,
         SharedLibrary::why_none_opens({kName}));
  }
  Driver loaded{std::move(*library)};
  switch (const Result result = loaded.init(0U)) {
    case Result::success: return loaded;
    case Result::no_device:
      fail(ErrorCode::device_unavailable,
           "the CUDA driver found no GPU; check nvidia-smi and CUDA_VISIBLE_DEVICES");
    case Result::stub_library:
      fail(ErrorCode::device_unavailable,
           "libcuda.so.1 is the toolkit's stub; install the NVIDIA driver, and keep the stubs folder off "
           "LD_LIBRARY_PATH");
    default:
      fail(ErrorCode::device_unavailable, "the CUDA driver did not start: {}; check that nvidia-smi works",
           loaded.describe(result));
  }
}

}  // namespace

std::string Driver::describe(Result result) const {
  const char* name = nullptr;
  const char* meaning = nullptr;
  if (get_error_name(result, &name) != Result::success ||
      get_error_string(result, &meaning) != Result::success) {
    return fmt::format("CUDA error {}", static_cast<int>(result));
  }
  return fmt::format("{} ({})", name, meaning);
}

const Driver& driver() {
  // Never destroyed, because a caller's static objects may hold devices until the process ends.
  static const Driver* const loaded = new Driver(load_driver());
  return *loaded;
}

void check(Result result, std::string_view device, std::string_view name) {
  if (result == Result::success) return;
  fail(result == Result::out_of_memory ? ErrorCode::out_of_memory : ErrorCode::device_failure,
       "{}: {} failed with {}", device, name, driver().describe(result));
}

}  // namespace bandwright::internal::cuda
