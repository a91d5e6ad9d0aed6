#include "placement.h"

#include <algorithm>

#include "core/fail.h"
#include "core/host_memory.h"
#include "device/forwarding_device.h"
#include "run/registry.h"

namespace bandwright::python {
namespace {

using internal::Device;

// Cached plans may hold this part of a device's memory. The host's is shared by many processes, and a
// container sees all of it, so there they have a ceiling too.
constexpr double kBudget = 1.0 / 16;
constexpr double kMostHostBytes = 1 << 30;

void require_drivers(std::string_view device) {
  if (claim_drivers()) return;
  fail(
      ErrorCode::device_unavailable,
      "device '{}' is not available after a fork, since the parent loaded the drivers; use the 'spawn' start "
      "method, or the CPU",
      device);
}

class CountingDevice final : public ForwardingDevice {
 public:
  CountingDevice(std::shared_ptr<Device> inner, std::shared_ptr<std::atomic<std::size_t>> bytes)
      : ForwardingDevice(std::move(inner)), bytes_(std::move(bytes)) {}

  Allocation allocate(std::size_t bytes) override { return counted(inner().allocate(bytes), bytes); }
  Allocation allocate_staging(std::size_t bytes) override {
    return counted(inner().allocate_staging(bytes), bytes);
  }
  Allocation borrow(MemoryKind kind, std::size_t bytes) override {
    return counted(inner().borrow(kind, bytes), bytes);
  }

 private:
  Allocation counted(const Allocation& memory, std::size_t bytes) {
    *bytes_ += bytes;
    return {memory.get(), [held = memory, total = bytes_, bytes](void* /*handle*/) mutable {
              held.reset();
              *total -= bytes;
            }};
  }

  std::shared_ptr<std::atomic<std::size_t>> bytes_;
};

}  // namespace

bool claim_drivers() {
  static std::atomic<pid_t> owner = 0;
  const pid_t self = getpid();
  pid_t found = 0;
  return owner.compare_exchange_strong(found, self) || found == self;
}

double share_of_host(std::size_t bytes) {
  return static_cast<double>(bytes) /
         std::min(kBudget * static_cast<double>(machine_memory()), kMostHostBytes);
}

OpenDevice::OpenDevice(const std::string& name, int threads) {
  const bool uses_driver = name.starts_with("cuda") || name.starts_with("opencl");
  if (uses_driver) require_drivers(name);
  device_ = guarded([&] {
    return own(std::make_unique<std::shared_ptr<Device>>(open_device(name, {.threads = threads}).device),
               uses_driver);
  });
}

Placement::Placement(const OpenDevice& device, bool on_gpu_arrays)
    : device_(std::make_shared<CountingDevice>(device.get(), bytes_)),
      uses_driver_(!device_->limits().shares_host_memory) {
  if (uses_driver_) require_drivers(device_->info().id);
  if (on_gpu_arrays) side_ = open_side_stream(*device_);
}

std::optional<void*> Placement::stream() const {
  return side_ ? std::optional(side_->handle()) : std::nullopt;
}

double Placement::share() const {
  if (!uses_driver_) return share_of_host(*bytes_);
  return static_cast<double>(*bytes_) / (kBudget * static_cast<double>(device_->limits().memory_bytes));
}

void Placement::check_call(CallerStream stream) const {
  if (uses_driver_) require_drivers(device_->info().id);
  if (stream.has_value() != (side_ != nullptr))
    fail(ErrorCode::invalid_argument, "the plan is for arrays on the {}", side_ ? "GPU" : "host");
}

}  // namespace bandwright::python
