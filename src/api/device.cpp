#include "bandwright/device.h"

#include "api/guarded.h"
#include "run/registry.h"

namespace bandwright {

Device::Device(std::string_view name, const DeviceOptions& options)
    : device_(internal::guarded(
          [&] { return internal::open_device(name, {.threads = options.threads}).device; })) {}

const std::string& Device::id() const { return device_->info().id; }

const std::string& Device::name() const { return device_->info().name; }

}  // namespace bandwright
