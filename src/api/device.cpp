#include "bandwright/device.h"

#include "api/guarded.h"
#include "fft/plan_cache.h"
#include "run/registry.h"

namespace bandwright {

Device::Device(std::string_view name, const DeviceOptions& options)
    : body_(internal::guarded([&] {
        return std::make_shared<internal::PlanCache>(
            internal::open_device(name, {.threads = options.threads}).device);
      })) {}

const std::string& Device::id() const { return body_->device()->info().id; }

const std::string& Device::name() const { return body_->device()->info().name; }

}  // namespace bandwright
