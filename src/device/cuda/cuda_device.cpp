#include "device/cuda/cuda_device.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "core/fail.h"
#include "device/cuda/cuda_compiler.h"
#include "device/cuda/cuda_context.h"
#include "device/cuda/cuda_function.h"
#include "device/cuda/cuda_queue.h"
#include "device/gpu/gpu_device.h"
#include "device/gpu/runtime/kernel_cache.h"
#include "device/gpu/runtime/messages.h"

namespace bandwright::internal {
namespace {

/// What can be learnt of a GPU without a context.
struct Hardware {
  int index = 0;
  cuda::Handle handle = 0;
  DeviceInfo info;
  GpuResources resources;
  int architecture = 0;
  int driver_version = 0;  ///< 1000 major + 10 minor.
};

int count_devices() {
  int count = 0;
  cuda::call("cuda", cuda::driver().device_get_count, &count);
  if (count == 0) fail(ErrorCode::device_unavailable, "the CUDA driver found no GPU; check nvidia-smi");
  return count;
}

Hardware inspect(int index) {
  using enum cuda::DeviceAttribute;
  const cuda::Driver& driver = cuda::driver();
  const std::string id = fmt::format("cuda:{}", index);
  Hardware hardware{.index = index};
  cuda::call(id, driver.device_get, &hardware.handle, index);
  cuda::call(id, driver.get_version, &hardware.driver_version);
  const auto attribute = [&](cuda::DeviceAttribute which) {
    int value = 0;
    cuda::call(id, driver.device_get_attribute, &value, which, hardware.handle);
    return value;
  };

  std::array<char, 256> name{};
  cuda::call(id, driver.device_get_name, name.data(), static_cast<int>(name.size() - 1), hardware.handle);
  std::size_t memory = 0;
  cuda::call(id, driver.device_total_memory, &memory, hardware.handle);
  const int major = attribute(compute_capability_major);
  const int minor = attribute(compute_capability_minor);

  hardware.architecture = (10 * major) + minor;
  hardware.info = {
      .id = id,
      .name = name.data(),
      .detail = fmt::format("{}, {} multiprocessors, compute capability {}.{}", describe_bytes(memory),
                            attribute(multiprocessor_count), major, minor),
      .is_gpu = true,
      .vendor = kNvidia,
      .driver = "CUDA"};
  // Before Volta there is nothing to opt in to, and the attribute may be 0.
  constexpr int kAlwaysAllowed = 48 << 10;
  const int local_bytes = std::max(kAlwaysAllowed, attribute(max_shared_memory_per_block_optin));
  hardware.resources = {
      .local_bytes = static_cast<std::size_t>(local_bytes),
      .lanes = attribute(max_threads_per_block),
      .has_double = true,
      .memory_bytes = static_cast<Index>(memory),
      // In single precision, half the time goes in waiting for memory.
      .speed = {.multiprocessors = attribute(multiprocessor_count),
                .double_slowdown = std::max(2, attribute(single_to_double_precision_perf_ratio) / 2)},
      // Loads that acquire came with Volta.
      .tandem_cache_bytes = major >= 7 ? attribute(l2_cache_size) : 0};
  return hardware;
}

const CudaCompiler& compiler_for(const Hardware& hardware) {
  return CudaCompiler::find(hardware.architecture, hardware.driver_version / 1000);
}

std::string key_prefix_for(const Hardware& hardware) {
  return fmt::format("{}\nCUDA {}\n{}\n", hardware.info.name, hardware.driver_version,
                     compiler_for(hardware).identity(hardware.architecture));
}

class CudaDevice final : public GpuDevice {
 public:
  CudaDevice(const Hardware& hardware, const DeviceOptions& options)
      : GpuDevice(hardware.info, hardware.resources, options, KernelCache(kernel_cache_directory()),
                  key_prefix_for(hardware)),
        hardware_(hardware),
        compiler_(&compiler_for(hardware)),
        context_(std::make_shared<CudaContext>(hardware.handle, hardware.info.id)) {}

  Allocation allocate(std::size_t bytes) override {
    cuda::Address address = 0;
    reserve(bytes, "device memory", cuda::driver().memory_allocate, &address);
    return {cuda::pointer_to(address), [context = context_](void* memory) {
              context->clean_up(cuda::driver().memory_free, cuda::address_of(memory));
            }};
  }

  Allocation allocate_staging(std::size_t bytes) override {
    void* address = nullptr;
    reserve(bytes, "pinned host memory", cuda::driver().host_allocate, &address, cuda::kHostAllocPortable);
    return {address,
            [context = context_](void* memory) { context->clean_up(cuda::driver().host_free, memory); }};
  }

  [[nodiscard]] bool is_pinned(const void* address) const override {
    return inspect_pointer(address).type == cuda::kMemoryTypeHost;
  }

  Memory wrap(const void* address) override {
    const auto [type, usable, managed, owner] = inspect_pointer(address);
    if (type == cuda::kMemoryTypeDevice && managed == 0 && owner != hardware_.index) {
      fail(ErrorCode::invalid_argument, "{}: the memory at {} is on cuda:{}", info().id, address, owner);
    }
    if (type == 0 || usable == 0) {
      fail(ErrorCode::invalid_argument, "{}: {} is not device, managed or pinned memory", info().id, address);
    }
    return {cuda::pointer_to(usable)};
  }

  std::unique_ptr<Queue> make_queue(const QueueOptions& options) override {
    return make_cuda_queue(context_, options);
  }

 private:
  struct Pointer {
    unsigned type = 0;
    cuda::Address usable = 0;
    unsigned managed = 0;
    int owner = 0;
  };

  /// For an address that the driver does not know, all is zero.
  [[nodiscard]] Pointer inspect_pointer(const void* address) const {
    using enum cuda::PointerAttribute;
    Pointer pointer;
    std::array attributes = {memory_type, device_pointer, is_managed, device_ordinal};
    std::array<void*, attributes.size()> values = {&pointer.type, &pointer.usable, &pointer.managed,
                                                   &pointer.owner};
    if (address != nullptr) {
      context_->call(cuda::driver().pointer_get_attributes, static_cast<unsigned>(attributes.size()),
                     attributes.data(), values.data(), cuda::address_of(address));
    }
    return pointer;
  }

  std::unique_ptr<GpuFunction> build(const KernelSource& source) override {
    const auto load = [&](const std::string& binary) {
      return std::make_unique<CudaFunction>(context_, binary, source, hardware_.architecture,
                                            hardware_.resources.local_bytes);
    };
    const std::string key = key_of(source);
    if (auto cached = cache().fetch(key, load)) return std::move(*cached);

    const CudaBinary binary = compiler_->compile(source.text, source.entry, hardware_.architecture);
    auto function = load(binary.image);
    cache().store(key, binary.image);
    return function;
  }

  /// Calls one of the driver's allocators, which refuse a size of zero.
  template <class Entry, class Address, class... Flags>
  void reserve(std::size_t bytes, std::string_view kind, const Entry& entry, Address* address,
               Flags... flags) const {
    const cuda::Result result = context_->attempt(entry, address, std::max<std::size_t>(bytes, 1), flags...);
    if (result == cuda::Result::out_of_memory) {
      fail(ErrorCode::out_of_memory, "{}: cannot allocate {} of {}", info().id, describe_bytes(bytes), kind);
    }
    cuda::check(result, info().id, Entry::kName);
  }

  Hardware hardware_;
  const CudaCompiler* compiler_;
  /// Shared with every allocation, function and queue, so that the order of their ends cannot matter.
  std::shared_ptr<const CudaContext> context_;
};

}  // namespace

std::vector<DeviceInfo> list_cuda_devices() {
  std::vector<DeviceInfo> devices;
  std::string refusal;
  const int count = count_devices();
  for (int index = 0; index < count; ++index) {
    const Hardware hardware = inspect(index);
    try {
      compiler_for(hardware);
      devices.push_back(hardware.info);
    } catch (const Error& error) {
      // One old card must not hide the others.
      refusal = error.what();
    }
  }
  if (devices.empty()) fail(ErrorCode::device_unavailable, "{}", refusal);
  return devices;
}

std::shared_ptr<Device> open_cuda_device(int index, const DeviceOptions& options) {
  require_device_index("cuda", index, static_cast<std::size_t>(count_devices()));
  return std::make_shared<CudaDevice>(inspect(index), options);
}

}  // namespace bandwright::internal
